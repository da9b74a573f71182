#pragma once

#include "engine/physics/dynamics/arena.h"

#include <array>

namespace orrery::rigid {

/// A joint as rows: one for each locked axis, and for each limit, drive and resistance of the others.
class JointRows {
public:
    JointRows(Arena& arena, Tie& tie);

    /// Appends them. In an impact, which takes no time, they only keep the joint's speeds as they are. `mass` is that
    /// of all the problem's bodies.
    void write(Problem& problem, double mass, bool isImpact);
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

    /// How it stands at the start of the substep.
    struct Stance {
        Vec3 anchor;
        JointGeometry geometry;
    };
    Stance stance() const;
    /// With the movers at their ends.
    Coordinates coordinatesAtEnd() const;

private:
    using Role = RigidJoint::Role;
    class AxisWriter;

    const JointRules& rules() const { return tie_.joint.def.rules; }
    std::array<Pose, 2> framesAt(const Pose& a, const Pose& b) const;
    Row rowAlong(const Stance& stance, std::size_t axis) const;
    JointRows leader() const { return {arena_, arena_.ties[tie_.leader]}; }
    /// Where a row of that role would have its axis at the movers' ends.
    double goalOf(std::size_t axis, Role role) const;
    /// Turns an angle into a distance.
    double scaleOf(std::size_t axis) const;

    Arena& arena_;
    Tie& tie_;
    const Mover& a_;
    const Mover& b_;
};

} // namespace orrery::rigid
