#include "engine/capture/stand_ins.h"

#include "engine/authoring/checks.h"
#include "engine/authoring/create.h"
#include "engine/authoring/structure.h"
#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/source.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/diff.h"
#include "engine/scene/hierarchy/occurrences.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/scene/hierarchy/recorded.h"

namespace orrery {
namespace {

constexpr std::string_view clearSuffix = " under a stand-in";

bool isClear(const Material& material) {
    return material.name.ends_with(clearSuffix);
}

const Material* materialNamed(const Scene& scene, std::string_view name) {
    const Material* found = nullptr;
    scene.materials().forEach([&](const Material& material) { found = material.name == name ? &material : found; });
    return found;
}

bool isStandIn(const Node& node) {
    return node.attributes.isSet(attr::sourceFile) && node.get(attr::shapeCollision) == ShapeCollision::None;
}

/// The body itself, and the shapes that it is made of.
std::vector<NodeId> ownShapesOf(const Scene& scene, NodeId body) {
    std::vector<NodeId> parts{body};
    for (std::size_t index = 0; index < parts.size(); ++index)
        for (const NodeId id : scene.node(parts[index]).children)
            if (const Node& child = scene.node(id);
                !endsParts(child) && !isStandIn(child) && recordedAs(scene, id) == recordedAs(scene, body))
                parts.push_back(id);
    std::erase_if(parts, [&](NodeId id) { return id != body && !scene.node(id).hasShape(); });
    return parts;
}

/// Makes each clear material once.
class ShapeHider {
public:
    ShapeHider(SceneBuilder& draft, const Scene& scene) : draft_(draft), scene_(scene) {}

    void hide(NodeId id) {
        const Material& own = scene_.materialOf(scene_.node(id));
        if (isClear(own))
            return;
        const auto [entry, isNew] = clear_.try_emplace(own.id);
        if (isNew)
            entry->second = clearCopyOf(own);
        draft_.edit(id).set(attr::material, numberOf(entry->second));
    }

private:
    MaterialId clearCopyOf(Material material) {
        material.name = fmt::format("{}{}", material.id == noMaterial ? "Shapes" : material.name, clearSuffix);
        if (const Material* known = materialNamed(scene_, material.name))
            return known->id;
        material.set(attr::opacity, 0.0);
        material.attributes.reset(attr::sourceKey);
        material.attributes.reset(attr::sourceDigests);
        return draft_.add(std::move(material));
    }

