#pragma once

#include "editor/document.h"
#include "editor/files/recovery_file.h"
#include "viewer/worker.h"

namespace orrery {

class Notices;

/// Keeps a recovery file for as long as the document has unsaved changes. Destruction removes it.
class Autosave : public QObject {
public:
    Autosave(Document& document, Notices& notices);
    ~Autosave() override;

    void setOrigin(const Origin& origin);
    /// Carries on in the claimed file that the document was recovered from, so that it is never without one.
    void adopt(std::shared_ptr<RecoveryFile> file);

private:
    bool hasUnsavedWork() const;
    void schedule();
    void update();
    void finishWrite(const Status& status);
    void removeFile();

    Document& document_;
    Notices& notices_;
    Origin origin_;
    std::shared_ptr<RecoveryFile> file_; // Used on the worker. Null while nothing is unsaved.
    bool isFailing_ = false;
    QTimer delay_;
    Worker worker_{Worker::Ending::Finish};
};

} // namespace orrery
