#pragma once

#include <cstdint>
#include <set>

namespace orrery {

/// What can be drawn besides the scene.
enum class OverlayKind : std::uint8_t {
    Grid,
    Colliders,
    Icons,
    Bones,
    Paths,
    Ghosts,
    Bounds,
    Triggers,
    Joints,
    Contacts,
    Velocities,
    Centres,
    Inertia,
    Grounded,
    Trails,
    Sight,
    Probes,
    Pushes,
    Scripts,
    Legend,
    Axes,
    Clock
};

using OverlayKinds = std::set<OverlayKind>;

enum class ColorBy : std::uint8_t { Material, World, Layer, Sleep, Speed };

} // namespace orrery
