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
    double leastMoment() const { return moments_.x; }
    /// With no moment below this one.
    Inertia raisedTo(double moment) const;

    /// Sets its inertia and the inverse, for a body that is turned so.
    void describe(Mobile& mobile, const Quat& rotation) const;
    /// With no torque on it. It keeps its angular momentum exactly, and its energy does not drift.
    void turn(Quat& rotation, Vec3& spin, double seconds) const;

private:
    bool isEven() const { return moments_.z - moments_.x <= 1e-9 * moments_.z; }

    Vec3 moments_{1}; // The least first.
    Quat axes_ = noRotation;
    Vec3 freeToTurn_{1};
};

} // namespace orrery::rigid
