#include "engine/world/scripts/altered_def.h"

#include <algorithm>
#include <utility>

namespace orrery {

bool AlteredDef::apply(const command::Alter& change) {
    const Member& member = def_.scripting->members[change.member];
    const Value& value = change.value;
    BodyDef none;
    BodyDef& body = member.body == noIndex ? none : def_.bodies[member.body];
    JointControls noControls;
    JointControls& controls = member.joint == noIndex ? noControls : def_.joints[member.joint].controls;
    const auto setControl = [&](std::size_t axis, Keyed<double>& control) {
        if (controls.driven == axis)
            control = {valueAs<double>(value)};
    };
    const auto setForWheels = [&](Keyed<double> VehicleControls::* control) {
        for (WorldJoint& joint : def_.joints)
            if (auto& vehicle = joint.controls.vehicle; vehicle && joint.b == member.body)
                (*vehicle).*control = {valueAs<double>(value)};
    };
    const auto setProperty = [&](auto& property, auto to) {
        property = to;
        return member.body != noIndex;
    };
    const auto valueOr = [&](double unset) { return value == Value(infinity) ? unset : valueAs<double>(value); };
    switch (change.property) {
    case Property::Position:
        def_.transforms[member.transform].position = {valueAs<Vec3>(value)};
        animateDependents(member, false);
        freeSubtree(change.member);
        break;
    case Property::Rotation:
        def_.transforms[member.transform].rotation = {valueAs<Quat>(value)};
        animateDependents(member, true);
        freeSubtree(change.member);
        break;
    case Property::Visible:
    case Property::Color:
    case Property::Opacity: break;
    case Property::BodyType: body.type = {body.properties.type = valueAs<BodyType>(value)}; break;
    case Property::Mass: return setProperty(body.properties.mass, body.motion.characterMass = valueAs<double>(value));
    case Property::Velocity: body.motion.velocity = {valueAs<Vec3>(value)}; break;
    case Property::Spin: body.motion.spin = radians(valueAs<Vec3>(value)); break;
    case Property::Damping: return setProperty(body.properties.damping, valueAs<double>(value));
    case Property::AngularDamping: return setProperty(body.properties.angularDamping, valueAs<double>(value));
    case Property::Layer: return setProperty(body.properties.layer, static_cast<int>(valueAs<std::int64_t>(value)));
    case Property::Trigger: return setProperty(body.properties.trigger, valueAs<bool>(value));
    case Property::Friction: return setProperty(body.properties.friction, valueOr(member.materialFriction));
    case Property::Restitution: return setProperty(body.properties.restitution, valueOr(member.materialRestitution));
    case Property::RollingFriction: return setProperty(body.properties.rollingFriction, valueAs<double>(value));
    case Property::Wind: body.field.wind = {valueAs<Vec3>(value)}; break;
    case Property::FieldGravity:
        if (body.field.gravity)
            body.field.gravity = Keyed<Vec3>{valueAs<Vec3>(value)};
        break;
    case Property::MotorSpin: setControl(AboutZ, controls.speed); break;
    case Property::MotorSpeed: setControl(AlongZ, controls.speed); break;
    case Property::Motor: controls.hasMotor = valueAs<bool>(value); break;
    case Property::Servo: controls.hasServo = valueAs<bool>(value); break;
    case Property::TargetAngle: setControl(AboutZ, controls.target); break;
    case Property::TargetTravel: setControl(AlongZ, controls.target); break;
    case Property::AddedTorque: setControl(AboutZ, controls.effort); break;
    case Property::AddedForce: setControl(AlongZ, controls.effort); break;
    case Property::Steer: controls.steer = {valueAs<double>(value)}; break;
    case Property::Brake: setControl(AboutZ, controls.brake); break;
    case Property::TargetOffsets: controls.targetOffsets = {valueAs<Vec3>(value)}; break;
    case Property::TargetAngles: controls.targetAngles = {valueAs<Vec3>(value)}; break;
    case Property::MotorSpeeds: controls.speeds = {valueAs<Vec3>(value)}; break;
    case Property::MotorSpins: controls.spins = {valueAs<Vec3>(value)}; break;
    case Property::Throttle: setForWheels(&VehicleControls::throttle); break;
    case Property::Steering: setForWheels(&VehicleControls::steer); break;
    case Property::Braking: setForWheels(&VehicleControls::brake); break;
    case Property::Gravity: def_.gravity = {valueAs<Vec3>(value)}; break;
    case Property::Despawn:
        endSources(member, valueAs<double>(value));
        endSubtree(change.member, valueAs<double>(value));
        break;
    }
    return false;
}

void AlteredDef::animate(std::size_t body) {
    BodyDef& def = def_.bodies[body];
    if (def.properties.type == BodyType::Static)
        def.properties.type = BodyType::Kinematic;
    if (!std::exchange(def.collider.isAnimated, true))
        def_.reshaped.insert(std::ranges::upper_bound(def_.reshaped, body), body);
}

void AlteredDef::animateDependents(const Member& member, bool hasTurned) {
    for (const auto& [body, source] : member.dependents) {
        if (source != noIndex)
            def_.bodies[body].sources[source].setMoving();
        if (source != noIndex || hasTurned)
            animate(body);
    }
}

/// Takes the shapes at or below a member out of the collider of the body above it.
void AlteredDef::endSources(const Member& member, double time) {
    for (const auto& [body, number] : member.dependents) {
        if (number == noIndex)
            continue;
        SourceDef& source = def_.bodies[body].sources[number];
        std::size_t above = source.transform;
        while (above != noIndex && above != member.transform)
            above = def_.transforms[above].parent;
        if (above == noIndex)
            continue;
        source.life.despawn = std::min(source.life.despawn, time);
        animate(body);
    }
}

/// Lets the static bodies at or below a member move.
void AlteredDef::freeSubtree(std::size_t top) {
    const std::vector<Member>& members = def_.scripting->members;
    for (std::size_t index = top; index < members[top].end; ++index)
        if (const std::size_t body = members[index].body;
            body != noIndex && def_.bodies[body].properties.type == BodyType::Static)
            def_.bodies[body].properties.type = BodyType::Kinematic;
}

/// Ends the bodies and joints at or below a member, and the joints that hold those bodies.
void AlteredDef::endSubtree(std::size_t top, double time) {
    const std::vector<Member>& members = def_.scripting->members;
    const auto end = [&](Lifespan& life) { life.end = std::min(life.end, def_.firstStepFrom(time)); };
    for (std::size_t index = top; index < members[top].end; ++index) {
        const Member& member = members[index];
        if (member.joint != noIndex)
            end(def_.joints[member.joint].life);
        if (member.body == noIndex)
            continue;
        end(def_.bodies[member.body].life);
        for (WorldJoint& joint : def_.joints)
            if (joint.a == member.body || joint.b == member.body)
                end(joint.life);
    }
}

} // namespace orrery
