#pragma once

#include "engine/io/files/file_stamp.h"
#include "viewer/worker.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace orrery {

/// Notices when another program writes, replaces or removes one file.
class DiskWatcher : public QObject {
    Q_OBJECT
public:
    DiskWatcher();

    /// `known` is the version that was read or written. The empty path watches nothing.
    void watch(const QString& path, const FileStamp& known);
    /// For the length of our own write. Changes are announced afterwards, unless `watch` has made them known.
    void setPaused(bool paused);

signals:
    void changed();
    void removed();

private:
    void checkSoon();
    void check();
    void subscribe();

    QString path_;
    FileStamp known_;
    bool isPaused_ = false;
    QFileSystemWatcher events_;
    QTimer delay_;
    Worker worker_;
};

} // namespace orrery
