#pragma once

#include "engine/authoring/rigs/figure.h"

namespace orrery::ragdoll {

/// A bone that moves some of a figure's surface. Its places are in metres, with the figure in its bind pose.
struct Bone {
    std::size_t occurrence = 0;
    std::size_t parent = noIndex; // The nearest such bone above it.
    Pose rest;
    std::vector<Vec3> flesh; // Points spread evenly over the surface on which it weighs most.
};

/// Parents first, and as large as the figure is at that time.
std::vector<Bone> skeletonOf(const Timeline& timeline, const Figure& figure, double time);

} // namespace orrery::ragdoll
