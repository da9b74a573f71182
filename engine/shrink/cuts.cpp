#include "engine/shrink/cuts.h"

#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/edits.h"
#include "engine/scene/scene_builder.h"

namespace orrery::shrinking {
namespace {

class Cutter {
public:
    Cutter(const Scene& scene, const std::set<NodeId>& neededNames)
        : scene_(scene), neededNames_(neededNames), draft_(scene) {}

    void make(const Cut& cut) {
        if (cut.kind != Cut::Kind::Material && !scene_.find(cut.node))
            return;
        switch (cut.kind) {
        case Cut::Kind::Branch: return cutBranch({cut.other, cut.node});
        case Cut::Kind::Name: branches_[cut.other].insert(cut.node); return;
        case Cut::Kind::Body: return strip(cut.node, {"body.", "collider.", "shape."});
        case Cut::Kind::Script: return strip(cut.node, {"script."});
        case Cut::Kind::Track:
            if (Track* track = trackOf(cut.node, cut.other, cut.attribute))
                track->keys = {};
            return;
        case Cut::Kind::Key: keys_[{cut.node, cut.other, cut.attribute}].insert(cut.time); return;
        case Cut::Kind::Material: return draft_.erase(cut.material);
        }
    }

    Result<Scene> finish() {
        for (const auto& [place, times] : keys_)
            if (Track* track = std::apply(std::bind_front(&Cutter::trackOf, this), place))
                std::erase_if(track->keys.edit(), [&](const Key& key) { return times.contains(key.time); });
        for (const NodeId clip : clips_)
            std::erase_if(draft_.edit(clip).channels,
                          [](const Channel& channel) { return channel.track.keys.empty(); });
        detachBranches();
        scene_.nodes().forEach([this](const Node& node) {
            if (node.type == NodeType::Joint && node.children.empty() && draft_.find(node.id) &&
                (hasLostItsBody(node.get(attr::jointA)) || hasLostItsBody(node.get(attr::jointB))))
                cutEverywhere(node.id);
        });
        detachBranches();
        return draft_.freeze();
    }

private:
    void cutBranch(const Branch& branch) {
        if (!neededNames_.contains(branch.child) || scene_.isShared(branch.child)) {
            branches_[branch.parent].insert(branch.child);
            return;
        }
        const Node& node = scene_.node(branch.child);
        Node empty(node.name);
        empty.id = node.id;
        empty.children = node.children;
        for (const AttributeInfo* kept : std::initializer_list<const AttributeInfo*>{&attr::position, &attr::rotation})
            if (node.attributes.isSet(*kept))
                empty.set(*kept, node.attributes.value(*kept));
        draft_.edit(node.id) = std::move(empty);
        for (const NodeId child : node.children)
            cutBranch({node.id, child});
    }

    void cutEverywhere(NodeId id) {
        if (scene_.parentsOf(id).empty())
            cutBranch({noNode, id});
        for (const NodeId parent : scene_.parentsOf(id))
            cutBranch({parent, id});
    }

    void detachBranches() {
        std::vector<NodeId> loose;
        for (const auto& [parent, children] : std::exchange(branches_, {})) {
            if (parent != noNode && draft_.find(parent))
                std::erase_if(draft_.edit(parent).children, [&](NodeId child) { return children.contains(child); });
            loose.insert(loose.end(), children.begin(), children.end());
        }
        eraseOrphans(draft_, scene_, std::move(loose));
    }

    bool hasLostItsBody(NodeId id) const {
        const Node* before = scene_.find(id);
        const Node* after = draft_.find(id);
        return before && (!after || (before->hasBody() && !after->hasBody()));
    }

    void strip(NodeId id, std::initializer_list<std::string_view> prefixes) {
        Node& node = draft_.edit(id);
        for (const AttributeInfo* attribute : attributeTable())
            if (std::ranges::any_of(prefixes,
                                    [&](std::string_view prefix) { return attribute->name.starts_with(prefix); }))
                node.setUnkeyed(*attribute, attribute->fallback);
    }

    Track* trackOf(NodeId id, NodeId target, const AttributeInfo* attribute) {
        Node& node = draft_.edit(id);
        if (target == noNode)
            return node.track(*attribute) ? &node.editTrack(*attribute) : nullptr;
        clips_.insert(id);
        for (Channel& channel : node.channels)
            if (channel.target == target && channel.track.attribute == attribute)
                return &channel.track;
        return nullptr;
    }

    const Scene& scene_;
    const std::set<NodeId>& neededNames_;
    SceneBuilder draft_;
    std::map<NodeId, std::set<NodeId>> branches_; // By parent.
    std::map<std::tuple<NodeId, NodeId, const AttributeInfo*>, std::set<double>> keys_;
    std::set<NodeId> clips_; // Whose channels may be empty now.
};

} // namespace

Result<Scene> without(const Scene& scene, std::span<const Lot> lots, const std::set<NodeId>& neededNames) {
    Cutter cutter(scene, neededNames);
    for (const Lot& lot : lots)
        for (const Cut& cut : lot)
            cutter.make(cut);
    return cutter.finish();
}

} // namespace orrery::shrinking
