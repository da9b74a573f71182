#pragma once

#include "engine/playback/playback.h"

#include <chrono>

/// A scan reads recordings while they grow. Its `advance` goes on from where it stopped, and never waits for physics.
namespace orrery {

/// Of several parts, the greatest is that of the whole.
enum class ScanProgress : std::uint8_t { Finished, WaitingForPhysics, OutOfTime };

/// When `advance` should return. It always does some work first.
struct TimeLimit {
    std::chrono::steady_clock::time_point end = std::chrono::steady_clock::time_point::max();

    static TimeLimit after(std::chrono::milliseconds delay) { return {std::chrono::steady_clock::now() + delay}; }
    bool hasPassed() const { return std::chrono::steady_clock::now() >= end; }
};

/// How much there is to read of one world, up to some time.
struct Readable {
    std::int64_t lastStep = -1;
    bool isComplete = true; // It has reached the time, or stopped.

    ScanProgress progressAt(std::int64_t nextStep) const;
};

Readable readableOf(const PlayedWorld& world, double until);
bool stopsBefore(const PlayedWorld& world, double time);
/// Until every world has reached the time or stopped. The time must have been requested.
void awaitEveryWorld(const Playback& playback, double time);

} // namespace orrery
