#include "app/cli/staging.h"

#include "app/cli/progress_line.h"
#include "app/cli/terminal.h"
#include "engine/analysis/scan.h"
#include "engine/core/text.h"
#include "engine/io/opening/opening.h"
#include "engine/io/overrides.h"
#include "engine/physics/solver/thread_limit.h"
#include "engine/playback/waiting.h"
#include "engine/script/behaviours.h"
#include "engine/trajectory/trajectory_files.h"

#include <cstring>
#include <tuple>

namespace orrery::cli {
namespace {

Result<Scene> withTrajectories(Result<Scene> scene, const CommonOptions& common, FileAccess& access) {
    for (const std::string& file : common.trajectories) {
        ORRERY_TRY(scene);
        const QString path = QString::fromStdString(file);
        Warnings warnings;
        scene = importTrajectory(path, mechanismsOf(Timeline::of(*scene)), nullptr,
                                 {common.angles, "--angles deg or --angles rad"}, warnings);
        access.noteRead(path);
        std::ranges::for_each(warnings, warn);
    }
    return scene;
}

} // namespace

SimulationOptions simulationOptions(const CommonOptions& common) {
    if (common.threads > 0)
        limitThreadsOfAWorld(common.threads);
    return withLua(common.threads > 0 ? SimulationOptions{.threads = common.threads} : SimulationOptions{});
}

QStringList allowedFolders(const CommonOptions& common) {
    QStringList folders;
    for (const std::string& folder : common.allowed)
        folders.push_back(QString::fromStdString(folder));
    return folders;
}

Result<FileAccess> load(Stage& stage, const CommonOptions& common) {
    const QString path = QString::fromStdString(common.file);
    if (common.axes.isGiven() && (path.isEmpty() || isSceneFile(path)))
        return fail("--unit and --up need a FILE that is a model");
    FileAccess access(allowedFolders(common));
    if (common.file.empty() && !common.trajectories.empty())
        return fail("--trajectory needs a FILE to change");
    if (common.file.empty())
        return common.overrides.empty() ? Result<FileAccess>(access) : fail("--set needs a FILE to change");
    ProgressLine line;
    const auto loaded = openScene(path, {line.progress(), common.axes.unit, common.axes.up, &access});
    line.clear();
    ORRERY_TRY(loaded);
    std::ranges::for_each(loaded->warnings, warn);
    ORRERY_TRY(withTrajectories(applyOverrides(loaded->scene, common.overrides), common, access)
                   .and_then([&](const Scene& scene) { return stage.publish(scene); }));
    std::ranges::for_each(stage.lock().playback()->warnings, warn);
    return access;
}

Status flushOutput() {
    return std::fflush(stdout) == 0 ? Status() : fail("cannot write the output: {}", std::strerror(errno));
}

void simulateUntil(Stage& stage, double time) {
    const auto playback = stage.lock().playback();
    stage.request(time);
    ProgressLine line;
    if (const Progress progress = line.progress(); progress.report)
        std::ignore = awaitSettled(*playback, time, progress); // Nothing cancels it.
    awaitEveryWorld(*playback, time);
}

Result<std::shared_ptr<const Moment>> momentAt(Stage& stage, double time) {
    simulateUntil(stage, time);
    ORRERY_TRY(stage.await(time));
    const auto lock = stage.lock();
    const Playback& playback = *lock.playback();
    for (std::size_t index = 0; index < playback.worlds.size(); ++index)
        if (const PlayedWorld& world = playback.worlds[index];
            world.def->isCaptured() && time > world.recordedUntil() + 1e-6)
            warn(fmt::format("the capture of {} ends at {} s, and stays as it was then", playback.nameOf(index),
                             formatNumber(world.recordedUntil())));
    const Materialized frame(lock, time);
    return lock.moment();
}

Result<std::size_t> chosenWorld(const Playback& playback, const std::optional<std::string>& name) {
    return name ? playback.findWorld(*name) : noIndex;
}

} // namespace orrery::cli
