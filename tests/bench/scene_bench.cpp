#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/settings.h"
#include "engine/stage/stage.h"
#include "tests/bench/timing.h"

#include <cmath>

namespace orrery::bench {
namespace {

Status measure(const QString& file) {
    Stage stage;
    Status opened;
    const auto seek = [&](double time) {
        const auto lock = stage.lock();
        const Materialized frame(lock, time);
    };
    const double open = secondsOf([&] {
        opened = openScene(file).and_then([&](const LoadedScene& loaded) { return stage.publish(loaded.scene); });
        seek(0);
    });
    ORRERY_TRY(opened);
    const double duration = stage.lock().scene().settings().get(attr::duration);
    const double seeking = medianSeconds(101, [&](int round) { seek(std::fmod(0.618 * (round + 1), 1) * duration); });
    fmt::print("{{\"open\": {}, \"seek\": {}}}\n", open, seeking);
    return {};
}

} // namespace
} // namespace orrery::bench

/// `scene_bench SCENE`: the seconds to open a scene and show its first moment, and to seek to another.
int main(int argc, char** argv) try {
    const auto status = orrery::bench::measure(argc > 1 ? argv[1] : "");
    if (!status)
        std::fputs(status.error().message.c_str(), stderr);
    return status ? 0 : 1;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
