#include "engine/world/stepper/stepper.h"

#include "engine/world/reshaping.h"
#include "engine/world/stepper/crossings.h"
#include "engine/world/stepper/fields.h"

#include <algorithm>
#include <utility>

namespace orrery {
namespace {

constexpr double speedOfLight = 299'792'458;

bool hasBlownUp(const BodyState& state) {
    return !(isFinite(state.pose.position) && std::isfinite(dot(state.pose.rotation, state.pose.rotation)) &&
             dot(state.velocity, state.velocity) < speedOfLight * speedOfLight && isFinite(state.angularVelocity));
}

} // namespace

std::size_t StepperState::bytes() const {
    return std::span(frame).size_bytes() + 2 * std::span(bodies).size_bytes() + std::span(joints).size_bytes() +
           std::span(jointStates).size_bytes() + std::span(touching).size_bytes() +
           2 * characters.size() * sizeof(CharacterState) + (saved ? saved->bytes() : 0);
}

Stepper::Stepper(std::shared_ptr<const WorldDef> def, std::shared_ptr<const Colliders> colliders)
    : Stepper(std::move(def), std::move(colliders), {}) {
    world_ = def_->buildWorld();
    finishStep();
}

Stepper::Stepper(std::shared_ptr<const WorldDef> def, std::shared_ptr<const Colliders> colliders,
                 StepperState checkpoint)
    : def_(std::move(def)), colliders_(std::move(colliders)), state_(std::move(checkpoint)) {
    state_.frame.resize(def_->slotCount);
    state_.bodies.resize(def_->bodies.size());
    state_.before.resize(def_->bodies.size());
    state_.joints.resize(def_->joints.size());
    state_.jointStates.resize(def_->joints.size());
    if (def_->scripting)
        adoptAlterations();
    colliders_ = collidersAt(*def_, colliders_, def_->timeOf(state_.step));
}

std::vector<std::size_t> Stepper::bodiesMeeting(const Bounds& bounds) {
    return bodiesIn([&](const Bounds& other) { return bounds.meets(other); });
}

void Stepper::restoreWorld() {
    if (!world_)
        world_ = std::exchange(state_.saved, nullptr)->restore();
}

std::optional<WorldFault> Stepper::step() {
    restoreWorld();
    if (def_->scripting)
        updateJoints(); // Those that a command has taken out of the backend.
    if (!def_->reshaped.empty())
        reshapeBodies();
    events_.clear();
    for (std::size_t index = 0; index < def_->bodies.size(); ++index)
        if (!isSimulated(state_.bodies[index].type) && def_->bodies[index].slot != noIndex)
            state_.frame[def_->bodies[index].slot].reset();

    state_.before = state_.bodies;
    world_->setGravity(def_->gravity.at(def_->timeOf(state_.step)));
    applyFields();
    applyPushes();
    commandJoints();
    ++state_.step;
    moveKinematicBodies();
    if (!state_.characters.empty())
        crowd().prepare();
    noteVelocities();
    world_->step();
    index_.forget();

    if (auto fault = world_->fault())
        return fault;
    if (const auto culprit = readBodies())
        return WorldFault{*culprit, "its motion has blown up and is no longer finite"};
    contacts_.clear();
    world_->listContacts(contacts_);
    if (!state_.characters.empty())
        crowd().walk(contacts_);
    sumContactForces();
    readJoints();
    finishStep();
    if (state_.step % def_->checkpointInterval() == 0)
        state_.saved = std::exchange(world_, nullptr)->save();
    return std::nullopt;
}

void Stepper::applyFields() {
    std::map<std::size_t, Vec3> ownGravity;
    for (const auto& [trigger, body] : state_.inside) {
        if (const auto gravity = gravityIn(arrangement(), trigger))
            ownGravity[body] = *gravity;
        if (!isA(body, BodyType::Dynamic))
            continue;
        const Vec3 impulse = windImpulse(arrangement(), trigger, body, world_->stateOf(body).velocity);
        if (impulse != Vec3(0))
            world_->applyImpulse(body, impulse, Vec3(0));
    }
    for (const auto& [body, gravity] : state_.ownGravity)
        if (!ownGravity.contains(body) && isA(body, BodyType::Dynamic))
            world_->setOwnGravity(body, std::nullopt);
    for (const auto& [body, gravity] : ownGravity)
        if (isA(body, BodyType::Dynamic))
            world_->setOwnGravity(body, gravity);
    state_.ownGravity = std::move(ownGravity);
}

void Stepper::applyPushes() {
    for (const PushDef& push : std::ranges::equal_range(def_->pushes, state_.step, {}, &PushDef::step)) {
        if (!isA(push.body, BodyType::Dynamic))
            continue;
        const Vec3 point = def_->place(push.transform, def_->timeOf(state_.step), state_.frame).pose.position;
        const Vec3 centre = state_.bodies[push.body].pose.apply((*colliders_)[push.body]->mass.centre);
        world_->applyImpulse(push.body, push.impulse, cross(point - centre, push.impulse));
    }
}

/// One that a simulated body carries goes where that body will be if nothing acts on it.
void Stepper::moveKinematicBodies() {
    Frame predicted;
    for (std::size_t index = 0; index < def_->bodies.size(); ++index) {
        const BodyDef& body = def_->bodies[index];
        if (!isA(index, BodyType::Kinematic))
            continue;
        for (std::size_t carrier = body.properties.carrier; carrier != noIndex;
             carrier = def_->bodies[carrier].properties.carrier) {
            predicted.resize(def_->slotCount);
            const std::size_t slot = def_->bodies[carrier].slot;
            const Vec3 pivot = isA(carrier, BodyType::Character) ? Vec3(0) : (*colliders_)[carrier]->mass.centre;
            if (const auto& state = state_.frame[slot])
                predicted[slot] = {state->poseAfter(1 / def_->stepsPerSecond, pivot)};
        }
        state_.bodies[index].pose = def_->place(body.transform, def_->timeOf(state_.step), predicted).pose;
        if (const auto landing = state_.jumps.landingOf(arrangement(), index, state_.before[index].pose, state_.frame))
            world_->place(index, state_.before[index].pose = *landing);
        world_->moveKinematic(index, state_.bodies[index].pose);
    }
    state_.jumps.finishStep();
}

Crowd Stepper::crowd() {
    return {{*def_, *colliders_, movedFrom_ ? *movedFrom_ : *colliders_, state_.step, state_.frame, state_.bodies,
             state_.before, state_.ownGravity, index_, state_.jumps, *world_},
            state_.characters};
}

void Stepper::noteVelocities() {
    const bool hasTriggers =
        std::ranges::any_of(def_->bodies, [](const BodyDef& body) { return body.properties.trigger; });
    velocities_.resize(hasTriggers ? def_->bodies.size() : 0);
    for (std::size_t index = 0; index < velocities_.size(); ++index)
        if (isA(index, BodyType::Dynamic))
            velocities_[index] = world_->stateOf(index).velocity;
}

std::optional<std::size_t> Stepper::readBodies() {
    // The step has pushed the defs out of the cache, and only in a loop this short do the waits for them overlap.
    std::vector<std::size_t> slots(def_->bodies.size());
    std::ranges::transform(def_->bodies, slots.begin(), &BodyDef::slot);
    for (std::size_t index = 0; index < def_->bodies.size(); ++index) {
        if (!isA(index, BodyType::Dynamic))
            continue;
        const BodyState& state = state_.frame[slots[index]].emplace(world_->stateOf(index));
        state_.bodies[index].pose = state.pose;
        if (hasBlownUp(state))
            return index;
    }
    return std::nullopt;
}

void Stepper::sumContactForces() {
    std::vector<double> impulses(def_->bodies.size());
    for (const Contact& contact : contacts_) {
        impulses[contact.a] += contact.impulse;
        impulses[contact.b] += contact.impulse;
    }
    for (std::size_t index = 0; index < impulses.size(); ++index)
        if (isSimulated(state_.bodies[index].type))
            if (auto& state = state_.frame[def_->bodies[index].slot])
                state->contactForce = static_cast<float>(impulses[index] * def_->stepsPerSecond);
}

void Stepper::finishStep() {
    const BodySearch search = std::bind_front(&Stepper::bodiesMeeting, this);
    std::vector<TriggerCrossing> crossings;
    if (!velocities_.empty())
        crossings = findTriggerCrossings(arrangement(), {state_.before, velocities_, state_.frame, contacts_}, search,
                                         state_.inside);
    for (std::size_t index = 0; index < def_->bodies.size(); ++index)
        updateType(index);
    updateJoints();
    followContacts(arrangement(), contacts_, state_.touching, events_);
    followTriggers(arrangement(), search, crossings, state_.inside, events_);
}

} // namespace orrery
