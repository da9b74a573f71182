#include "viewer/overlays/event_log.h"

namespace orrery {

std::span<const Event> EventLog::of(const ShownWorld& world) {
    Log& log = logs_[world.index];
    if (log.key != world.played->key)
        log = {.key = world.played->key};
    const Recording& recording = world.played->run->recording();
    for (const std::int64_t last = world.played->def->needsStepping() ? std::min(world.step, recording.lastStep()) : -1;
         log.nextStep <= last; ++log.nextStep)
        std::ranges::copy_if(recording.events(log.nextStep, log.nextStep), std::back_inserter(log.events),
                             [&](const Event& event) { return std::ranges::count(types_, event.type) > 0; });
    return {log.events.begin(), std::ranges::upper_bound(log.events, world.step, {}, &Event::step)};
}

} // namespace orrery
