#include "engine/analysis/log/recent_steps.h"

#include <ranges>

namespace orrery {
namespace {

std::shared_ptr<const ScriptStep> whatStaysOf(const ScriptStep& whole) {
    ScriptStep kept{.step = whole.step};
    std::ranges::copy_if(whole.commands, std::back_inserter(kept.commands),
                         [](const ScriptCommand& given) { return std::holds_alternative<command::Teleport>(given); });
    std::ranges::copy_if(whole.log, std::back_inserter(kept.log), [](const LogEntry& entry) { return !entry.query; });
    std::ranges::copy_if(whole.drawings, std::back_inserter(kept.drawings),
                         [](const DebugDrawing& drawing) { return drawing.seconds > 0; });
    return std::make_shared<const ScriptStep>(std::move(kept));
}

} // namespace

bool RecentSteps::read(const Playback& playback, double time, TimeLimit limit) {
    const auto before = std::exchange(known_, {});
    std::vector<Step> steps;
    bool isComplete = true;
    bool hasReadAny = false;
    for (std::size_t index = 0; index < playback.worlds.size(); ++index) {
        const PlayedWorld& world = playback.worlds[index];
        if (!isScripted(world))
            continue;
        const WorldDef& def = *world.def;
        const std::int64_t latest = stepUnderWay(playback, world, time);
        if (auto scripts = scriptsOfStep(world, latest))
            steps.push_back({index, def.timeOf(latest), true, std::move(scripts)});
        for (std::int64_t step = latest - 1, first = def.firstStepFrom(std::max(time - seconds_, 0.0)); step >= first;
             --step) {
            std::shared_ptr<const ScriptStep> scripts;
            if (const auto found = before.find({world.key, step}); found != before.end()) {
                scripts = found->second;
            } else if (std::exchange(hasReadAny, true) && limit.hasPassed()) {
                isComplete = false;
            } else if (scripts = scriptsOfStep(world, step); scripts && def.isCaptured()) {
                scripts = whatStaysOf(*scripts);
            }
            if (scripts) {
                known_[{world.key, step}] = scripts;
                steps.push_back({index, def.timeOf(step), false, std::move(scripts)});
            }
        }
    }
    std::ranges::stable_sort(steps, std::greater(), &Step::time);
    steps_ = std::move(steps);
    return isComplete;
}

std::vector<LogRow> RecentSteps::prints(const Playback& playback, std::size_t mostOfANode, std::size_t most) const {
    std::vector<LogRow> rows;
    std::map<std::size_t, std::vector<std::string_view>> texts; // By node.
    for (const Step& step : steps_) {
        for (const LogEntry& entry : step.scripts->log | std::views::reverse) {
            if (entry.query)
                continue;
            std::vector<std::string_view>& known = texts[playback.worlds[step.world].members[entry.member]];
            if (known.size() == mostOfANode || std::ranges::find(known, entry.text) != known.end())
                continue;
            known.emplace_back(entry.text);
            rows.push_back(logRowOf(playback, step.world, step.scripts, entry));
            if (rows.size() == most)
                return rows;
        }
    }
    return rows;
}

} // namespace orrery
