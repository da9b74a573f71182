#pragma once

#include "engine/core/fields.h"
#include "engine/core/ids.h"
#include "engine/core/placement.h"
#include "engine/core/range.h"

#include <array>
#include <optional>

namespace orrery {

/// Pulls an axis back to zero.
struct Spring {
    double stiffness = 0;
    double damping = 0;

    ORRERY_FIELDS(stiffness, damping)
};

/// The travel or the angle of one body against another, in metres or radians. It is zero where their frames coincide.
struct JointAxis {
    enum class Motion : std::uint8_t { Locked, Limited, Free };

    Motion motion = Motion::Locked;
    Range limits{0, 0};       // In either order.
    double motorStrength = 0; // The most force or torque; zero for no motor.
    std::optional<Spring> spring;

    bool isLimited() const { return motion == Motion::Limited; }
    ORRERY_FIELDS(motion, limits, motorStrength, spring)
};

/// Along X, Y and Z, then about them.
using JointAxes = std::array<JointAxis, 6>;

/// The patterns of locked axes that the backends solve.
enum class JointForm : std::uint8_t {
    Weld,
    Ball,    // It turns freely about every axis.
    Turning, // About Z.
    Sliding, // Along Z.
};

constexpr JointForm formOf(const JointAxes& axes) {
    const auto moves = [&](std::size_t axis) { return axes[axis].motion != JointAxis::Motion::Locked; };
    if (moves(2))
        return JointForm::Sliding;
    if (moves(3))
        return JointForm::Ball;
    return moves(5) ? JointForm::Turning : JointForm::Weld;
}

/// The one that can have limits, a motor or a spring.
constexpr const JointAxis& mainAxisOf(const JointAxes& axes) {
    return axes[formOf(axes) == JointForm::Sliding ? 2 : 5];
}

/// Holds `a` against `b`.
struct JointDef {
    std::size_t a = 0;
    std::size_t b = noIndex; // None for the world.
    Pose inA;                // The joint's frame in that of each body's node.
    Pose inB;
    JointAxes axes;
    bool collides = false;

    JointForm form() const { return formOf(axes); }
    const JointAxis& mainAxis() const { return mainAxisOf(axes); }
};

} // namespace orrery
