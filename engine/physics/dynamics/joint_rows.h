#pragma once

#include "engine/physics/dynamics/arena.h"

#include <array>

namespace orrery::rigid {

/// A joint as rows: one for each locked axis, limit, motor and spring.
class JointRows {
public:
    JointRows(const Arena& arena, Tie& tie);

    /// Appends them. In an impact, which takes no time, they only keep the joint's speeds as they are.
    void write(Problem& problem, bool isImpact);
    /// Rows are straight and a swing is not. This changes their speeds so that the movers' ends, and not their
    /// tangents, satisfy the joint, which is what keeps a pendulum's energy. Returns the largest change.
    double bend(std::span<Row> rows, const Problem& problem) const;
    void straighten(std::span<Row> rows) const;
    /// Makes them take out the error that is left at the movers' ends. Returns the largest, as a distance.
    double aimAtError(std::span<Row> rows) const;

    void keepForces(std::span<const Row> rows) const;
    void addImpulse(std::span<const Row> rows) const;
    /// For each mover, and each of its axes of inertia: the impulse that holds it, times the arm at which that acts.
    std::array<Vec3, 2> leverages(std::span<const Row> rows) const;
    /// With the movers at their ends.
    Coordinates coordinatesAtEnd() const;

private:
    using Role = RigidJoint::Role;

    std::array<Pose, 2> framesAt(const Pose& a, const Pose& b) const;
    void addAxis(Problem& problem, std::size_t axis, Row direction, bool isImpact);
    /// Turns an angle into a distance.
    double scaleOf(std::size_t axis) const;

    const Arena& arena_;
    Tie& tie_;
    const Mover& a_;
    const Mover& b_;
};

} // namespace orrery::rigid
