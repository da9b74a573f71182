#include "viewer/endpoints/snapshot_export.h"

#include "engine/core/text.h"
#include "engine/playback/waiting.h"
#include "engine/snapshot/snapshot_json.h"
#include "viewer/export_prompt.h"
#include "viewer/qt_text.h"

namespace orrery {
namespace {

constexpr auto topic = "snapshot";
constexpr double simulationShare = 0.9;

Status writeSnapshot(const QString& path, const std::shared_ptr<const Playback>& playback, double time,
                     const Progress& progress) {
    if (const Status recorded = awaitRecorded(*playback, time, progress.part(0, simulationShare)); !recorded)
        return fail("cannot export a snapshot at {} s: {}", formatNumber(time), recorded.error().message);
    const SceneSnapshot snapshot = SceneSnapshot::of(Moment::of(playback, time));
    return streamFileAtomically(path, [&](const FileSink& sink) {
        return writeJson(snapshot, [&](std::string_view piece) {
            return progress.reach(simulationShare, "Writing").and_then([&] { return sink(piece); });
        });
    });
}

} // namespace

void SnapshotExport::askAndWrite() {
    workspace_.playhead().setPlaying(false);
    const double time = workspace_.playhead().time();
    const QString title = "Export Snapshot at " + toQt(formatNumber(time, 3)) + " s";
    askWhereToExport(window_, {title, "snapshot", {{"JSON files", "json"}}},
                     [this, playback = workspace_.playback(), time](const QString& path, std::size_t /*kind*/) {
                         jobs_.start(exportJob(topic, path, std::bind_front(writeSnapshot, path, playback, time)));
                     });
}

bool SnapshotExport::isBusy() const {
    return jobs_.isRunning(topic);
}

} // namespace orrery
