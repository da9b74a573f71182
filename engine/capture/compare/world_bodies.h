#pragma once

#include "engine/capture/cast_states.h"
#include "engine/playback/playback.h"

namespace orrery {

/// Where the bodies of one world are at a time, whether it is captured or simulated.
class WorldBodies {
public:
    enum class Presence : std::uint8_t { Absent, Lost, Present };

    explicit WorldBodies(const PlayedWorld& world);

    const PlayedWorld& world() const { return world_; }
    bool hasReached(double time) const;
    /// It must have reached the time. Reading a capture can throw `Unreadable`.
    void seek(double time);
    /// These take a body's number in the def. Only a body that physics moves has velocities.
    Presence presenceOf(std::size_t body) const;
    BodyState stateOf(std::size_t body) const;

private:
    const PlayedWorld& world_;
    std::optional<captured::CastStates> cast_;
    std::vector<std::size_t> numbersInCast_; // `noIndex` for a body that is not in one.
    std::shared_ptr<const WorldDef> def_;    // With the changes of scripts.
    double time_ = 0;
    std::int64_t step_ = 0;
    Frame frame_;
};

} // namespace orrery
