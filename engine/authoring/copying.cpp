#include "engine/authoring/copying.h"

#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/node.h"

#include <algorithm>

namespace orrery {
namespace {

void extendClips(SceneBuilder& draft, const Scene& source, const NodeCopies& copies) {
    for (const NodeId clip : source.clips())
        if (!copies.contains(clip))
            for (const Channel& channel : source.node(clip).channels)
                if (const auto copy = copies.find(channel.target); copy != copies.end())
                    draft.edit(clip).channels.push_back({copy->second, channel.track});
}

} // namespace

NodeId addUnplaced(SceneBuilder& draft, Node node) {
    const NodeId id = draft.add(std::move(node));
    draft.childrenOf(std::nullopt).pop_back();
    return id;
}

NodeCopies copyNodes(SceneBuilder& draft, const Scene& source, std::span<const NodeId> nodes) {
    NodeCopies copies;
    for (const NodeId id : nodes)
        copies.emplace(id, addUnplaced(draft, source.node(id)));
    const auto copyOf = [&](NodeId id) {
        const auto copy = copies.find(id);
        return copy == copies.end() ? id : copy->second;
    };
    const auto isCopied = [&](NodeId id) { return copies.contains(id); };
    for (const NodeId id : nodes) {
        Node& copy = draft.edit(copies.at(id));
        if (!copy.channels.empty() && std::ranges::none_of(copy.channels, isCopied, &Channel::target))
            copy.attributes.reset(attr::clipPlays); // The original plays on the same nodes.
        renumberReferences(copy, copyOf);
    }
    extendClips(draft, source, copies);
    return copies;
}

std::vector<NodeId> clipsOfCopies(const Scene& source, const NodeCopies& copies) {
    std::vector<NodeId> clips;
    for (const NodeId id : source.clips())
        clips.push_back(copies.contains(id) ? copies.at(id) : id);
    return clips;
}

void renumberReferences(Node& node, const std::function<NodeId(NodeId)>& renumber) {
    std::ranges::transform(node.children, node.children.begin(), renumber);
    for (const auto* end : attr::jointReferences)
        node.set(*end, numberOf(renumber(node.get(*end))));
    for (const auto* list : {&attr::onlyPath, &attr::skinBones}) {
        std::vector<std::int64_t> ids;
        for (const std::int64_t id : node.get(*list))
            ids.push_back(numberOf(renumber(NodeId{id})));
        node.set(*list, Integers(std::move(ids)));
    }
    for (Channel& channel : node.channels)
        channel.target = renumber(channel.target);
}

void changeWithChannels(SceneBuilder& draft, std::span<const NodeId> clips, NodeId id,
                        const std::function<void(Node&)>& change) {
    for (const NodeId clip : clips) {
        if (std::ranges::count(draft.find(clip)->channels, id, &Channel::target) == 0)
            continue;
        Node animated;
        animated.attributes = draft.find(id)->attributes;
        std::vector<Channel>& channels = draft.edit(clip).channels;
        for (const Channel& channel : channels)
            if (channel.target == id)
                animated.editTrack(*channel.track.attribute) = channel.track;
        change(animated);
        for (Channel& channel : channels)
            if (channel.target == id)
                channel.track = animated.editTrack(*channel.track.attribute);
    }
    change(draft.edit(id));
}

Path Unsharer::unshare(const Path& path) {
    Path own = path;
    for (std::size_t depth = 1; depth < own.size(); ++depth)
        own[depth] = ownChild(own[depth - 1], own[depth]);
    return own;
}

Path Unsharer::current(Path path) const {
    for (std::size_t depth = 1; depth < path.size(); ++depth)
        if (const auto copy = copies_.find({path[depth - 1], path[depth]}); copy != copies_.end())
            path[depth] = copy->second;
    return path;
}

NodeId Unsharer::ownChild(NodeId parent, NodeId child) {
    if (const auto copy = copies_.find({parent, child}); copy != copies_.end())
        return copy->second;
    if (parentCount(child) == 1)
        return child;
    --parentCount(child);
    for (const NodeId grandchild : scene_.node(child).children)
        ++parentCount(grandchild);
    const NodeId copy = addUnplaced(draft_, scene_.node(child));
    extendClips(draft_, scene_, {{child, copy}});
    std::ranges::replace(draft_.edit(parent).children, child, copy);
    copies_.emplace(std::pair(parent, child), copy);
    return copy;
}

std::size_t& Unsharer::parentCount(NodeId id) {
    return parentCounts_.try_emplace(id, scene_.parentsOf(id).size()).first->second;
}

} // namespace orrery
