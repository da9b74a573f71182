#include "engine/playback/waiting.h"

#include <algorithm>
#include <thread>

namespace orrery {
namespace {

constexpr std::chrono::microseconds shortestPause{250};
constexpr std::chrono::microseconds longestPause{10'000};

} // namespace

Status awaitSettled(const Playback& playback, double time, const Progress& progress) {
    for (auto pause = shortestPause;; pause = std::min(pause * 5 / 4, longestPause)) {
        double slowest = infinity;
        for (const PlayedWorld& world : playback.worlds)
            if (!world.isSettledAt(time))
                slowest = std::min({slowest, world.recordedUntil(), time});
        if (slowest == infinity)
            return {};
        ORRERY_TRY(progress.reach(time > 0 ? slowest / time : 0, "Simulating"));
        std::this_thread::sleep_for(pause);
    }
}

Status awaitRecorded(const Playback& playback, double time, const Progress& progress) {
    ORRERY_TRY(awaitSettled(playback, time, progress));
    for (std::size_t index = 0; index < playback.worlds.size(); ++index) {
        const PlayedWorld& world = playback.worlds[index];
        if (const auto failure = playback.failureOf(index);
            failure && world.run->recording().lastStep() < world.def->firstStepFrom(time))
            return fail(*failure);
    }
    return {};
}

} // namespace orrery
