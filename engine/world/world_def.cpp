#include "engine/world/world_def.h"

#include "engine/world/scripts/scripting.h"
#include "engine/world/step_clock.h"

#include <algorithm>
#include <ranges>

namespace orrery {

bool BodyDef::isEver(BodyType wanted) const {
    const auto isWanted = [&](const Key& key) { return valueAs<BodyType>(key.value) == wanted; };
    return type.curve ? std::ranges::any_of(*type.curve->keys, isWanted) : type.value == wanted;
}

double BodyDef::massWith(const Collider& cooked) const {
    constexpr double leastMass = 1e-6;
    const double fromDensity = motion.density * cooked.mass.volume;
    return fromDensity > 0 ? std::max(fromDensity, leastMass) : properties.mass;
}

std::size_t WorldDef::bytes() const {
    return std::span(transforms).size_bytes() + std::span(bodies).size_bytes() + std::span(joints).size_bytes() +
           (scripting ? std::span(scripting->members).size_bytes() : 0);
}

std::unique_ptr<World> WorldDef::buildWorld() const {
    return backend.create({1 / stepsPerSecond, solverIterations, gravity.at(0), layers, isFlat});
}

bool WorldDef::needsStepping() const {
    const auto isTrigger = [](const BodyDef& body) { return body.properties.trigger; };
    const auto moves = [](const BodyDef& body) { return body.properties.type == BodyType::Kinematic; };
    return slotCount > 0 || scripting || (std::ranges::any_of(bodies, isTrigger) && std::ranges::any_of(bodies, moves));
}

double WorldDef::stepAt(double time) const {
    const double step = clock ? clock->stepAt(time) : std::clamp(time * stepsPerSecond, 0.0, 1e18);
    return std::abs(step - std::round(step)) < 1e-6 ? std::round(step) : step;
}

std::int64_t WorldDef::firstStepFrom(double time) const {
    return static_cast<std::int64_t>(std::ceil(stepAt(time)));
}

double WorldDef::timeOf(std::int64_t step) const {
    return clock ? clock->timeOf(step) : static_cast<double>(step) / stepsPerSecond;
}

double WorldDef::rateAt(std::int64_t step) const {
    return clock ? 1 / clock->lengthOf(step) : stepsPerSecond;
}

std::int64_t WorldDef::checkpointInterval() const {
    constexpr std::int64_t fewestSteps = 30;
    return std::max(firstStepFrom(1), fewestSteps);
}

BodyType WorldDef::typeAt(const BodyDef& body, std::int64_t step) const {
    if (!body.life.contains(step))
        return BodyType::None;
    if (!body.type.curve)
        return body.properties.type;
    const BodyType type = body.type.at(timeOf(step));
    return type == BodyType::Static ? BodyType::Kinematic : type;
}

Mat3 WorldDef::rootStretchAt(double time) const {
    if (aboveRoot.empty())
        return rootStretch;
    Placement placement;
    for (const TransformDef& transform : aboveRoot)
        placement = placement.child(transform.at(time));
    return placement.stretch;
}

Placement WorldDef::place(std::size_t transform, double time, const Frame& frame) const {
    std::vector<const TransformDef*> upwards;
    for (; transform != noIndex; transform = transforms[transform].parent)
        upwards.push_back(&transforms[transform]);

    Placement placement{.stretch = rootStretchAt(time)};
    for (const TransformDef* step : upwards | std::views::reverse) {
        placement = placement.child(step->at(time));
        if (step->shift)
            placement.pose = placement.pose * *step->shift;
        if (step->slot < frame.size())
            if (const auto& state = frame[step->slot])
                placement.pose = state->pose;
    }
    return placement;
}

JointDef WorldDef::jointAt(const WorldJoint& joint, const Frame& frame, const Colliders& colliders) const {
    const double time = timeOf(joint.life.first);
    const Pose anchor = place(joint.transform, time, frame).pose;
    const Placement a = place(bodies[joint.a].transform, time, frame);
    const Pose b = joint.b == noIndex ? Pose() : place(bodies[joint.b].transform, time, frame).pose;
    JointDef def{joint.a, joint.b, a.pose.inverse() * anchor * joint.start, b.inverse() * anchor, joint.rules};
    if (joint.controls.driven == AboutZ)
        def.near[AboutZ] = glm::radians(joint.controls.start);

    if (joint.attachment)
        def.inA.position = a.stretch * *joint.attachment;
    if (JointAxis& reach = def.rules.axes[AlongZ]; joint.takesLength) {
        const double length = distance(a.pose.apply(def.inA.position), anchor.position);
        reach.spring.rest = reach.limits.max = length;
        reach.limits.min = reach.isLocked() ? length : std::min(reach.limits.min, length);
    }
    if (joint.sprungShare > 0) {
        const std::size_t carried = joint.b != noIndex && bodies[joint.b].isEver(BodyType::Dynamic) ? joint.b : joint.a;
        const BodyDef& body = bodies[carried];
        const double mass = colliders.empty() ? body.properties.mass : body.massWith(*colliders[carried]);
        const double sprung = carried == joint.a ? mass : mass * joint.sprungShare;
        def.rules.axes[AlongY].spring.stiffness *= sprung;
        def.rules.axes[AlongY].spring.damping *= sprung;
    }
    return def;
}

} // namespace orrery
