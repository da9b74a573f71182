#include "engine/world/stepper/body_index.h"

#include <utility>

namespace orrery {
namespace {

Bounds roomOf(const Arrangement& world, std::size_t body, const Pose& before) {
    const auto& [type, pose] = world.bodies[body];
    const Collider* collider = world.colliders[body].get();
    if (type == BodyType::None || collider->parts.empty())
        return {};
    Bounds bounds = PosedCollider{collider, pose}.bounds();
    if (before != pose)
        bounds.add(PosedCollider{collider, before}.bounds());
    // For rounding, and for a backend whose own form of a collider is a little larger.
    const Vec3 margin = 0.01 + 0.01 * bounds.size() + 1e-9 * abs(pose.position);
    const Vec3 depth(0, 0, world.def.isFlat ? infinity : 0);
    return {bounds.min - margin - depth, bounds.max + margin + depth};
}

} // namespace

void BodyIndex::update(const Arrangement& world, std::span<const Presence> before, std::size_t body) {
    if (isCurrent_ && tree_)
        tree_->set(body, roomOf(world, body, before[body].pose));
}

std::vector<std::size_t> BodyIndex::find(const Arrangement& world, std::span<const Presence> before,
                                         const BoundsTest& mayMatter) {
    BoundsTree& tree = tree_ ? *tree_ : tree_.emplace(world.bodies.size());
    if (!std::exchange(isCurrent_, true))
        for (std::size_t body = 0; body < world.bodies.size(); ++body)
            update(world, before, body);
    return tree.find(mayMatter);
}

} // namespace orrery
