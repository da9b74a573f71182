#include "viewer/analysis/csv_export.h"

#include "engine/io/file_stream.h"
#include "viewer/qt_text.h"

#include <QFileDialog>

#include <thread>

namespace orrery {
namespace {

constexpr auto topic = "csv";
/// How soon a cancellation is noticed.
constexpr std::chrono::milliseconds patience{50};

bool isSettled(const Playback& playback, double until) {
    return std::ranges::all_of(playback.worlds, [&](const PlayedWorld& world) { return world.isSettledAt(until); });
}

} // namespace

void CsvExport::exportBodies() {
    askAndWrite("Export All Bodies", "bodies.csv",
                [](const Job& job) { return writeBodiesCsv(job.playback, job.until, job.sink); });
}

void CsvExport::exportPlot(Quantity quantity, const std::vector<PlotSubject>& subjects) {
    const QString suggestion = toQt(infoOf(quantity).label).toLower().replace(' ', '_') + ".csv";
    askAndWrite("Export Plot", suggestion, [quantity, subjects](const Job& job) -> Status {
        QuantityScan scan(job.playback, quantity, subjects, job.until);
        while (scan.advance(TimeLimit::after(patience)) != ScanProgress::Finished)
            ORRERY_TRY(job.sink({}));
        std::vector<Series> series;
        for (const std::vector<float>& values : scan.take())
            series.emplace_back().append(values);
        return writeSeriesCsv(*job.playback, quantity, subjects, series, job.sink);
    });
}

void CsvExport::askAndWrite(const QString& title, const QString& suggestion, const Writer& writer) {
    auto* dialog = new QFileDialog(&window_, title, folder_, "CSV files (*.csv)");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("csv");
    dialog->selectFile(suggestion);
    const Job job{workspace_.playback(), workspace_.playhead().duration()};
    connect(dialog, &QDialog::finished, this, [this, dialog, job, writer](int answer) {
        dialog->deleteLater();
        if (answer == QDialog::Accepted)
            write(dialog->selectedFiles().constFirst(), job, writer);
    });
    dialog->open();
}

void CsvExport::write(const QString& path, const Job& job, const Writer& writer) {
    const QString name = QFileInfo(path).fileName();
    folder_ = QFileInfo(path).path();
    stop_ = {};
    isBusy_ = true;
    emit busyChanged();
    notices_.post(topic,
                  {.text = "Exporting " + name + "…", .choices = {{"Cancel", [this] { stop_.request_stop(); }}}});

    const FileContent content = [job, writer, stop = stop_.get_token()](const CsvSink& file) -> Status {
        const CsvSink sink = [&](std::string_view text) {
            return stop.stop_requested() ? fail("the export was cancelled") : file(text);
        };
        while (!isSettled(*job.playback, job.until)) {
            ORRERY_TRY(sink({}));
            std::this_thread::sleep_for(patience);
        }
        return writer({job.playback, job.until, sink});
    };
    worker_.run<Status>([path, content] { return streamFileAtomically(path, content); },
                        [this, name](const Status& status) {
                            if (status)
                                notices_.post(topic, {.text = "Exported " + name + '.', .fades = true});
                            else if (!stop_.stop_requested())
                                notices_.post(topic, {Notice::Kind::Error, toSentence(status.error().message)});
                            isBusy_ = false;
                            emit busyChanged();
                        });
}

} // namespace orrery
