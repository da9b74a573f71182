#include "engine/authoring/copying.h"

#include <algorithm>

namespace orrery {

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
    for (const NodeId id : nodes) {
        Node& copy = draft.edit(copies.at(id));
        std::ranges::transform(copy.children, copy.children.begin(), copyOf);
        for (const auto* end : {&attr::jointA, &attr::jointB})
            copy.set(*end, numberOf(copyOf(copy.get(*end))));
        std::vector<std::int64_t> onlyPath;
        for (const std::int64_t step : copy.get(attr::onlyPath))
            onlyPath.push_back(numberOf(copyOf(NodeId{step})));
        copy.set(attr::onlyPath, Integers(std::move(onlyPath)));
    }
    return copies;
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
    std::ranges::replace(draft_.edit(parent).children, child, copy);
    copies_.emplace(std::pair(parent, child), copy);
    return copy;
}

std::size_t& Unsharer::parentCount(NodeId id) {
    return parentCounts_.try_emplace(id, scene_.parentsOf(id).size()).first->second;
}

} // namespace orrery
