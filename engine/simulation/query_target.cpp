#include "engine/simulation/query_target.h"

namespace orrery {
namespace {

QueryTarget::Role roleOf(const Node& node, BodyType type) {
    using enum QueryTarget::Role;
    if (node.get(attr::colliderTrigger))
        return Trigger;
    if (node.type == NodeType::Terrain)
        return Terrain;
    return type == BodyType::Character ? Character : Solid;
}

} // namespace

QueryTarget targetOf(const PosedCollider& shape, const Node& node, BodyType type) {
    return {shape, roleOf(node, type), static_cast<int>(node.get(attr::colliderLayer))};
}

QueryTarget targetOf(const Moment& moment, std::size_t occurrence) {
    const Node& node = moment.snapshot.nodeAt(occurrence);
    return targetOf({moment.colliderOf(occurrence), moment.snapshot.placements[occurrence].pose}, node,
                    valueAt(node, attr::bodyType, moment.snapshot.time.value_or(0)));
}

} // namespace orrery
