#pragma once

#include "engine/authoring/rigs/skeleton.h"
#include "engine/authoring/rigs/solid.h"

namespace orrery::ragdoll {

/// A bone that gets a body, with the flesh of the small bones that move as one with it. `parent` is a limb.
struct Limb : Bone {
    std::vector<std::size_t> children;
    Solid solid;
    Vec3 direction{0, 1, 0}; // From its joint.
    double length = 0;
    bool isSlight = false; // It is a limb only because no bone above it could take it in.
};

/// One tree, even if the skeleton is several. None if the bones have no flesh.
std::vector<Limb> limbsOf(const Occurrences& occurrences, std::vector<Bone> bones);

/// Z is the direction, which has unit length.
Quat axesAround(const Vec3& direction);
Vec3 middleOf(std::span<const Vec3> points);

} // namespace orrery::ragdoll
