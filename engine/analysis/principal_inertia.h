#pragma once

#include "engine/core/math.h"

namespace orrery {

/// An inertia tensor along the axes on which it is diagonal.
struct PrincipalInertia {
    Vec3 moments{0}; // The least first. They may be negative.
    Quat axes = noRotation;

    /// The tensor must be symmetric.
    static PrincipalInertia of(const Mat3& tensor);

    bool isPositive() const { return moments.x > 1e-12 * moments.z; }
    /// Whether no moment is more than the other two together, but for the rounding of a typed number.
    bool formsATriangle() const { return moments.z <= 1.01 * (moments.x + moments.y); }
    /// Of the solid box along the axes that has these moments and this mass. A side that cannot be is 0.
    Vec3 boxSize(double mass) const;
};

} // namespace orrery
