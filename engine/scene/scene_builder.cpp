#include "engine/scene/scene_builder.h"

#include <algorithm>
#include <utility>

namespace orrery {
namespace {

Status checkId(std::int64_t number, std::string_view kind, bool isTaken) {
    if (number < 0 || number > largestId)
        return fail("a {} id must be a whole number from 0 to {}, not {}", kind, largestId, number);
    if (isTaken)
        return fail("duplicate {} id {}", kind, number);
    return {};
}

} // namespace

SceneBuilder::SceneBuilder(const Scene& base) : base_(base), scene_(base), settings_(base.settings()) {}

NodeId SceneBuilder::add(Node node, std::optional<NodeId> parent) {
    // Only a file that uses the largest ID sends the count back to the start.
    while (scene_.nextNode_ > largestId || find(NodeId{scene_.nextNode_}))
        scene_.nextNode_ = scene_.nextNode_ % (largestId + 1) + 1;
    const NodeId id{scene_.nextNode_++};
    node.id = id;
    drafts_.emplace(id, std::move(node));
    childrenOf(parent).push_back(id);
    return id;
}

MaterialId SceneBuilder::add(Material material) {
    const auto isTaken = [&](MaterialId id) { return materialDrafts_.contains(id) || scene_.materials_.find(id); };
    while (scene_.nextMaterial_ > largestId || isTaken(MaterialId{scene_.nextMaterial_}))
        scene_.nextMaterial_ = scene_.nextMaterial_ % (largestId + 1) + 1;
    const MaterialId id{scene_.nextMaterial_++};
    material.id = id;
    materialDrafts_.emplace(id, std::move(material));
    return id;
}

Status SceneBuilder::insert(Node node) {
    const NodeId id = node.id;
    ORRERY_TRY(checkId(numberOf(id), "node", find(id) != nullptr));
    scene_.nextNode_ = std::max(scene_.nextNode_, numberOf(id) + 1);
    erased_.erase(id);
    drafts_.emplace(id, std::move(node));
    childrenOf(std::nullopt).push_back(id);
    return {};
}

Status SceneBuilder::insert(Material material) {
    const MaterialId id = material.id;
    ORRERY_TRY(checkId(numberOf(id), "material", materialDrafts_.contains(id) || scene_.materials_.find(id)));
    scene_.nextMaterial_ = std::max(scene_.nextMaterial_, numberOf(id) + 1);
    materialDrafts_.emplace(id, std::move(material));
    return {};
}

void SceneBuilder::erase(NodeId id) {
    drafts_.erase(id);
    scene_.nodes_.erase(id);
    erased_.insert(id);
}

void SceneBuilder::erase(MaterialId id) {
    materialDrafts_.erase(id);
    scene_.materials_.erase(id);
}

const Node* SceneBuilder::find(NodeId id) const {
    const auto draft = drafts_.find(id);
    return draft != drafts_.end() ? &draft->second : scene_.find(id);
}

Node& SceneBuilder::edit(NodeId id) {
    const auto draft = drafts_.find(id);
    return draft != drafts_.end() ? draft->second : drafts_.emplace(id, scene_.node(id)).first->second;
}

Material& SceneBuilder::edit(MaterialId id) {
    const auto draft = materialDrafts_.find(id);
    return draft != materialDrafts_.end() ? draft->second
                                          : materialDrafts_.emplace(id, *scene_.materials_.find(id)).first->second;
}

std::vector<NodeId>& SceneBuilder::childrenOf(std::optional<NodeId> parent) {
    if (parent)
        return edit(*parent).children;
    return roots_ ? *roots_ : roots_.emplace(*base_.roots_);
}

} // namespace orrery
