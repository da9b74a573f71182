#include "engine/simulation/run.h"

namespace orrery {
namespace {

bool isFinite(const BodyState& state) {
    return orrery::isFinite(state.pose.position) && std::isfinite(length(state.pose.rotation)) &&
           orrery::isFinite(state.velocity) && orrery::isFinite(state.angularVelocity);
}

} // namespace

Run::Run(std::shared_ptr<const WorldSpec> spec, std::shared_ptr<Recording> recording)
    : spec_(std::move(spec)), recording_(std::move(recording)) {}

void Run::want(std::int64_t step) {
    std::int64_t before = wanted_;
    while (before < step && !wanted_.compare_exchange_weak(before, step)) {
    }
}

void Run::advance() {
    try {
        if (step_ < 0)
            start();
        else if (world_)
            step();
    } catch (const std::exception& error) {
        world_.reset();
        recording_->stop({fmt::format("the backend failed ({})", error.what())});
    }
}

void Run::start() {
    step_ = 0;
    Colliders colliders;
    for (const BodySpec& body : spec_->bodies) {
        colliders.push_back(cook(body.collider));
        hasCarriedBodies_ |= body.properties.carrier != noIndex;
    }
    recording_->begin(std::move(colliders), spec_->slotCount > 0);
    if (spec_->slotCount == 0)
        return;
    world_ = spec_->buildWorld();
    frame_.resize(spec_->slotCount);
    present_.resize(spec_->bodies.size());
    spawnAndDespawn();
}

void Run::step() {
    const Frame carriers = hasCarriedBodies_ ? predictedFrame() : Frame();
    world_->setGravity(spec_->gravityAt(spec_->timeOf(step_)));
    ++step_;
    for (std::size_t index = 0; index < present_.size(); ++index)
        if (const BodySpec& body = spec_->bodies[index]; present_[index] && body.properties.type == BodyType::Kinematic)
            world_->moveKinematic(index, spec_->place(body.link, spec_->timeOf(step_), carriers).pose);
    world_->step();

    for (std::size_t index = 0; index < present_.size(); ++index) {
        const std::size_t slot = spec_->bodies[index].slot;
        if (!present_[index] || slot == noIndex)
            continue;
        if (!isFinite(frame_[slot].emplace(world_->stateOf(index)))) {
            world_.reset();
            return recording_->stop({"its motion is no longer finite", index});
        }
    }
    spawnAndDespawn();
}

/// A body is recorded at the step that removes it, so that its last moments can be interpolated.
void Run::spawnAndDespawn() {
    for (std::size_t index = 0; index < present_.size(); ++index)
        if (!present_[index] && exists(spec_->bodies[index]))
            spawn(index);
    recording_->append(step_, frame_);
    for (std::size_t index = 0; index < present_.size(); ++index) {
        const BodySpec& body = spec_->bodies[index];
        if (!present_[index] || body.despawn == infinity || exists(body))
            continue;
        world_->removeBody(index);
        present_[index] = false;
        if (body.slot != noIndex)
            frame_[body.slot].reset();
    }
}

void Run::spawn(std::size_t index) {
    const BodySpec& body = spec_->bodies[index];
    BodyState state{spec_->place(body.link, spec_->timeOf(step_), frame_).pose};
    if (body.slot != noIndex) {
        const Node& node = *spec_->links[body.link].node;
        state.velocity = node.get(attr::bodyVelocity);
        state.angularVelocity = radians(node.get(attr::bodyAngularVelocity));
        frame_[body.slot] = state;
    }
    world_->addBody(index, body.properties, (*recording_->colliders())[index], state);
    present_[index] = true;
}

/// Where the dynamic bodies will be after this step if nothing acts on them, for the bodies that they carry.
Frame Run::predictedFrame() const {
    Frame predicted = frame_;
    const auto colliders = recording_->colliders();
    for (std::size_t index = 0; index < present_.size(); ++index)
        if (const std::size_t slot = spec_->bodies[index].slot; slot != noIndex)
            if (auto& state = predicted[slot])
                state->pose = state->poseAfter(1 / spec_->stepsPerSecond, (*colliders)[index]->mass.centre);
    return predicted;
}

bool Run::exists(const BodySpec& body) const {
    return step_ >= spec_->firstStepFrom(body.spawn) && step_ < spec_->firstStepFrom(body.despawn);
}

} // namespace orrery
