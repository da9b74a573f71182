#include "viewer/endpoints/snapshot_export.h"

#include "engine/core/text.h"
#include "engine/io/files.h"
#include "engine/snapshot/snapshot_json.h"
#include "viewer/qt_text.h"

#include <QFileDialog>

#include <thread>

namespace orrery {
namespace {

constexpr auto topic = "snapshot";
/// How soon a cancellation is noticed.
constexpr std::chrono::milliseconds patience{50};

Status writeSnapshot(const QString& path, const std::shared_ptr<const Playback>& playback, double time,
                     const std::stop_token& stop) {
    for (const PlayedWorld& world : playback->worlds)
        while (!world.isSettledAt(time) && !stop.stop_requested())
            std::this_thread::sleep_for(patience);
    const Moment moment = Moment::of(playback, time);
    for (std::size_t world = 0; world < moment.worlds.size(); ++world)
        if (!moment.worlds[world].ready)
            return fail("cannot export a snapshot at {} s: {}", formatNumber(time),
                        playback->failureOf(world).value_or(Error{"it is not simulated yet"}).message);
    const std::string text = compactText(toJson(SceneSnapshot::of(moment))) + '\n';
    return stop.stop_requested() ? fail("the export was cancelled") : writeFileAtomically(path, text);
}

} // namespace

void SnapshotExport::askAndWrite() {
    workspace_.playhead().setPlaying(false);
    const double time = workspace_.playhead().time();
    auto* dialog = new QFileDialog(&window_, "Export Snapshot at " + toQt(formatNumber(time, 3)) + " s", folder_,
                                   "JSON files (*.json)");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("json");
    dialog->selectFile("snapshot.json");
    connect(dialog, &QDialog::finished, this, [this, dialog, playback = workspace_.playback(), time](int answer) {
        dialog->deleteLater();
        if (answer == QDialog::Accepted)
            write(dialog->selectedFiles().constFirst(), playback, time);
    });
    dialog->open();
}

void SnapshotExport::write(const QString& path, const std::shared_ptr<const Playback>& playback, double time) {
    const QString name = QFileInfo(path).fileName();
    folder_ = QFileInfo(path).path();
    stop_ = {};
    isBusy_ = true;
    emit busyChanged();
    notices_.post(topic,
                  {.text = "Exporting " + name + "…", .choices = {{"Cancel", [this] { stop_.request_stop(); }}}});
    worker_.run<Status>(
        [path, playback, time, stop = stop_.get_token()] { return writeSnapshot(path, playback, time, stop); },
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
