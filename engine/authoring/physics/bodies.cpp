#include "engine/authoring/checks.h"
#include "engine/authoring/create.h"
#include "engine/authoring/names.h"
#include "engine/authoring/physics/flat.h"
#include "engine/authoring/rebase.h"
#include "engine/authoring/spaces.h"
#include "engine/authoring/transform.h"
#include "engine/core/text.h"
#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/graph.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/timeline/surfaces.h"

namespace orrery {
namespace {

void resetStartingWith(Node& node, std::string_view prefix) {
    for (const AttributeInfo* attribute : attributeTable())
        if (attribute->name.starts_with(prefix))
            node.attributes.reset(*attribute);
    std::erase_if(node.tracks, [&](const Track& track) { return track.attribute->name.starts_with(prefix); });
}

Result<Scene> resetStartingWith(const Scene& scene, std::span<const NodeId> nodes,
                                std::initializer_list<std::string_view> prefixes) {
    ORRERY_TRY(checkNodes(scene, nodes));
    SceneBuilder draft(scene);
    for (const NodeId id : nodes)
        for (const std::string_view prefix : prefixes)
            resetStartingWith(draft.edit(id), prefix);
    return draft.freeze();
}

/// Whether a body on this node would have a shape in its collider.
bool coversShapes(const Scene& scene, NodeId id) {
    std::unordered_set<NodeId> seen;
    for (std::vector<NodeId> pending{id}; !pending.empty();) {
        const Node& node = scene.node(pending.back());
        pending.pop_back();
        if (node.hasShape())
            return true;
        for (const NodeId child : node.children)
            if (!endsParts(scene.node(child)) && seen.insert(child).second)
                pending.push_back(child);
    }
    return false;
}

/// One dynamic hull around everything below the model, which starts where it is at time 0.
Result<Scene> asOneHull(const Scene& scene, NodeId model, std::int64_t dimensions) {
    const auto bare = removeBody(scene, reachableFrom(scene, {&model, 1}));
    ORRERY_TRY(bare);
    SceneBuilder draft(*bare);
    Node& node = draft.edit(model);
    for (const AttributeInfo* attribute :
         std::initializer_list<const AttributeInfo*>{&attr::position, &attr::rotation}) {
        node.set(*attribute, valueAt(node, *attribute, 0.0));
        node.editTrack(*attribute).keys = {};
    }
    node.set(attr::bodyType, toValue(BodyType::Dynamic));
    node.set(attr::bodyDimensions, dimensions);
    node.set(attr::colliderType, toValue(ColliderType::Hull));
    return draft.freeze();
}

Tableau startOf(const Scene& scene) {
    return std::make_shared<const Timeline>(scene)->at(0.0);
}

Bounds boundsOf(const Tableau& tableau, const Path& path) {
    return visibleExtent(tableau, tableau.timeline->occurrences().find(path)).bounds;
}

/// Two significant digits.
double roughly(double size) {
    return parseNumber(fmt::format("{:.1e}", size)).value_or(size);
}

Result<Scene> tiltAndLift(const Tableau& start, const Path& model, const Vec3& axis, double height) {
    const auto tilted = rotate(start, {&model, 1}, boundsOf(start, model).centre(), axis, 12, {});
    ORRERY_TRY(tilted);
    const Tableau tableau = startOf(*tilted);
    return translate(tableau, {&model, 1}, {0, height - boundsOf(tableau, model).min.y, 0}, {});
}

/// Under the same gravity, everything takes a time that grows with the square root of its size.
void paceFor(Settings& settings, double size) {
    const double wanted = std::ceil(3 + 4 * std::sqrt(size));
    settings.set(attr::duration, std::clamp(wanted, settings.get(attr::duration), attr::duration.range.max));
}

} // namespace

Result<Scene> addFittedBody(const Scene& scene, std::span<const NodeId> nodes, BodyType type) {
    if (type == BodyType::None)
        return removeBody(scene, nodes);
    if (nodes.empty())
        return fail("nothing is selected");
    ORRERY_TRY(checkNodes(scene, nodes));
    SceneBuilder draft(scene);
    bool fittedAny = false;
    for (const NodeId id : nodes) {
        if (scene.node(id).type != NodeType::Mob || !coversShapes(scene, id))
            continue;
        Node& node = draft.edit(id);
        node.set(attr::bodyType, toValue(type));
        node.editTrack(attr::bodyType).keys = {};
        node.attributes.reset(attr::colliderType);
        node.attributes.reset(attr::colliderSize);
        node.attributes.reset(attr::colliderOffset);
        node.attributes.reset(attr::colliderRotation);
        fittedAny = true;
    }
    if (!fittedAny)
        return fail("{} has no shape to fit a body to: choose a shape, or a group of shapes without bodies",
                    quotedName(scene, nodes.front()));
    flattenNewBodies(draft, scene, nodes);
    return draft.freeze();
}

Result<Scene> removeBody(const Scene& scene, std::span<const NodeId> nodes) {
    return resetStartingWith(scene, nodes, {"body.", "character.", "collider.", "trigger."});
}

Result<Scene> resetCollider(const Scene& scene, std::span<const NodeId> nodes) {
    return resetStartingWith(
        scene, nodes,
        {attr::colliderType.name, attr::colliderSize.name, attr::colliderOffset.name, attr::colliderRotation.name});
}

Result<Edited> dropOntoFloor(const Scene& scene, const Path& model) {
    ORRERY_TRY(checkNodePath(scene, model));
    const std::string name = quotedName(scene, model.back());
    if (scene.node(model.back()).type != NodeType::Mob)
        return fail("{} cannot be dropped: only a shape or a group can have a body", name);
    if (std::ranges::any_of(model, [&](NodeId id) { return scene.node(id).get(attr::locked); }))
        return fail("{} cannot be dropped while it is locked", name);
    const bool isFlat =
        areBodiesFlat(scene, std::span(model).last(1)).value_or(wantsFlatBodies(scene, parentPath(model)));
    const std::int64_t dimensions = isFlat ? 2 : 3;
    const auto hull = asOneHull(scene, model.back(), dimensions);
    ORRERY_TRY(hull);
    const Tableau start = startOf(*hull);
    const Bounds bounds = boundsOf(start, model);
    if (bounds.isEmpty() || largest(bounds.size()) < 1e-5 || !coversShapes(*hull, model.back()))
        return fail("{} has no visible shape to drop", name);
    const double size = roughly(largest(bounds.size()));
    const auto lifted = tiltAndLift(start, model, isFlat ? Vec3(0, 0, 1) : Vec3(0.8, 0, 0.6), size / 2);
    ORRERY_TRY(lifted);

    const Path world = worldAt(*hull, model).root;
    Node floor = newFloor();
    floor.name = NamePool::ofChildren(scene, world).claim(floor.name);
    floor.set(attr::bodyDimensions, dimensions);
    floor.set(attr::shapeSize, tidied(Vec3(8, 0.5, 8) * size));
    floor.set(attr::position, Vec3(bounds.centre().x, -size / 4, bounds.centre().z));
    rebase(floor, {}, placementOf(scene, world, 0));
    SceneBuilder draft(*lifted);
    draft.add(std::move(floor), nodeAt(world));
    paceFor(draft.settings(), size);
    return finish(draft, {model});
}

} // namespace orrery
