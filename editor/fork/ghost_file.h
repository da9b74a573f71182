#pragma once

#include "engine/io/model_source.h"
#include "viewer/progress_notice.h"
#include "viewer/workspace.h"

namespace orrery {

class DocumentFiles;

/// Reads, in the background, the capture that the scene names as its ghost.
class GhostFile : public QObject {
    Q_OBJECT
public:
    static constexpr auto topic = "ghost";

    GhostFile(Workspace& workspace, DocumentFiles& files, Notices& notices, QWidget& window);

    /// Whether the scene names one.
    bool isNamed() const { return !source_.file.isEmpty(); }
    QString name() const;
    /// Null until it is read, and if it cannot be.
    const std::shared_ptr<const Playback>& playback() const { return playback_; }

    /// The next ghost, if it is of that file, need not be read again.
    void expect(std::shared_ptr<const Footage> footage) { expected_ = std::move(footage); }
    /// Even if the scene names the same one.
    void readAgain();

signals:
    void changed();
    /// It could not be read, or the user has cancelled that.
    void givenUp();

private:
    void followEdit(const SceneDiff& diff);
    void followScene();
    void admit();
    void read(const std::shared_ptr<const Footage>& known);
    void giveUp(const std::string& reason);

    Workspace& workspace_;
    DocumentFiles& files_;
    Notices& notices_;
    QWidget& window_;
    ModelSource source_;
    std::shared_ptr<const Footage> expected_;
    std::shared_ptr<const Playback> playback_;
    QTimer afterEdits_; // A new scene is announced twice, and its file may be asked about only once.
    Worker worker_;
    ProgressNotice notice_;
};

} // namespace orrery
