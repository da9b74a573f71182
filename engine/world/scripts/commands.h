#pragma once

#include "engine/core/placement.h"
#include "engine/curves/value.h"
#include "engine/physics/layers.h"

#include <map>

namespace orrery {

/// What a script can set. Those that physics ignores are recorded for whoever shows the world. The last is
/// set by destroying an object.
enum class Property : std::uint8_t {
    Position,
    Rotation,
    Visible,
    Color,
    Opacity,
    BodyType,
    Mass,
    Velocity,
    Spin,
    Damping,
    AngularDamping,
    Layer,
    Trigger,
    Friction,
    Restitution,
    RollingFriction,
    Wind,
    FieldGravity,
    MotorSpin,
    MotorSpeed,
    Motor,
    Servo,
    TargetAngle,
    TargetTravel,
    AddedTorque,
    AddedForce,
    Steer,
    Brake,
    TargetOffsets,
    TargetAngles,
    MotorSpeeds,
    MotorSpins,
    Throttle,
    Steering,
    Braking,
    Gravity,
    Despawn
};

namespace command {

struct Impulse {
    std::size_t body = 0;
    Vec3 linear{0};
    Vec3 angular{0};
};

struct Velocity {
    std::size_t body = 0;
    Vec3 linear{0};
    Vec3 angular{0};
};

/// Of a simulated body.
struct Teleport {
    std::size_t body = 0;
    Pose pose;
};

struct Alter {
    std::size_t member = 0;
    Property property = Property::Position;
    Value value;
};

struct IgnoreLayers {
    LayerMatrix layers;
};

} // namespace command

using ScriptCommand = std::variant<command::Impulse, command::Velocity, command::Teleport, command::Alter,
                                   std::shared_ptr<const command::IgnoreLayers>>;

/// The values that scripts have put in place of the scene's, by member.
using Alterations = std::map<std::pair<std::size_t, Property>, Value>;

} // namespace orrery
