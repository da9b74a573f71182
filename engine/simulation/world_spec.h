#pragma once

#include "engine/physics/backends.h"
#include "engine/scene/scene.h"

namespace orrery {

/// The dynamic bodies of a world at one step, by slot. A body that does not exist then has no state.
using Frame = std::vector<std::optional<BodyState>>;

/// A node on the way from a physics root down to a body.
struct Link {
    const Node* node = nullptr;
    std::size_t parent = noIndex;
    std::size_t slot = noIndex; // If it is a dynamic body.
};

struct BodySpec {
    std::size_t link = 0;
    std::size_t slot = noIndex;
    BodyProperties properties;
    ColliderRecipe collider;
    double spawn = 0;
    double despawn = infinity;
};

/// The physical inputs of one world, in its root's frame. Specs with the same digest give the same recording.
struct WorldSpec {
    Scene scene; // Keeps the nodes below alive.
    Backend backend;
    double stepsPerSecond = 120;
    int solverIterations = 20;
    Vec3 gravity{0, -9.81, 0};
    const Track* gravityTrack = nullptr;
    Mat3 rootStretch{1};
    std::vector<Link> links;
    std::vector<BodySpec> bodies;
    std::size_t slotCount = 0; // The number of dynamic bodies.

    Digest digest() const;
    /// An empty world of its backend, with its settings.
    std::unique_ptr<World> buildWorld() const;

    /// Fractional between steps; a time that is a step but for rounding counts as that step.
    double stepAt(double time) const;
    std::int64_t firstStepFrom(double time) const;
    double timeOf(std::int64_t step) const { return static_cast<double>(step) / stepsPerSecond; }
    Vec3 gravityAt(double time) const;
    /// Where the hierarchy puts a link, following the dynamic bodies that have a state in `frame`.
    Placement place(std::size_t link, double time, const Frame& frame = {}) const;
};

} // namespace orrery
