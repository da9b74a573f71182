#include "engine/plan/properties.h"

#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"

#include <algorithm>

namespace orrery {

const AttributeInfo& attributeOf(Property property, NodeType type) {
    switch (property) {
    case Property::Position: return attr::position;
    case Property::Rotation: return attr::rotation;
    case Property::Visible: return attr::visible;
    case Property::Color: return attr::color;
    case Property::Opacity: return attr::opacity;
    case Property::BodyType: return attr::bodyType;
    case Property::Mass: return attr::bodyMass;
    case Property::Velocity: return attr::bodyVelocity;
    case Property::Spin: return attr::bodyAngularVelocity;
    case Property::Damping: return attr::bodyDamping;
    case Property::AngularDamping: return attr::bodyAngularDamping;
    case Property::Layer: return attr::colliderLayer;
    case Property::Trigger: return attr::colliderTrigger;
    case Property::Friction: return attr::colliderFriction;
    case Property::Restitution: return attr::colliderRestitution;
    case Property::RollingFriction: return attr::colliderRollingFriction;
    case Property::Wind: return attr::triggerWind;
    case Property::FieldGravity: return attr::triggerGravity;
    case Property::MotorSpin: return attr::jointMotorSpin;
    case Property::MotorSpeed: return attr::jointMotorSpeed;
    case Property::Motor: return attr::jointMotor;
    case Property::Servo: return attr::jointServo;
    case Property::TargetAngle: return attr::jointTargetAngle;
    case Property::TargetTravel: return attr::jointTargetTravel;
    case Property::AddedTorque: return attr::jointAddedTorque;
    case Property::AddedForce: return attr::jointAddedForce;
    case Property::Steer: return attr::jointSteer;
    case Property::Brake: return attr::jointBrake;
    case Property::TargetOffsets: return attr::jointTargetOffsets;
    case Property::TargetAngles: return attr::jointTargetAngles;
    case Property::MotorSpeeds: return attr::jointMotorSpeeds;
    case Property::MotorSpins: return attr::jointMotorSpins;
    case Property::Throttle: return attr::vehicleThrottle;
    case Property::Steering: return attr::vehicleSteer;
    case Property::Braking: return attr::vehicleBrake;
    case Property::Gravity: return type == NodeType::PhysicsRoot2D ? attr::gravity2d : attr::gravity;
    case Property::Despawn: break;
    }
    return attr::despawn;
}

std::vector<std::string_view> settableNames() {
    std::vector<std::string_view> names(static_cast<std::size_t>(Property::Despawn));
    for (std::size_t number = 0; number < names.size(); ++number)
        names[number] = attributeOf(static_cast<Property>(number), NodeType::Mob).name;
    return names;
}

std::optional<Property> propertyOf(const AttributeInfo& attribute) {
    static const std::vector<std::string_view> names = settableNames();
    const auto found = std::ranges::find(names, attribute.name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<Property>(found - names.begin()));
}

} // namespace orrery
