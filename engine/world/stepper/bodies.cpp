#include "engine/core/turns.h"
#include "engine/world/stepper/stepper.h"

/// The part of a Stepper that brings bodies into the backend, and takes them out.
namespace orrery {
namespace {

Vec3 unlocked(Vec3 vector, Axes locked) {
    for (int axis = 0; axis < 3; ++axis)
        vector[axis] = includes(locked, axis) ? 0 : vector[axis];
    return vector;
}

} // namespace

void Stepper::updateType(std::size_t index) {
    if (const BodyType type = def_->typeAt(def_->bodies[index], state_.step); !isA(index, type))
        replaceBody(index, type, startOf(index, type));
}

void Stepper::replaceBody(std::size_t index, BodyType type, const BodyState& start) {
    if (isInBackend(state_.bodies[index].type)) {
        for (std::size_t joint = 0; joint < def_->joints.size(); ++joint)
            if (def_->joints[joint].a == index || def_->joints[joint].b == index)
                detachJoint(joint);
        world_->removeBody(index);
    }
    if (isA(index, BodyType::Character))
        state_.characters.at(index).standIn.leave(*world_, index);
    if (type == BodyType::Character)
        state_.characters[index].keyed =
            def_->transforms[def_->bodies[index].transform].rotation.at(def_->timeOf(state_.step));
    else
        state_.characters.erase(index);
    if (isSimulated(state_.bodies[index].type))
        state_.jumps.noticePlacing(index);
    state_.before[index] = state_.bodies[index] = {type, start.pose};
    index_.update(arrangement(), state_.before, index);
    if (isSimulated(type))
        state_.frame[def_->bodies[index].slot] = start;
    addToBackend(index, start);
}

void Stepper::addToBackend(std::size_t index, const BodyState& start) {
    const BodyDef& body = def_->bodies[index];
    const BodyType type = state_.bodies[index].type;
    if (!isInBackend(type))
        return;
    BodyProperties properties = body.properties;
    properties.type = type;
    properties.mass = body.massWith(*(*colliders_)[index]);
    properties.carrier = type == BodyType::Dynamic ? noIndex : properties.carrier;
    world_->addBody(index, properties, (*colliders_)[index], type == BodyType::Dynamic ? start : BodyState{start.pose});
}

BodyState Stepper::startOf(std::size_t index, BodyType type) const {
    const BodyDef& body = def_->bodies[index];
    const Presence& was = state_.bodies[index];
    const double time = def_->timeOf(state_.step);
    if (type == BodyType::None || was.type == BodyType::Static)
        return {was.pose};
    if (isSimulated(was.type) && !isSimulated(type)) {
        Frame others = state_.frame;
        others[body.slot].reset();
        return {def_->place(body.transform, time, others).pose};
    }
    BodyState start{was.type == BodyType::None ? def_->place(body.transform, time, state_.frame).pose : was.pose};
    if (type != BodyType::Dynamic)
        return start;

    if (was.type == BodyType::None) {
        start.sleeping = body.motion.startsAsleep;
        start.velocity = start.sleeping ? Vec3(0) : body.motion.velocity.at(time);
        start.angularVelocity = start.sleeping ? Vec3(0) : body.motion.spin;
    } else if (was.type == BodyType::Character) {
        start.velocity = state_.frame[body.slot].value_or(start).velocity;
    } else {
        start = drivenState(index);
    }
    start.velocity = unlocked(start.velocity, body.properties.lockedPosition);
    start.angularVelocity = unlocked(start.angularVelocity, body.properties.lockedRotation);
    return start;
}

/// Of a body that physics does not move: its velocities are those of its last step.
BodyState Stepper::drivenState(std::size_t index) const {
    const Vec3& centre = (*colliders_)[index]->mass.centre;
    const Pose& from = state_.before[index].pose;
    const Pose& to = state_.bodies[index].pose;
    return {to, (to.apply(centre) - from.apply(centre)) * def_->stepsPerSecond,
            turnBetween(from.rotation, to.rotation) * def_->stepsPerSecond};
}

} // namespace orrery
