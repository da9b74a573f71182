#include "engine/playback/queries/target.h"

#include "engine/scene/attributes/body.h"

namespace orrery {

QueryTarget targetOf(const Moment& moment, std::size_t occurrence) {
    const Node& node = moment.tableau.nodeAt(occurrence);
    const BodyType type = valueAt(node, attr::bodyType, moment.tableau.time.value_or(0));
    return {{moment.colliderOf(occurrence), moment.tableau.placements[occurrence].pose},
            roleOf(type, node.get(attr::colliderTrigger), node.type == NodeType::Terrain),
            static_cast<int>(node.get(attr::colliderLayer))};
}

} // namespace orrery
