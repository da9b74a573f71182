#include "engine/footage/playing/changes.h"

#include "engine/footage/playing/readings.h"
#include "engine/footage/playing/step_reader.h"

namespace orrery::captured {
namespace {

struct Changeable {
    Property property;
    Value (*read)(const BodyInfo&);
};

template <double BodyInfo::* Field>
Value amountOf(const BodyInfo& body) {
    return body.*Field > 0 ? std::min(body.*Field, Range().max) : 0.0;
}

constexpr auto changeables = std::to_array<Changeable>({
    {Property::Mass, amountOf<&BodyInfo::mass>},
    {Property::Friction, amountOf<&BodyInfo::friction>},
    {Property::Restitution, amountOf<&BodyInfo::restitution>},
    {Property::RollingFriction, amountOf<&BodyInfo::rollingFriction>},
    {Property::Damping, amountOf<&BodyInfo::damping>},
    {Property::AngularDamping, amountOf<&BodyInfo::angularDamping>},
    {Property::Layer, [](const BodyInfo& body) { return Value(std::int64_t{body.filter.layer()}); }},
    {Property::Trigger, [](const BodyInfo& body) { return Value(body.isTrigger); }},
});

AxisInfo::Drive driveOf(const JointInfo& joint) {
    return joint.isAxial() ? joint.axes[joint.mainAxis()].value_or(AxisInfo()).drive : AxisInfo::Drive::None;
}

} // namespace

Changes::Changes(const Roles& roles) : roles_(roles) {
    for (std::size_t number = 0; number < roles.bodies.size(); ++number) {
        const Body* body = roles.bodies[number];
        for (std::size_t row = 0; body && body->versions.size() > 1 && row < changeables.size(); ++row) {
            const auto read = changeables[row].read;
            if (std::ranges::any_of(body->versions,
                                    [&](const auto& one) { return read(*one.info) != read(body->first()); }))
                varying_.push_back({number, row});
        }
    }
    const auto isDriven = [](const auto& version) { return driveOf(*version.info) != AxisInfo::Drive::None; };
    for (std::size_t number = 0; number < roles.joints.size(); ++number)
        if (roles.joints[number] && std::ranges::any_of(roles.joints[number]->versions, isDriven))
            driven_.push_back(number);
}

std::shared_ptr<const Alterations> Changes::at(std::int64_t step) const {
    Alterations alterations;
    for (const auto& [number, row] : varying_)
        if (const Body& body = *roles_.bodies[number]; body.life.contains(step) && body.versions[1].step <= step)
            alterations.emplace(std::pair(roles_.membersOfBodies[number], changeables[row].property),
                                changeables[row].read(body.at(step)));
    if (!driven_.empty())
        addDrives(step, alterations);
    return alterations.empty() ? nullptr : std::make_shared<const Alterations>(std::move(alterations));
}

void Changes::addDrives(std::int64_t step, Alterations& alterations) const {
    using enum Property;
    const std::vector<ReadingRow> readings = readingRowsAt(*roles_.world, step);
    for (const std::size_t number : driven_) {
        const Joint& joint = *roles_.joints[number];
        if (!joint.life.contains(step))
            continue;
        const auto set = [&](Property property, Value value) {
            alterations.emplace(std::pair(roles_.membersOfJoints[number], property), std::move(value));
        };
        const JointInfo& info = joint.at(step);
        const bool turns = info.kind == JointInfo::Kind::Hinge;
        const double target = targetOf(info, readings, roles_.world->info().unit);
        const AxisInfo::Drive drive = driveOf(info);
        if (joint.versions.size() > 1) {
            set(Motor, drive == AxisInfo::Drive::Motor);
            set(Servo, drive == AxisInfo::Drive::Servo);
        }
        switch (drive) {
        case AxisInfo::Drive::Motor: set(turns ? MotorSpin : MotorSpeed, turns ? glm::degrees(target) : target); break;
        case AxisInfo::Drive::Servo:
            set(turns ? TargetAngle : TargetTravel, turns ? glm::degrees(target) : target);
            break;
        case AxisInfo::Drive::Effort: set(turns ? AddedTorque : AddedForce, target); break;
        case AxisInfo::Drive::None: set(turns ? AddedTorque : AddedForce, 0.0); break;
        }
    }
}

} // namespace orrery::captured
