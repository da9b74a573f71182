#include "engine/analysis/scan.h"

namespace orrery {

ScanProgress Readable::progressAt(std::int64_t nextStep) const {
    if (nextStep <= lastStep)
        return ScanProgress::OutOfTime;
    return isComplete ? ScanProgress::Finished : ScanProgress::WaitingForPhysics;
}

Readable readableOf(const PlayedWorld& world, double until) {
    if (!world.run)
        return {};
    const bool isComplete = world.isSettledAt(until); // Asked first, as the recording may grow in between.
    return {std::min(world.run->recording().lastStep(), static_cast<std::int64_t>(world.def->stepAt(until))),
            isComplete};
}

bool stopsBefore(const PlayedWorld& world, double time) {
    return world.run && world.run->recording().failure() &&
           world.run->recording().lastStep() < world.def->firstStepFrom(time);
}

void awaitEveryWorld(const Playback& playback, double time) {
    for (const PlayedWorld& world : playback.worlds)
        if (world.run)
            world.run->recording().waitUntilSettled(world.def->firstStepFrom(time));
}

} // namespace orrery