    SceneBuilder& draft_;
    const Scene& scene_;
    std::map<MaterialId, MaterialId> clear_;
};

/// One path to each.
Result<std::vector<Path>> bodiesAround(const Scene& scene, std::span<const Path> paths) {
    std::vector<Path> bodies;
    std::set<NodeId> seen;
    for (const Path& path : paths) {
        ORRERY_TRY(checkNodePath(scene, path));
        if (Path body = bodyAround(scene, path); !body.empty() && seen.insert(body.back()).second)
            bodies.push_back(std::move(body));
    }
    if (bodies.empty())
        return fail("a model can stand in only for a body");
    return bodies;
}

Result<Scene> withoutJoints(const Scene& model) {
    const Occurrences occurrences(model);
    std::vector<Path> joints;
    for (std::size_t index = 0; index < occurrences.size(); ++index)
        if (occurrences[index].node->type == NodeType::Joint)
            joints.push_back(occurrences.pathOf(index));
    if (joints.empty())
        return model;
    return deleteEverywhere(model, joints).map([](const Edited& edited) { return edited.scene; });
}

Result<Scene> onlyDrawn(const Scene& model) {
    SceneBuilder draft(model);
    std::vector<NodeId> bodies;
    model.nodes().forEach([&](const Node& node) {
        if (node.hasShape() || node.attributes.isSet(attr::sourceFile))
            draft.edit(node.id).set(attr::shapeCollision, toValue(ShapeCollision::None));
        if (node.hasBody())
            bodies.push_back(node.id);
    });
    const auto drawn = draft.freeze().and_then(withoutJoints);
    return !drawn || bodies.empty() ? drawn : removeBody(*drawn, bodies);
}

/// A captured world that has another axis up is turned as a whole, and a model has been turned on import.
Quat uprightIn(const Scene& scene, const Path& body) {
    const auto world = std::ranges::find(body, Recorded::World, [&](NodeId id) { return recordedAs(scene, id); });
    return world == body.end() ? noRotation : conjugate(scene.node(*world).get(attr::rotation));
}

Result<Scene> withoutStandInModels(const Scene& scene, std::span<const Path> bodies) {
    std::vector<Path> models;
    for (const Path& body : bodies)
        for (const NodeId child : scene.node(body.back()).children)
            if (isStandIn(scene.node(child)))
                models.push_back(childPath(body, child));
    if (models.empty())
        return scene;
    return unlinkHere(scene, models).map([](const Edited& edited) { return edited.scene; });
}

} // namespace

Result<Edited> addStandIn(const Scene& scene, std::span<const Path> paths, const Scene& model) {
    const auto bodies = bodiesAround(scene, paths);
    ORRERY_TRY(bodies);
    const Node* modelTop = model.roots().size() == 1 ? &model.node(model.roots().front()) : nullptr;
    if (!modelTop || !modelTop->attributes.isSet(attr::sourceFile) || modelTop->footage)
        return fail("a stand-in must be a model, and not a scene or a capture");
    const auto bare = withoutStandInModels(scene, *bodies);
    ORRERY_TRY(bare);
    const auto inserted = onlyDrawn(model).and_then(
        [&](const Scene& drawn) { return insertScene(*bare, drawn, bodies->front(), RelativeTo::Parent); });
    ORRERY_TRY(inserted);

    SceneBuilder draft(inserted->scene);
    draft.settings() = scene.settings(); // The model's clips must not stretch the timeline.
    const NodeId top = inserted->selection.front().back();
    if (const Quat upright = uprightIn(scene, bodies->front()); upright != noRotation)
        draft.edit(top).set(attr::rotation, eulerFromQuat(upright * modelTop->get(attr::rotation)));
    ShapeHider hider(draft, inserted->scene);
    for (const Path& body : *bodies) {
        if (body != bodies->front())
            draft.edit(body.back()).children.push_back(top);
        for (const NodeId shape : ownShapesOf(*bare, body.back()))
            hider.hide(shape);
    }
    return finish(draft, inserted->selection);
}

Result<Scene> removeStandIns(const Scene& scene, std::span<const Path> paths) {
    const auto bodies = bodiesAround(scene, paths);
    ORRERY_TRY(bodies);
    const auto bare = withoutStandInModels(scene, *bodies);
    ORRERY_TRY(bare);
    SceneBuilder draft(*bare);
    std::set<MaterialId> unused;
    for (const NodeId gone : diff(scene, *bare).removed)
        unused.insert(scene.node(gone).get(attr::material));
    unused.erase(noMaterial);
    for (const Path& body : *bodies) {
        for (const NodeId shape : ownShapesOf(*bare, body.back())) {
            const Material& clear = bare->materialOf(bare->node(shape));
            if (!isClear(clear))
                continue;
            const Material* own = materialNamed(*bare, clear.name.substr(0, clear.name.size() - clearSuffix.size()));
            draft.edit(shape).set(attr::material, numberOf(own ? own->id : noMaterial));
            unused.insert(clear.id);
        }
    }
    bare->nodes().forEach([&](const Node& node) { unused.erase(draft.find(node.id)->get(attr::material)); });
    for (const MaterialId material : unused)
        draft.erase(material);
    return draft.freeze();
}

Path bodyAround(const Scene& scene, Path path) {
    while (!path.empty() && !scene.node(path.back()).hasBody())
        path.pop_back();
    return path;
}

bool hasStandIn(const Scene& scene, const Node& body) {
    return body.hasBody() && isClear(scene.materialOf(body));
}

Result<Scene> hideNewShapesUnderStandIns(const Scene& before, const Scene& grown) {
    SceneBuilder draft(grown);
    ShapeHider hider(draft, grown);
    grown.nodes().forEach([&](const Node& node) {
        if (hasStandIn(grown, node))
            for (const NodeId shape : ownShapesOf(grown, node.id))
                if (!before.find(shape))
                    hider.hide(shape);
    });
    return draft.freeze();
}

} // namespace orrery
