#include "app/cli/commands.h"
#include "engine/core/text.h"
#include "engine/io/json.h"

namespace orrery::cli {

Status run(Stage& stage, const CommonOptions& common, const SimulateOptions& options) {
    const double until = options.until.value_or(stage.lock().scene().settings().get(attr::duration));
    const auto moment = momentAt(stage, until);
    ORRERY_TRY(moment);
    const Playback& playback = *(*moment)->playback;

    OrderedJson worlds = OrderedJson::array();
    for (std::size_t index = 0; index < playback.worlds.size(); ++index) {
        const PlayedWorld& world = playback.worlds[index];
        if (world.bodies.empty())
            continue;
        const std::string name = playback.nameOf(index);
        const std::string hash = (*moment)->hashOf(index).hex();
        const auto steps = static_cast<std::size_t>(world.spec->firstStepFrom(until));
        worlds.push_back({{"world", name},
                          {"backend", world.spec->backend.name},
                          {"bodies", world.bodies.size()},
                          {"steps", steps},
                          {"hash", hash}});
        if (!common.json)
            fmt::print("{}: {}, {} on {}, hash {}\n", name, formatCount(world.bodies.size(), "body", "bodies"),
                       formatCount(steps, "step", "steps"), world.spec->backend.name, hash);
    }
    if (common.json)
        fmt::print("{}\n", compactText({{"time", jsonNumber(until)}, {"worlds", std::move(worlds)}}));
    else if (worlds.empty())
        fmt::print("The scene has no bodies.\n");
    return {};
}

} // namespace orrery::cli
