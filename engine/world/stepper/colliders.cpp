#include "engine/world/reshaping.h"
#include "engine/world/stepper/stepper.h"

#include <utility>

/// The part of a Stepper that follows colliders as they change.
namespace orrery {

/// A collider that jumps has not moved there, so it must not fling what it meets.
void Stepper::reshapeBodies() {
    const double from = def_->timeOf(state_.step);
    const double to = def_->timeOf(state_.step + 1);
    movedFrom_ = std::exchange(colliders_, collidersAt(*def_, colliders_, to));
    std::vector<std::size_t> jumped;
    for (const std::size_t index : def_->reshaped) {
        const BodyDef& body = def_->bodies[index];
        const auto& collider = (*colliders_)[index];
        const BodyType type = state_.bodies[index].type;
        if (collider == (*movedFrom_)[index] || type == BodyType::None)
            continue;
        if (type == BodyType::Character) {
            state_.characters.at(index).standIn.leave(*world_, index); // It comes back with the new collider.
        } else if (type == BodyType::Static || colliderJumps(*def_, body, from, to)) {
            replaceBody(index, def_->typeAt(body, state_.step), stateOf(index));
            jumped.push_back(index);
        } else {
            world_->reshape(index, collider, body.massWith(*collider));
        }
    }
    if (jumped.empty())
        return;
    Colliders landed = *movedFrom_;
    for (const std::size_t index : jumped)
        landed[index] = (*colliders_)[index];
    movedFrom_ = std::make_shared<const Colliders>(std::move(landed));
    updateJoints();
}

} // namespace orrery
