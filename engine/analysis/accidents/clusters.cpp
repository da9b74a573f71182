#include "engine/analysis/accidents/clusters.h"

#include "engine/world/scripts/scripting.h"

namespace orrery {
namespace {

/// Whether it can do work, or keep energy where no body shows it.
bool canGiveEnergy(const WorldJoint& joint) {
    const JointControls& controls = joint.controls;
    const auto isDriven = [](AxisCommand::Mode mode) { return mode != AxisCommand::Mode::Idle; };
    const auto stores = [](const JointAxis& axis) { return axis.spring.stiffness > 0 || axis.armature > 0; };
    return controls.hasMotor || controls.hasServo || controls.effort.curve || controls.effort.value != 0 ||
           controls.vehicle || joint.rules.gearing || std::ranges::any_of(controls.modes, isDriven) ||
           std::ranges::any_of(joint.rules.axes, stores);
}

} // namespace

void Clusters::update(const Movements& movements) {
    for (const std::size_t body : members_)
        leaders_[body] = noIndex;
    leaders_.resize(movements.walk().bodyCount(), noIndex);
    members_.clear();
    driven_.clear();
    clusters_.clear();
    for (const std::size_t body : movements.moved())
        if (movements[body].isDynamic())
            members_.push_back(leaders_[body] = body);
    if (members_.empty())
        return;

    for (const std::size_t body : members_) {
        const Movement& own = movements[body];
        if (own.isNew || own.jump > 0 || own.isReshaped)
            driven_.push_back(body);
        for (const Movement::Partner& partner : own.partners)
            link(movements, body, partner.body);
    }
    followJoints(movements);
    followCommands(movements);

    for (const std::size_t body : members_)
        leaders_[body] = leaderOf(body);
    std::ranges::stable_sort(members_, {}, [&](std::size_t body) { return leaders_[body]; });
    for (std::size_t& body : driven_)
        body = body == noIndex ? noIndex : leaders_[body];
    std::ranges::sort(driven_);
    for (auto first = members_.begin(); first != members_.end();) {
        const std::size_t leader = leaders_[*first];
        const auto end =
            std::find_if(first, members_.end(), [&](std::size_t body) { return leaders_[body] != leader; });
        clusters_.push_back({{first, end}, std::ranges::binary_search(driven_, leader)});
        first = end;
    }
}

std::size_t Clusters::leaderOf(std::size_t body) {
    while (leaders_[body] != body)
        body = leaders_[body] = leaders_[leaders_[body]];
    return body;
}

void Clusters::link(const Movements& movements, std::size_t body, std::size_t other) {
    if (body == noIndex || other == noIndex || leaders_[body] == noIndex)
        return;
    if (leaders_[other] != noIndex) {
        const std::size_t one = leaderOf(body);
        const std::size_t another = leaderOf(other);
        leaders_[std::max(one, another)] = std::min(one, another);
    } else if (const Movement& partner = movements[other];
               partner.moves() || partner.type == BodyType::Character || partner.type == BodyType::None) {
        driven_.push_back(body);
    }
}

void Clusters::followJoints(const Movements& movements) {
    const WorldWalk& walk = movements.walk();
    for (std::size_t index = 0; index < walk.def().joints.size(); ++index) {
        const WorldJoint& joint = walk.def().joints[index];
        const auto broke = [&](const Event& event) { return event.type == EventType::JointBreak && event.a == index; };
        if (!walk.holds(index) && joint.life.end != walk.step() &&
            !(joint.life.contains(walk.step()) && std::ranges::any_of(walk.events(), broke)))
            continue;
        link(movements, joint.a, joint.b);
        link(movements, joint.b, joint.a);
        if (canGiveEnergy(joint))
            driven_.insert(driven_.end(), {joint.a, joint.b});
        if (const auto& gearing = joint.rules.gearing) {
            const WorldJoint& leader = walk.def().joints[gearing->leader];
            driven_.insert(driven_.end(), {leader.a, leader.b});
        }
    }
}

void Clusters::followCommands(const Movements& movements) {
    const WorldDef& def = movements.walk().def();
    const std::int64_t step = movements.walk().step();
    for (const PushDef& push : movements.pushes())
        driven_.push_back(push.body);
    for (const auto& [trigger, body] : movements.inFields())
        if (const FieldDef& field = def.bodies[trigger].field;
            field.gravity || field.wind.at(def.timeOf(step - 1)) != Vec3(0))
            driven_.push_back(body);
    bool changesGravity = def.gravity.at(def.timeOf(step)) != def.gravity.at(def.timeOf(step - 1));
    for (const ScriptCommand& given :
         movements.scripts() ? std::span(movements.scripts()->commands) : std::span<const ScriptCommand>()) {
        if (const auto* impulse = std::get_if<command::Impulse>(&given)) {
            driven_.push_back(impulse->body);
        } else if (const auto* velocity = std::get_if<command::Velocity>(&given)) {
            driven_.push_back(velocity->body);
        } else if (const auto* change = std::get_if<command::Alter>(&given)) {
            changesGravity = changesGravity || change->property == Property::Gravity;
            const Member& member = def.scripting->members[change->member];
            if (change->property == Property::Mass)
                driven_.push_back(member.body);
        }
    }
    if (changesGravity)
        driven_ = members_;
}

} // namespace orrery
