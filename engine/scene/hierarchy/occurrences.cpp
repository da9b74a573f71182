#include "engine/scene/hierarchy/occurrences.h"

#include "engine/scene/attributes/node.h"

#include <mutex>
#include <ranges>

namespace orrery {
namespace {

bool hasManyChildren(const Occurrences& occurrences, std::size_t parent) {
    constexpr std::size_t mostScanned = 128;
    return (parent == noIndex ? occurrences.scene().roots().size() : occurrences[parent].node->children.size()) >
           mostScanned;
}

} // namespace

/// Finds a child among many siblings. It is filled when first asked, on any thread.
class Occurrences::Directory {
public:
    std::size_t childOf(const Occurrences& all, std::size_t parent, NodeId id) {
        std::call_once(filled_, [&] {
            for (std::size_t index = 0; index < all.size(); ++index)
                if (hasManyChildren(all, all[index].parent))
                    entries_.push_back({{all[index].parent, all[index].node->id}, index});
            std::ranges::stable_sort(entries_, {}, &Entry::place);
        });
        const Place place(parent, id);
        const auto entry = std::ranges::lower_bound(entries_, place, {}, &Entry::place);
        return entry != entries_.end() && entry->place == place ? entry->index : noIndex;
    }

private:
    using Place = std::pair<std::size_t, NodeId>;
    struct Entry {
        Place place;
        std::size_t index;
    };

    std::once_flag filled_;
    std::vector<Entry> entries_;
};

Occurrences::Occurrences(Scene scene) : scene_(std::move(scene)), directory_(std::make_shared<Directory>()) {
    std::vector<std::pair<NodeId, std::size_t>> pending;
    const auto queue = [&](std::span<const NodeId> children, std::size_t parent) {
        for (const NodeId child : children | std::views::reverse)
            pending.emplace_back(child, parent);
    };
    all_.reserve(scene_.nodes().size());
    queue(scene_.roots(), noIndex);
    while (!pending.empty()) {
        const auto [id, parent] = pending.back();
        pending.pop_back();
        const Node& node = scene_.node(id);
        const std::size_t index = all_.size();
        const Occurrence outer = parent == noIndex ? Occurrence{} : all_[parent];
        const bool isFlat = node.isFlat(outer.isFlat);
        const std::size_t root = node.isPhysicsRoot() ? index : outer.rootFor(isFlat);
        all_.push_back({&node, parent, index + 1, root, outer.rootFor(!isFlat), isFlat});
        queue(node.children, index);
    }
    for (const Occurrence& occurrence : all_ | std::views::reverse)
        if (occurrence.parent != noIndex)
            all_[occurrence.parent].end = std::max(all_[occurrence.parent].end, occurrence.end);
}

Occurrences::Occurrences(Scene scene, const Occurrences& earlier, std::span<const std::size_t> changed)
    : scene_(std::move(scene)), all_(earlier.all_), directory_(earlier.directory_) {
    for (const std::size_t index : changed)
        all_[index].node = &scene_.node(all_[index].node->id);
}

Path Occurrences::pathOf(std::size_t index) const {
    Path path;
    for (; index != noIndex; index = all_[index].parent)
        path.push_back(all_[index].node->id);
    std::ranges::reverse(path);
    return path;
}

std::size_t Occurrences::find(const Path& path) const {
    std::size_t found = noIndex;
    for (const NodeId id : path) {
        found = childOf(found, id);
        if (found == noIndex)
            break;
    }
    return found;
}

std::size_t Occurrences::childOf(std::size_t parent, NodeId id) const {
    if (hasManyChildren(*this, parent))
        return directory_->childOf(*this, parent, id);
    const std::size_t end = parent == noIndex ? all_.size() : all_[parent].end;
    for (std::size_t child = parent == noIndex ? 0 : parent + 1; child < end; child = all_[child].end)
        if (all_[child].node->id == id)
            return child;
    return noIndex;
}

std::vector<std::size_t> Occurrences::ofNode(NodeId id) const {
    const Node* node = scene_.find(id);
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < all_.size(); ++index)
        if (all_[index].node == node)
            found.push_back(index);
    return found;
}

std::size_t Occurrences::nearest(std::size_t from, std::span<const std::size_t> candidates) const {
    for (std::size_t above = from; above != noIndex; above = all_[above].parent)
        if (const auto first = std::ranges::lower_bound(candidates, above);
            first != candidates.end() && *first < all_[above].end)
            return *first;
    return candidates.empty() ? noIndex : candidates.front();
}

bool Occurrences::inherits(std::size_t index, const Attribute<bool>& flag) const {
    while (index != noIndex && !all_[index].node->get(flag))
        index = all_[index].parent;
    return index != noIndex;
}

bool Occurrences::isChosen(std::size_t index) const {
    const Path path = pathOf(index);
    return std::ranges::all_of(all_[index].node->get(attr::onlyPath),
                               [&](std::int64_t id) { return std::ranges::find(path, NodeId{id}) != path.end(); });
}

} // namespace orrery
