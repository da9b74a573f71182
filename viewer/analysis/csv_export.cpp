#include "viewer/analysis/csv_export.h"

#include "engine/io/files/file_stream.h"
#include "engine/playback/waiting.h"
#include "viewer/analysis/plot_data.h"
#include "viewer/export_prompt.h"
#include "viewer/qt_text.h"

namespace orrery {
namespace {

constexpr auto topic = "csv";
/// How soon a cancellation is noticed.
constexpr std::chrono::milliseconds patience{50};
constexpr double simulationShare = 0.8;

} // namespace

void CsvExport::exportBodies() {
    askAndWrite("Export All Bodies", "bodies",
                [](const Table& table) { return writeBodiesCsv(table.playback, table.until, table.sink); });
}

void CsvExport::exportJoints() {
    askAndWrite("Export All Joints", "joints",
                [](const Table& table) { return writeJointsCsv(table.playback, table.until, table.sink); });
}

void CsvExport::exportPlot(const Plotted& plotted, const std::vector<PlotSubject>& subjects) {
    askAndWrite("Export Plot", baseNameOf(plotted), [plotted, subjects](const Table& table) -> Status {
        QuantityScan scan(table.playback, plotted, subjects, table.until);
        while (scan.advance(TimeLimit::after(patience)) != ScanProgress::Finished)
            ORRERY_TRY(table.sink({}));
        std::vector<Series> series;
        for (const std::vector<float>& values : scan.take())
            series.emplace_back().append(values);
        return writeSeriesCsv(*table.playback, plotted, subjects, series, table.sink);
    });
}

bool CsvExport::isBusy() const {
    return jobs_.isRunning(topic);
}

void CsvExport::askAndWrite(const QString& title, const QString& baseName, const Writer& writer) {
    const auto write = [playback = workspace_.playback(), until = workspace_.playhead().duration(),
                        writer](const QString& path, const Progress& progress) -> Status {
        ORRERY_TRY(awaitSettled(*playback, until, progress.part(0, simulationShare)));
        return streamFileAtomically(path, [&](const CsvSink& file) {
            const CsvSink sink = [&](std::string_view text) {
                return progress.reach(simulationShare, "Writing rows").and_then([&] { return file(text); });
            };
            return writer({playback, until, sink});
        });
    };
    askWhereToExport(window_, {title, baseName, {{"CSV files", "csv"}}},
                     [this, write](const QString& path, std::size_t /*kind*/) {
                         jobs_.start(exportJob(topic, path, std::bind_front(write, path)));
                     });
}

} // namespace orrery
