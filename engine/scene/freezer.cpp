#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/clip_playing.h"
#include "engine/scene/diff.h"
#include "engine/scene/hierarchy/graph.h"
#include "engine/scene/scene_builder.h"

#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <utility>

namespace orrery {
namespace {

std::span<const NodeId> childrenIn(const Scene& scene, NodeId id) {
    const Node* node = scene.find(id);
    return node ? node->children : std::span<const NodeId>();
}

std::vector<NodeId> sorted(std::span<const NodeId> ids) {
    std::vector<NodeId> copy(ids.begin(), ids.end());
    std::ranges::sort(copy);
    return copy;
}

/// A parent that a child gains or loses.
struct Parentage {
    NodeId child{};
    NodeId parent{};
    bool isMade = false;

    auto operator<=>(const Parentage&) const = default;
};

} // namespace

/// Checks a draft and stores it. Unless the hierarchy or the materials change, it looks only at what was touched.
class SceneBuilder::Freezer {
public:
    explicit Freezer(SceneBuilder& draft) : draft_(draft), base_(draft.base_), scene_(draft.scene_) {}

    Result<Scene> freeze() {
        ORRERY_TRY(storeSettings());
        ORRERY_TRY(storeMaterials());
        ORRERY_TRY(settleNodes());
        storeNodes();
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

private:
    Status storeSettings() {
        if (const Status checked = normalise(draft_.settings_, Owner::Settings); !checked)
            return fail("settings: {}", checked.error().message);
        if (draft_.settings_ != base_.settings())
            scene_.settings_ = std::make_shared<const Settings>(draft_.settings_);
        return {};
    }

    Status storeMaterials() {
        for (auto& [id, material] : draft_.materialDrafts_) {
            if (const Status checked = normalise(material, Owner::Material); !checked)
                return fail("material {}: {}", numberOf(id), checked.error().message);
            scene_.materials_.set(id, std::make_shared<const Material>(std::move(material)));
        }
        return {};
    }

    /// Brings the list of drafted nodes up to date. It is in order of ID.
    const std::vector<NodeId>& drafted() {
        if (drafted_.size() != draft_.drafts_.size()) {
            drafted_.clear();
            for (const auto& entry : draft_.drafts_)
                drafted_.push_back(entry.first);
            std::ranges::sort(drafted_);
        }
        return drafted_;
    }

    std::vector<NodeId> touched() {
        std::vector<NodeId> ids(draft_.erased_.begin(), draft_.erased_.end());
        const std::vector<NodeId>& edited = drafted();
        ids.insert(ids.end(), edited.begin(), edited.end());
        return ids;
    }

    Status settleNodes() {
        for (const NodeId id : drafted()) {
            Node& node = draft_.edit(id);
            if (const Status checked = normalise(node); !checked)
                return fail("{}: {}", describe(node), checked.error().message);
            releaseReferences(node);
        }
        if (!draft_.erased_.empty())
            scene_.nodes_.forEach([&](const Node& node) {
                if (!draft_.drafts_.contains(node.id))
                    releaseReferences(node);
            });
        auto clips = playClips(draft_, base_, touched());
        ORRERY_TRY(clips);
        scene_.clips_ = *std::move(clips);
        return {};
    }

    /// An ID that is left behind could come to mean another node.
    void releaseReferences(const Node& node) {
        const auto isGone = [&](NodeId id) { return id != noNode && !draft_.find(id); };
        if (node.type == NodeType::Joint)
            for (const auto* end : attr::jointReferences)
                if (isGone(node.get(*end)))
                    draft_.edit(node.id).attributes.reset(*end);
        if (std::ranges::any_of(node.channels, isGone, &Channel::target))
            draft_.edit(node.id); // Its channels are then checked.
        const auto isLost = [&](std::int64_t bone) { return isGone(NodeId{bone}); };
        if (const Integers& bones = node.get(attr::skinBones); std::ranges::any_of(bones, isLost)) {
            std::vector<std::int64_t> left(bones.begin(), bones.end());
            std::ranges::replace_if(left, isLost, numberOf(noNode));
            draft_.edit(node.id).set(attr::skinBones, Integers(std::move(left)));
        }
    }

    void storeNodes() {
        touched_ = touched();
        // Each draft is freed as its node is stored, so a large scene is never held twice.
        for (const NodeId id : drafted_)
            scene_.nodes_.set(id, std::make_shared<const Node>(std::move(draft_.drafts_.extract(id).mapped())));
    }

    /// By child, then by parent.
    Result<std::vector<Parentage>> changedLinks() {
        std::vector<Parentage> links;
        for (const NodeId parent : touched_) {
            reshaped_ |= !base_.find(parent) || !scene_.find(parent);
            if (std::ranges::equal(childrenIn(base_, parent), childrenIn(scene_, parent)))
                continue;
            reshaped_ = true;
            const auto before = sorted(childrenIn(base_, parent));
            const auto after = sorted(childrenIn(scene_, parent));
            if (const auto twin = std::ranges::adjacent_find(after); twin != after.end())
                return fail("{} lists child {} twice", describe(scene_.node(parent)), numberOf(*twin));
            std::vector<NodeId> changed;
            std::ranges::set_symmetric_difference(before, after, std::back_inserter(changed));
            for (const NodeId child : changed)
                links.push_back({child, parent, std::ranges::binary_search(after, child)});
        }
        std::ranges::sort(links, std::less<>());
        return links;
    }

    Status relinkParents() {
        const auto links = changedLinks();
        ORRERY_TRY(links);
        std::shared_ptr<const std::vector<NodeId>> stored; // Siblings that follow each other share one list.
        std::vector<NodeId> parents;
        for (auto link = links->begin(); link != links->end();) {
            const NodeId child = link->child;
            parents.assign(base_.parentsOf(child).begin(), base_.parentsOf(child).end());
            for (; link != links->end() && link->child == child; ++link) {
                const auto place = std::ranges::lower_bound(parents, link->parent);
                link->isMade ? parents.insert(place, link->parent) : parents.erase(place);
            }
            if (parents.empty()) {
                scene_.parents_.erase(child);
                draft_.childrenOf(std::nullopt).push_back(child);
                continue;
            }
            if (!stored || *stored != parents)
                stored = std::make_shared<const std::vector<NodeId>>(parents);
            scene_.parents_.set(child, stored);
            ORRERY_TRY(checkChildExists(child));
        }
        for (const NodeId id : draft_.erased_)
            ORRERY_TRY(checkChildExists(id));
        return {};
    }

    Status checkChildExists(NodeId child) const {
        if (scene_.find(child) || scene_.parentsOf(child).empty())
            return {};
        return fail("{} lists child {}, but no node has that id",
                    describe(scene_.node(scene_.parentsOf(child).front())), numberOf(child));
    }

    void collectRoots() {
        if (!reshaped_ && (!draft_.roots_ || *draft_.roots_ == *base_.roots_))
            return;
        std::vector<NodeId> roots;
        std::unordered_set<NodeId> seen;
        const std::span<const NodeId> listed = draft_.childrenOf(std::nullopt);
        for (const auto candidates : {listed, base_.roots(), std::span<const NodeId>(touched_)})
            for (const NodeId id : candidates)
                if (scene_.parentsOf(id).empty() && scene_.find(id) && seen.insert(id).second)
                    roots.push_back(id);
        scene_.roots_ = std::make_shared<const std::vector<NodeId>>(std::move(roots));
    }

    SceneBuilder& draft_;
    const Scene& base_;
    Scene& scene_;
    std::vector<NodeId> drafted_;
    std::vector<NodeId> touched_; // Erased, then drafted.
    bool reshaped_ = false;
};

Result<Scene> SceneBuilder::freeze() {
    return Freezer(*this).freeze();
}

Result<Scene> SceneBuilder::freeze(const Versions& versions) {
    auto scene = freeze();
    if (scene)
        scene->versions_ = versions;
    return scene;
}

} // namespace orrery
