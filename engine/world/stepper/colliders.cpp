#include "engine/world/reshaping.h"
#include "engine/world/stepper/stepper.h"

#include <utility>

/// The part of a Stepper that follows colliders as they change.
namespace orrery {

/// A collider that jumps has not moved there, so it must not fling what it meets.
void Stepper::reshapeBodies() {
    const double from = def_->timeOf(state_.step);
    const double to = def_->timeOf(state_.step + 1);
    const auto before = std::exchange(colliders_, collidersAt(*def_, colliders_, to));
    for (const std::size_t index : def_->reshaped) {
        const BodyDef& body = def_->bodies[index];
        const auto& collider = (*colliders_)[index];
        const BodyType type = state_.bodies[index].type;
        if (collider == (*before)[index] || !isInBackend(type))
            continue;
        if (type == BodyType::Static || colliderJumps(*def_, body, from, to))
            replaceBody(index, def_->typeAt(body, state_.step), stateOf(index));
        else
            world_->reshape(index, collider, body.massWith(*collider));
    }
    updateJoints();
}

} // namespace orrery
