#pragma once

#include "engine/simulation/world_spec.h"

/// What a world's bodies do at one time, in the frame of its root.
namespace orrery {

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

/// A world at a step or between two.
struct WorldSample {
    const WorldSpec& spec;
    const Colliders& colliders;
    const Frame& frame;
    double time = 0;

    /// Nothing while the body does not exist.
    std::optional<BodyMeasurement> measure(std::size_t body) const;
    /// Of the bodies that are dynamic now.
    Energy energy() const;
};

} // namespace orrery
