#include "engine/io/importer/gltf/physics/physics.h"

#include "engine/io/importer/gltf/physics/assembly.h"
#include "engine/scene/attributes/settings.h"

namespace orrery::gltf {

CollisionSources addPhysics(const PhysicsDescription& description, const PlacedModel& file, ModelDraft& draft) {
    if (description.nodes.empty() && !description.gravity && !description.isOwn)
        return {};
    if (description.isOwn)
        restoreNodes(description, file, draft);
    Assembly assembly{description, file, draft, DraftTree(draft.builder(), draft.top())};
    for (const auto& [index, terms] : description.nodes)
        if (const NodeId id = assembly.idOf(index); id != noNode)
            assembly.indices.emplace(id, index);
    if (description.gravity)
        draft.builder().settings().set(attr::gravity, assembly.tidied(*description.gravity));

    addBodies(assembly);
    for (const auto& [id, index] : assembly.indices) {
        const NodeTerms& terms = assembly.termsOf(id);
        if (terms.motion)
            addMotion(assembly, id, *terms.motion);
        if (assembly.edit(id).type != NodeType::Joint)
            applyExtras(assembly, id, terms.extras);
    }
    addJoints(assembly);
    if (description.isOwn)
        finishRestoring(assembly);
    return std::move(assembly.used);
}

} // namespace orrery::gltf
