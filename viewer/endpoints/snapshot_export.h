#pragma once

#include "viewer/background_jobs.h"
#include "viewer/workspace.h"

namespace orrery {

/// Asks for a file name, and writes the playhead's dynamic snapshot there in the background, once it is simulated.
class SnapshotExport : public QObject {
    Q_OBJECT
public:
    SnapshotExport(Workspace& workspace, BackgroundJobs& jobs, QWidget& window)
        : workspace_(workspace), jobs_(jobs), window_(window) {}

    void askAndWrite();
    bool isBusy() const;

private:
    Workspace& workspace_;
    BackgroundJobs& jobs_;
    QWidget& window_;
};

} // namespace orrery
