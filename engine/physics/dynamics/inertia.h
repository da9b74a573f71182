#pragma once

#include "engine/physics/solver/problem.h"

namespace orrery::rigid {

/// About the vector, by its length in radians.
Quat rotationBy(const Vec3& turn);

/// How a body resists turning.
class Inertia {
public:
    Inertia() = default;
    /// The tensor is in the body's frame. `freeToTurn` is 1 or 0 for each axis of the world.
    Inertia(const Mat3& tensor, const Vec3& freeToTurn);

    const Vec3& freeToTurn() const { return freeToTurn_; }
    const Vec3& moments() const { return moments_; }
    /// Those that the moments are about, in the body's frame.
    const Quat& axes() const { return axes_; }
    /// With no moment below its counterpart in these.
    Inertia raisedTo(const Vec3& moments) const;

    /// Sets its inertia and the inverse, for a body that is turned so.
    void describe(Mobile& mobile, const Quat& rotation) const;
    /// With no torque on it. It keeps its angular momentum exactly, and its energy does not drift.
    void turn(Quat& rotation, Vec3& spin, double seconds) const;

private:
    bool isEven() const { return largest(moments_) - smallest(moments_) <= 1e-9 * moments_.z; }

    Vec3 moments_{1}; // The least first, unless they have been raised.
    Quat axes_ = noRotation;
    Vec3 freeToTurn_{1};
};

} // namespace orrery::rigid
