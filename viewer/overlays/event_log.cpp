#include "viewer/overlays/event_log.h"

namespace orrery {

std::span<const Event> EventLog::of(const ShownWorld& world) {
    Log& log = logs_[world.index];
    if (log.key != world.played->key)
        log = {.key = world.played->key};
    for (const RecordedStep& step : world.played->run->recording().steps(log.nextStep, world.step)) {
        ++log.nextStep;
        if (step.events)
            std::ranges::copy_if(*step.events, std::back_inserter(log.events),
                                 [&](const Event& event) { return std::ranges::count(types_, event.type) > 0; });
    }
    return {log.events.begin(), std::ranges::upper_bound(log.events, world.step, {}, &Event::step)};
}

} // namespace orrery
