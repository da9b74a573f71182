#include "app/cli/commands.h"

#include "app/cli/progress_line.h"
#include "engine/analysis/scan.h"
#include "engine/io/overrides.h"
#include "engine/io/scene_files.h"
#include "engine/script/behaviours.h"
#include "engine/simulation/waiting.h"

#include <cstring>
#include <tuple>

namespace orrery::cli {

SimulationOptions simulationOptions(const CommonOptions& common) {
    return withLua(common.threads > 0 ? SimulationOptions{.threads = common.threads} : SimulationOptions{});
}

Status load(Stage& stage, const CommonOptions& common) {
    const QString path = QString::fromStdString(common.file);
    if ((common.unit || common.up) && (path.isEmpty() || isSceneFile(path)))
        return fail("--unit and --up need a FILE that is a model");
    if (common.file.empty())
        return common.overrides.empty() ? Status() : fail("--set needs a FILE to change");
    const auto warn = [](const Warnings& warnings) {
        for (const std::string& warning : warnings)
            fmt::print(stderr, "orrery: warning: {}\n", warning);
    };
    ProgressLine line;
    const auto loaded = openScene(path, {.progress = line.progress(), .unit = common.unit, .up = common.up});
    line.clear();
    ORRERY_TRY(loaded);
    warn(loaded->warnings);
    ORRERY_TRY(applyOverrides(loaded->scene, common.overrides).and_then([&](const Scene& scene) {
        return stage.publish(scene);
    }));
    warn(stage.lock().playback()->warnings);
    return {};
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
    const Materialized frame(lock, time);
    return lock.moment();
}

Result<std::size_t> chosenWorld(const Playback& playback, const std::optional<std::string>& name) {
    return name ? playback.findWorld(*name) : noIndex;
}

} // namespace orrery::cli
