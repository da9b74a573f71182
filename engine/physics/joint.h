#pragma once

#include "engine/core/fields.h"
#include "engine/core/ids.h"
#include "engine/core/placement.h"
#include "engine/core/range.h"

#include <array>
#include <optional>

namespace orrery {

/// The six axes of a joint, in the frame that `b` has of it.
enum AxisNumber : std::uint8_t { AlongX, AlongY, AlongZ, AboutX, AboutY, AboutZ };

constexpr bool isTurn(std::size_t axis) {
    return axis >= AboutX;
}

/// By axis, in metres or radians. All are zero where the two frames of a joint coincide.
using Coordinates = std::array<double, 6>;

/// Pulls an axis towards `rest`.
struct Spring {
    double stiffness = 0;
    double damping = 0;
    double rest = 0;

    bool acts() const { return stiffness > 0 || damping > 0; }
    ORRERY_FIELDS(stiffness, damping, rest)
};

/// What a motor or a servo can do. Without stiffness and damping, a servo gives no way until its strength runs out.
struct Drive {
    double strength = 0; // The most force or torque.
    double topSpeed = infinity;
    double stiffness = 0;
    double damping = 0;

    bool isRigid() const { return stiffness == 0 && damping == 0; }
    ORRERY_FIELDS(strength, topSpeed, stiffness, damping)
};

struct JointAxis {
    enum class Motion : std::uint8_t { Locked, Limited, Free };

    Motion motion = Motion::Locked;
    Range limits{0, 0}; // In order. A locked axis is held at the first.
    Drive drive;
    Spring spring;
    double friction = 0; // The force or torque that it takes to move it.
    double armature = 0; // Mass or inertia that moves with this axis alone, as a geared rotor's does.

    bool isLocked() const { return motion == Motion::Locked; }
    bool isLimited() const { return motion == Motion::Limited; }
    ORRERY_FIELDS(motion, limits, drive, spring, friction, armature)
};

using JointAxes = std::array<JointAxis, 6>;

/// Keeps a joint's main coordinate at `offset` plus `ratio` times that of another, and both feel it.
struct Gearing {
    std::size_t leader = 0;
    double ratio = 1;
    double offset = 0;

    ORRERY_FIELDS(leader, ratio, offset)
};

/// What a joint lets its bodies do.
struct JointRules {
    JointAxes axes;
    std::size_t main = AboutZ; // The axis that is meant by its coordinate, its speed and its effort.
    bool isRadial = false;     // `AlongZ` is the distance between its frames, and `AlongX` and `AlongY` are unused.
    bool isConical = false;    // `AboutX` is the swing between their Z axes, `AboutY` across that, `AboutZ` the twist.
    bool collides = false;
    std::optional<Gearing> gearing;

    const JointAxis& mainAxis() const { return axes[main]; }
    /// Whether all the other axes are locked.
    bool movesOnly(std::size_t axis) const {
        for (std::size_t other = 0; other < axes.size(); ++other)
            if (axes[other].isLocked() == (other == axis))
                return false;
        return true;
    }
    ORRERY_FIELDS(axes, main, isRadial, isConical, collides, gearing)
};

/// Holds `a` against `b`.
struct JointDef {
    std::size_t a = 0;
    std::size_t b = noIndex; // None for the world.
    Pose inA;                // The joint's frame in that of each body's node.
    Pose inB;
    JointRules rules;
    Coordinates near{}; // Its angles start within half a turn of these.
};

/// What an axis is asked to do in one step.
struct AxisCommand {
    enum class Mode : std::uint8_t { Idle, Motor, Servo };

    Mode mode = Mode::Idle;
    double speed = 0;  // A motor's. A servo with damping is dragged towards it.
    double target = 0; // A servo's, at the start of the step.
    double rate = 0;   // At which that moves.
    double effort = 0; // Exerted besides.
    double brake = 0;  // Added to its friction.
    double power = 1;  // The share of its strength that a motor or servo may use.

    bool operator==(const AxisCommand&) const = default;
};

using JointCommands = std::array<AxisCommand, 6>;

/// A joint at one step. What it exerts is the mean over the step that led there.
struct JointState {
    Coordinates coordinates{}; // Angles count whole turns.
    std::array<float, 6> speeds{};
    std::array<float, 6> efforts{}; // Of motors, servos, gearing and commands.
    Vec3f force{0};                 // All that it exerts on `a`, in the world's frame.
    Vec3f torque{0};                // About its anchor on `a`.
    float error = 0;                // Metres by which it has come apart.
    bool holds = false;             // Not before it starts, nor after it breaks or goes.

    bool operator==(const JointState&) const = default;
};

} // namespace orrery
