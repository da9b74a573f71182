#include "engine/physics/joint_geometry.h"
#include "engine/world/stepper/stepper.h"

#include <utility>

/// The part of a Stepper that looks after joints.
namespace orrery {

void Stepper::updateJoints() {
    const auto isThere = [&](std::size_t body) { return body == noIndex || isInBackend(state_.bodies[body].type); };
    for (std::size_t index = 0; index < def_->joints.size(); ++index) {
        const WorldJoint& planned = def_->joints[index];
        StepperState::Joint& joint = state_.joints[index];
        const bool starts = state_.step == planned.life.first && !joint.holding;
        if (!planned.life.contains(state_.step)) {
            detachJoint(index);
            joint.holding.reset();
            state_.jointStates[index] = {};
        } else if (starts) {
            joint.holding = def_->jointAt(planned, state_.frame, *colliders_);
        }
        const bool canAct = isThere(planned.a) && isThere(planned.b) &&
                            (isA(planned.a, BodyType::Dynamic) || isA(planned.b, BodyType::Dynamic));
        if (joint.holding && canAct && !std::exchange(joint.isInBackend, true))
            world_->addJoint(index, *joint.holding);
        if (starts)
            readJoint(index);
    }
}

void Stepper::detachJoint(std::size_t index) {
    if (std::exchange(state_.joints[index].isInBackend, false))
        world_->removeJoint(index);
}

void Stepper::commandJoints() {
    const double from = def_->timeOf(state_.step);
    const double to = def_->timeOf(state_.step + 1);
    for (std::size_t index = 0; index < state_.joints.size(); ++index)
        if (state_.joints[index].isInBackend)
            world_->command(index, def_->joints[index].controls.commandsFor(from, to));
}

void Stepper::readJoint(std::size_t index) {
    auto& [holding, isInBackend] = state_.joints[index];
    JointState& state = state_.jointStates[index];
    if (!holding) {
        state = {};
        return;
    }
    if (isInBackend) {
        state = world_->stateOfJoint(index);
    } else { // Keys or scripts move both its bodies.
        const Pose b = holding->b == noIndex ? Pose() : state_.bodies[holding->b].pose;
        const Coordinates now = JointGeometry(holding->rules, state_.bodies[holding->a].pose * holding->inA,
                                              b * holding->inB, holding->near)
                                    .coordinates;
        JointState moved{.coordinates = now, .error = static_cast<float>(errorOf(holding->rules, now)), .holds = true};
        for (std::size_t axis = 0; axis < now.size() && state.holds; ++axis)
            moved.speeds[axis] = static_cast<float>((now[axis] - state.coordinates[axis]) * def_->stepsPerSecond);
        state = moved;
    }
    holding->near = state.coordinates;
}

/// One that breaks keeps its state for this step, so that what broke it can be seen.
void Stepper::readJoints() {
    for (std::size_t index = 0; index < state_.joints.size(); ++index) {
        readJoint(index);
        auto& holding = state_.joints[index].holding;
        const WorldJoint& planned = def_->joints[index];
        const double force = length(Vec3(state_.jointStates[index].force));
        const double torque = length(Vec3(state_.jointStates[index].torque));
        if (!holding || !(force > planned.breakForce || torque > planned.breakTorque))
            continue;
        const Vec3 anchor = state_.bodies[holding->a].pose.apply(holding->inA.position);
        events_.push_back({state_.step, EventType::JointBreak, index, holding->a, anchor, force, torque});
        detachJoint(index);
        holding.reset();
    }
}

} // namespace orrery
