#include "engine/capture/compare/world_bodies.h"

#include "engine/footage/playing/casting.h"
#include "engine/playback/script_effects.h"

namespace orrery {

WorldBodies::WorldBodies(const PlayedWorld& world)
    : world_(world), numbersInCast_(world.bodies.size(), noIndex), def_(world.def) {
    if (!world.casting)
        return;
    cast_.emplace(world.casting->world);
    const captured::Body* first = world.casting->world->cast->bodies.data();
    std::ranges::transform(world.casting->findBodies(), numbersInCast_.begin(), [&](const captured::Body* body) {
        return body ? static_cast<std::size_t>(body - first) : noIndex;
    });
}

bool WorldBodies::hasReached(double time) const {
    const Recording& recording = world_.run->recording();
    return recording.colliders() && (cast_ || recording.lastStep() >= world_.def->firstStepFrom(time));
}

void WorldBodies::seek(double time) {
    const double step = world_.def->stepAt(time);
    time_ = time;
    step_ = static_cast<std::int64_t>(step);
    if (cast_)
        return cast_->seek(step);
    def_ = defAt(world_, time);
    frame_ = world_.run->recording().frameAt(step);
}

WorldBodies::Presence WorldBodies::presenceOf(std::size_t body) const {
    using enum Presence;
    if (const std::size_t number = numbersInCast_[body]; number != noIndex)
        return !cast_->exists(number) ? Absent : cast_->isLost(number) ? Lost : Present;
    return def_->typeAt(def_->bodies[body], step_) == BodyType::None ? Absent : Present;
}

BodyState WorldBodies::stateOf(std::size_t body) const {
    if (const std::size_t number = numbersInCast_[body]; number != noIndex)
        return cast_->stateOf(number);
    const BodyDef& def = def_->bodies[body];
    if (def.slot < frame_.size())
        if (const auto& state = frame_[def.slot])
            return *state;
    return {def_->place(def.transform, time_, frame_).pose};
}

} // namespace orrery
