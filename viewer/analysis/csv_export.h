#pragma once

#include "engine/analysis/csv.h"
#include "viewer/background_jobs.h"
#include "viewer/workspace.h"

namespace orrery {

/// Asks for a file name, and writes the whole timeline there in the background, once it is simulated.
class CsvExport : public QObject {
    Q_OBJECT
public:
    CsvExport(Workspace& workspace, BackgroundJobs& jobs, QWidget& window)
        : workspace_(workspace), jobs_(jobs), window_(window) {}

    void exportBodies();
    void exportJoints();
    void exportPlot(const Plotted& plotted, const std::vector<PlotSubject>& subjects);
    bool isBusy() const;

private:
    struct Table {
        std::shared_ptr<const Playback> playback;
        double until = 0;
        CsvSink sink; // It fails once the export is cancelled.
    };
    using Writer = std::function<Status(const Table&)>;

    void askAndWrite(const QString& title, const QString& baseName, const Writer& writer);

    Workspace& workspace_;
    BackgroundJobs& jobs_;
    QWidget& window_;
};

} // namespace orrery
