#include "engine/plan/body_parts.h"

#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/terrain.h"

#include <unordered_map>

namespace orrery {

std::size_t coveringBody(const Occurrences& occurrences, std::size_t occurrence) {
    std::size_t body = occurrence;
    while (body != noIndex && !endsParts(*occurrences[body].node))
        body = occurrences[body].parent;
    if (body == noIndex)
        return noIndex;
    const Node& node = *occurrences[body].node;
    return node.hasBody() || (node.type == NodeType::Terrain && body == occurrence) ? body : noIndex;
}

ColliderRecipe colliderRecipe(const Timeline& timeline, std::size_t body, double time) {
    Poser poser(timeline);
    return colliderRecipe(poser, body, time);
}

ColliderRecipe colliderRecipe(Poser& poser, std::size_t body, double time) {
    const Timeline& timeline = poser.timeline();
    const Occurrences& occurrences = timeline.occurrences();
    const Node& node = *occurrences[body].node;
    ColliderRecipe recipe{.type = node.get(attr::colliderType),
                          .dynamic = node.isSimulated(),
                          .size = node.get(attr::colliderSize),
                          .offset = node.get(attr::colliderOffset),
                          .rotation = node.get(attr::colliderRotation),
                          .massOffset = node.get(attr::bodyMassOffset)};
    if (recipe.type == ColliderType::Hulls)
        recipe.mostHulls = static_cast<std::size_t>(node.get(attr::colliderHulls));
    if (node.type == NodeType::Terrain) {
        recipe.voxels = timeline.voxelsOf(body);
        recipe.voxelSize = node.get(attr::terrainVoxelSize);
        return recipe;
    }
    const auto addSource = [&](std::size_t occurrence, const Placement& placement) {
        const auto surfaces = timeline.surfacesBelow(occurrence);
        if (!surfaces.empty() && surfaces.front().occurrence == occurrence)
            recipe.sources.push_back({poser.shapeAt(surfaces.front(), time), placement});
    };
    addSource(body, {});

    std::unordered_map<std::size_t, Placement> existing{{body, {}}};
    forEachPart(occurrences, body, [&](std::size_t part) {
        const Node& partNode = *occurrences[part].node;
        const auto parent = existing.find(occurrences[part].parent);
        if (parent != existing.end() && existsAt(partNode, time))
            addSource(part, existing.emplace(part, parent->second.child(transformAt(partNode, time))).first->second);
    });
    return recipe;
}

} // namespace orrery
