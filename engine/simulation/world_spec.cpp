#include "engine/simulation/world_spec.h"

#include "engine/timeline/evaluate.h"

#include <ranges>

namespace orrery {

std::unique_ptr<World> WorldSpec::buildWorld() const {
    return backend.create({1 / stepsPerSecond, solverIterations, gravityAt(0), layers, isFlat});
}

bool WorldSpec::needsStepping() const {
    const auto isTrigger = [](const BodySpec& body) { return body.properties.trigger; };
    const auto moves = [](const BodySpec& body) { return body.properties.type == BodyType::Kinematic; };
    return slotCount > 0 || scripting || (std::ranges::any_of(bodies, isTrigger) && std::ranges::any_of(bodies, moves));
}

double WorldSpec::stepAt(double time) const {
    const double step = std::clamp(time * stepsPerSecond, 0.0, 1e18);
    return std::abs(step - std::round(step)) < 1e-6 ? std::round(step) : step;
}

std::int64_t WorldSpec::firstStepFrom(double time) const {
    return static_cast<std::int64_t>(std::ceil(stepAt(time)));
}

std::int64_t WorldSpec::checkpointInterval() const {
    constexpr std::int64_t fewestSteps = 30;
    return std::max(firstStepFrom(1), fewestSteps);
}

Vec3 WorldSpec::gravityAt(double time) const {
    return gravityTrack ? std::get<Vec3>(evaluate(*gravityTrack, time)) : gravity;
}

BodyType WorldSpec::typeAt(const BodySpec& body, std::int64_t step) const {
    if (!body.life.contains(step))
        return BodyType::None;
    const Track* keys = nodeOf(body).track(attr::bodyType);
    if (!keys)
        return body.properties.type;
    const auto type = valueAs<BodyType>(evaluate(*keys, timeOf(step)));
    return type == BodyType::Static ? BodyType::Kinematic : type;
}

double WorldSpec::massOf(const BodySpec& body, const Collider& collider) const {
    const double fromDensity = nodeOf(body).get(attr::bodyDensity) * collider.mass.volume;
    return fromDensity > 0 ? std::max(fromDensity, attr::bodyMass.range.min) : body.properties.mass;
}

Placement WorldSpec::place(std::size_t link, double time, const Frame& frame) const {
    std::vector<const Link*> upwards;
    for (; link != noIndex; link = links[link].parent)
        upwards.push_back(&links[link]);
    Placement placement{.stretch = rootStretch};
    for (const Link* step : upwards | std::views::reverse) {
        placement = placement.child(transformAt(*step->node, time));
        if (step->slot < frame.size())
            if (const auto& state = frame[step->slot])
                placement.pose = state->pose;
    }
    return placement;
}

JointProperties WorldSpec::propertiesOf(const JointSpec& joint, const Frame& frame) const {
    const Node& node = nodeOf(joint);
    const auto poseOf = [&](std::size_t link) { return place(link, timeOf(joint.life.first), frame).pose; };
    const Pose anchor = poseOf(joint.link);
    JointProperties properties{.type = node.get(attr::jointType),
                               .a = joint.a,
                               .b = joint.b,
                               .inA = poseOf(bodies[joint.a].link).inverse() * anchor,
                               .inB = joint.b == noIndex ? anchor : poseOf(bodies[joint.b].link).inverse() * anchor,
                               .collides = node.get(attr::jointCollides)};
    if (properties.type == JointType::Fixed || properties.type == JointType::Point)
        return properties;

    const bool turns = properties.type == JointType::Hinge;
    properties.limited = node.get(attr::jointLimited);
    properties.lower = turns ? glm::radians(node.get(attr::jointMinAngle)) : node.get(attr::jointMinTravel);
    properties.upper = turns ? glm::radians(node.get(attr::jointMaxAngle)) : node.get(attr::jointMaxTravel);
    if (properties.type == JointType::Spring) {
        properties.stiffness = node.get(attr::jointStiffness);
        properties.damping = node.get(attr::jointDamping);
    } else if (node.get(attr::jointMotor)) {
        properties.motorStrength = node.get(turns ? attr::jointMotorTorque : attr::jointMotorForce);
    }
    return properties;
}

} // namespace orrery
