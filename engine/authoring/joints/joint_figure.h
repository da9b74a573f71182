#pragma once

#include "engine/physics/joint.h"
#include "engine/timeline/timeline.h"

namespace orrery {

/// A joint as it is drawn, in scene space, metres and radians.
struct JointFigure {
    JointRules rules;
    Pose onA; // Its frame, as each of its bodies has it.
    Pose onB;
    Vec3 bodyA{0}; // The middle of each, or the anchor for the world.
    Vec3 bodyB{0};
    Coordinates coordinates{};
    std::array<std::optional<double>, 6> targets; // Of servos.

    /// What an axis slides along or turns about.
    Vec3 directionOf(std::size_t axis) const;
    Vec3 centreOf(std::size_t turn) const;
    /// Angles count from the direction of `a`, so that the fan of the limits is where that body can go. Limits that
    /// span a whole turn lie on a spiral.
    Vec3 onRim(std::size_t turn, double angle, double radius) const;
    Vec3 onRail(std::size_t slide, double travel) const { return onB.position + travel * directionOf(slide); }
    /// Whether the turn is an angle about one direction, and not part of a ball's swing.
    bool hasRim(std::size_t turn) const { return !rules.axes[turn].isLocked() && (turn == AboutZ || !rules.isConical); }

private:
    Quat planeOf(std::size_t turn) const;
};

/// The middle of a body's shapes, roughly, in its own rigid frame.
Vec3 middleOf(const Tableau& tableau, std::size_t body);

/// Where edits take hold of the joint: as it starts.
JointFigure startingFigureOf(const Tableau& tableau, std::size_t joint);

} // namespace orrery
