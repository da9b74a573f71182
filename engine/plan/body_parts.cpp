#include "engine/plan/body_parts.h"

#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/terrain.h"
#include "engine/scene/hierarchy/recorded.h"

#include <unordered_map>

namespace orrery {
namespace {

bool isAddedToRecordedBody(const Occurrences& occurrences, std::size_t occurrence) {
    const std::size_t root = occurrences[occurrence].physicsRoot;
    const auto kindOf = [&](std::size_t index) { return recordedAs(occurrences.scene(), occurrences[index].node->id); };
    if (root == noIndex || kindOf(root) != Recorded::World || kindOf(occurrence) == Recorded::Part)
        return false;
    const std::size_t body = coveringBody(occurrences, occurrence);
    return body != noIndex && kindOf(body) == Recorded::Part;
}

} // namespace

const Surface* collidingShapeOf(const Timeline& timeline, std::size_t occurrence) {
    const auto surfaces = timeline.surfacesBelow(occurrence);
    const bool collides = timeline.occurrences()[occurrence].node->get(attr::shapeCollision) != ShapeCollision::None &&
                          !isAddedToRecordedBody(timeline.occurrences(), occurrence);
    return collides && !surfaces.empty() && surfaces.front().occurrence == occurrence ? &surfaces.front() : nullptr;
}

bool collidesAsHull(const Node& node) {
    const ShapeType shape = node.get(attr::shapeType);
    return node.get(attr::shapeCollision) == ShapeCollision::Hull &&
           (shape == ShapeType::Mesh || shape == ShapeType::Torus);
}

std::optional<Mat3> statedInertiaOf(const Node& body) {
    const Numbers& given = body.get(attr::bodyInertia);
    if (given.empty())
        return std::nullopt;
    return Mat3(given[0], given[3], given[4], given[3], given[1], given[5], given[4], given[5], given[2]);
}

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
                          .massOffset = node.get(attr::bodyMassOffset),
                          .isMassOffsetAbsolute = node.get(attr::bodyMassOrigin) == MassOrigin::Node};
    if (const auto inertia = statedInertiaOf(node)) {
        recipe.isInertiaOfDensity = node.get(attr::bodyDensity) > 0;
        recipe.inertia = *inertia / node.get(recipe.isInertiaOfDensity ? attr::bodyDensity : attr::bodyMass);
    }
    if (recipe.type == ColliderType::Hulls)
        recipe.mostHulls = static_cast<std::size_t>(node.get(attr::colliderHulls));
    if (node.type == NodeType::Terrain) {
        recipe.voxels = timeline.voxelsOf(body);
        recipe.voxelSize = node.get(attr::terrainVoxelSize);
        return recipe;
    }
    const auto addSource = [&](std::size_t occurrence, const Placement& placement) {
        if (const Surface* surface = collidingShapeOf(timeline, occurrence))
            recipe.sources.push_back({.shape = poser.shapeAt(*surface, time),
                                      .placement = placement,
                                      .isHull = collidesAsHull(*occurrences[occurrence].node)});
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
