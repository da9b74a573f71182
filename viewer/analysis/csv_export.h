#pragma once

#include "engine/analysis/csv.h"
#include "viewer/notices.h"
#include "viewer/worker.h"
#include "viewer/workspace.h"

#include <stop_token>

namespace orrery {

/// Asks for a file name, and writes the whole timeline there on a worker, once it is simulated.
class CsvExport : public QObject {
    Q_OBJECT
public:
    CsvExport(Workspace& workspace, Notices& notices, QWidget& window)
        : workspace_(workspace), notices_(notices), window_(window) {}
    ~CsvExport() override { stop_.request_stop(); }

    void exportBodies();
    void exportPlot(Quantity quantity, const std::vector<PlotSubject>& subjects);
    bool isBusy() const { return isBusy_; }

signals:
    void busyChanged();

private:
    struct Job {
        std::shared_ptr<const Playback> playback;
        double until = 0;
        CsvSink sink; // It fails once the export is cancelled.
    };
    using Writer = std::function<Status(const Job&)>;

    void askAndWrite(const QString& title, const QString& suggestion, const Writer& writer);
    void write(const QString& path, const Job& job, const Writer& writer);

    Workspace& workspace_;
    Notices& notices_;
    QWidget& window_;
    QString folder_;
    bool isBusy_ = false;
    std::stop_source stop_;
    Worker worker_;
};

} // namespace orrery
