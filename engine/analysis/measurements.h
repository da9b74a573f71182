#pragma once

#include "engine/playback/playback.h"

#include <limits>

/// What a world's bodies do at one time, in the frame of its root.
namespace orrery {

constexpr double noValue = std::numeric_limits<double>::quiet_NaN();

struct Energy {
    double kinetic = 0;   // Of travel and of spin.
    double potential = 0; // In the world's gravity, and zero at its origin.

    double total() const { return kinetic + potential; }
};

struct BodyMeasurement {
    BodyType type = BodyType::None;
    BodyState state;
    std::optional<double> mass; // These two only if it is dynamic at some time.
    std::optional<Energy> energy;
};

/// A world at a step or between two, with what its scripts have done by then. It keeps the references.
class WorldSample {
public:
    WorldSample(const PlayedWorld& world, const Colliders& colliders, const Frame& frame, double time);

    const WorldDef& def() const { return *def_; }
    /// A kinematic body is that even while nothing moves it, though physics then takes it for static.
    BodyType typeOf(std::size_t body) const;
    /// Nothing while the body does not exist.
    std::optional<BodyMeasurement> measure(std::size_t body) const;
    /// Of the bodies that are dynamic now.
    Energy energy() const;

private:
    BodyState guidedState(std::size_t index) const;

    const WorldDef& authored_;
    std::shared_ptr<const WorldDef> def_;
    std::shared_ptr<const WorldDef> soon_; // An instant later.
    const Colliders& colliders_;
    const Frame& frame_;
    double time_;
};

} // namespace orrery
