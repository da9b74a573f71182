#pragma once

#include "engine/core/math.h"

#include <span>

namespace orrery::ragdoll {

/// A box, or a capsule along Y.
struct Solid {
    Pose pose;
    Vec3 size{1};
    bool isRound = false;

    double volume() const;
};

/// The solid that best stands in for a surface with these points on it, a few stray ones aside. There is at least one.
/// The search starts from the given axes.
Solid solidFor(std::span<const Vec3> points, std::span<const Quat> guesses, double thinnest);
/// For a foot, whose sole must lie on the ground and not through it.
Solid levelBoxFor(std::span<const Vec3> points, double thinnest);

} // namespace orrery::ragdoll
