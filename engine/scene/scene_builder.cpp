#include "engine/scene/scene_builder.h"

#include "engine/scene/diff.h"
#include "engine/scene/graph.h"

#include <unordered_set>

namespace orrery {
namespace {

std::vector<NodeId> sortedChildren(const Node* node) {
    std::vector<NodeId> children = node ? node->children : std::vector<NodeId>();
    std::ranges::sort(children);
    return children;
}

Status checkId(std::int64_t number, std::string_view kind, bool isTaken) {
    if (number < 0 || number > largestId)
        return fail("a {} id must be a whole number from 0 to {}, not {}", kind, largestId, number);
    if (isTaken)
        return fail("duplicate {} id {}", kind, number);
    return {};
}

} // namespace

SceneBuilder::SceneBuilder(const Scene& base)
    : base_(base), scene_(base), roots_(*base.roots_), settings_(base.settings()) {}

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
    roots_.push_back(id);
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
    return parent ? edit(*parent).children : roots_;
}

Result<Scene> SceneBuilder::freeze() {
    if (const Status checked = normalise(settings_, Owner::Settings); !checked)
        return fail("settings: {}", checked.error().message);
    if (settings_ != base_.settings())
        scene_.settings_ = std::make_shared<const Settings>(settings_);
    ORRERY_TRY(storeMaterials());
    releaseJoints();
    ORRERY_TRY(storeNodes());
    ORRERY_TRY(relinkParents());
    collectRoots();

    const Impact impact = diff(base_, scene_).impact;
    if (impact.topology)
        ORRERY_TRY(checkGraph(scene_));
    if (impact.material || impact.assignment)
        ORRERY_TRY(checkMaterialReferences(scene_));
    scene_.versions_ = base_.versions().advanced(impact);
    return std::move(scene_);
}

Result<Scene> SceneBuilder::freeze(const Versions& versions) {
    auto scene = freeze();
    if (scene)
        scene->versions_ = versions;
    return scene;
}

Status SceneBuilder::storeMaterials() {
    for (auto& [id, material] : materialDrafts_) {
        if (const Status checked = normalise(material, Owner::Material); !checked)
            return fail("material {}: {}", numberOf(id), checked.error().message);
        scene_.materials_.set(id, std::make_shared<const Material>(std::move(material)));
    }
    return {};
}

/// An ID that is left behind could come to mean another node.
void SceneBuilder::releaseJoints() {
    const auto release = [&](const Node& node) {
        if (node.type == NodeType::Joint)
            for (const auto* end : {&attr::jointA, &attr::jointB})
                if (node.get(*end) != noNode && !find(node.get(*end)))
                    edit(node.id).attributes.reset(*end);
    };
    for (const auto& [id, node] : drafts_)
        release(node);
    if (!erased_.empty())
        scene_.nodes_.forEach([&](const Node& node) { release(*find(node.id)); });
}

Status SceneBuilder::storeNodes() {
    touched_.assign(erased_.begin(), erased_.end());
    for (auto& [id, node] : drafts_) {
        if (const Status checked = normalise(node); !checked)
            return fail("{}: {}", describe(node), checked.error().message);
        scene_.nodes_.set(id, std::make_shared<const Node>(std::move(node)));
        touched_.push_back(id);
    }
    return {};
}

Status SceneBuilder::relinkParents() {
    std::map<NodeId, std::vector<NodeId>> changed;
    const auto parentsOf = [&](NodeId child) -> std::vector<NodeId>& {
        const auto before = base_.parentsOf(child);
        return changed.try_emplace(child, before.begin(), before.end()).first->second;
    };
    for (const NodeId parent : touched_) {
        const auto before = sortedChildren(base_.find(parent));
        const auto after = sortedChildren(scene_.find(parent));
        if (const auto twin = std::ranges::adjacent_find(after); twin != after.end())
            return fail("{} lists child {} twice", describe(scene_.node(parent)), numberOf(*twin));
        for (const NodeId child : before)
            if (!std::ranges::binary_search(after, child))
                std::erase(parentsOf(child), parent);
        for (const NodeId child : after)
            if (!std::ranges::binary_search(before, child))
                parentsOf(child).push_back(parent);
    }
    for (const NodeId id : erased_)
        parentsOf(id);

    for (auto& [child, parents] : changed) {
        if (parents.empty()) {
            scene_.parents_.erase(child);
            roots_.push_back(child);
            continue;
        }
        if (!scene_.find(child))
            return fail("{} lists child {}, but no node has that id", describe(scene_.node(parents.front())),
                        numberOf(child));
        std::ranges::sort(parents);
        scene_.parents_.set(child, std::make_shared<const std::vector<NodeId>>(std::move(parents)));
    }
    return {};
}

void SceneBuilder::collectRoots() {
    const bool linksChanged = std::ranges::any_of(touched_, [&](NodeId id) {
        return !base_.find(id) || !scene_.find(id) || base_.node(id).children != scene_.node(id).children;
    });
    if (!linksChanged && roots_ == *base_.roots_)
        return;
    roots_.insert(roots_.end(), base_.roots().begin(), base_.roots().end());
    roots_.insert(roots_.end(), touched_.begin(), touched_.end());
    std::unordered_set<NodeId> seen;
    std::erase_if(roots_, [&](NodeId id) {
        return !scene_.find(id) || !scene_.parentsOf(id).empty() || !seen.insert(id).second;
    });
    scene_.roots_ = std::make_shared<const std::vector<NodeId>>(std::move(roots_));
}

} // namespace orrery
