#pragma once

#include "viewer/notices.h"
#include "viewer/worker.h"
#include "viewer/workspace.h"

#include <stop_token>

namespace orrery {

/// Asks for a file name, and writes the playhead's dynamic snapshot there on a worker, once it is simulated.
class SnapshotExport : public QObject {
    Q_OBJECT
public:
    SnapshotExport(Workspace& workspace, Notices& notices, QWidget& window)
        : workspace_(workspace), notices_(notices), window_(window) {}
    ~SnapshotExport() override { stop_.request_stop(); }

    void askAndWrite();
    bool isBusy() const { return isBusy_; }

signals:
    void busyChanged();

private:
    void write(const QString& path, const std::shared_ptr<const Playback>& playback, double time);

    Workspace& workspace_;
    Notices& notices_;
    QWidget& window_;
    QString folder_;
    bool isBusy_ = false;
    std::stop_source stop_;
    Worker worker_;
};

} // namespace orrery
