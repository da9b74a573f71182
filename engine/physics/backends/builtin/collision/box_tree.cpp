#include "engine/physics/backends/builtin/collision/box_tree.h"

namespace orrery::builtin {

Corridor::Corridor(const Box& start, const Vec& travel) : start_(start), travel_(travel), around_(start) {
    around_.add(Box{start.low + travel, start.high + travel});
}

/// Tries the three planes along the way that are square to a face of the box.
bool Corridor::passesThrough(const Box& box) const {
    const Vec extents = box.extents() + start_.extents() + splat(Fixed::fromBits(4));
    const Vec way = abs(travel_);
    const WideVec aside = wideCross(box.centre() - start_.centre(), travel_);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t u = (axis + 1) % 3;
        const std::size_t v = (axis + 2) % 3;
        if (std::max(aside[axis], -aside[axis]) > times(extents[u], way[v]) + times(extents[v], way[u]))
            return false;
    }
    return true;
}

BoxTree::BoxTree(std::span<const Box> boxes) {
    leaves_.reserve(boxes.size());
    for (std::uint32_t number = 0; number < boxes.size(); ++number)
        if (!boxes[number].isEmpty())
            leaves_.push_back({boxes[number], number});
    if (!leaves_.empty())
        split(0, static_cast<std::uint32_t>(leaves_.size()));
}

void BoxTree::split(std::uint32_t first, std::uint32_t end) {
    constexpr std::uint32_t mostLeaves = 4;
    const std::size_t branch = branches_.size();
    const std::span leaves(leaves_.data() + first, end - first);
    branches_.emplace_back();
    Box box;
    if (leaves.size() <= mostLeaves) {
        for (const Leaf& leaf : leaves)
            box.add(leaf.box);
        branches_[branch] = {box, first, end, static_cast<std::uint32_t>(branch + 1)};
        return;
    }
    Box corners;
    for (const Leaf& leaf : leaves)
        corners.add(leaf.box.low + leaf.box.high);
    const Vec size = corners.extents();
    const std::size_t axis = size.x == largest(size) ? 0 : size.y >= size.z ? 1 : 2;
    const std::uint32_t middle = (first + end) / 2;
    std::ranges::nth_element(leaves, leaves.begin() + (middle - first), {},
                             [axis](const Leaf& leaf) { return leaf.box.low[axis] + leaf.box.high[axis]; });
    split(first, middle);
    const std::size_t second = branches_.size();
    split(middle, end);
    box = branches_[branch + 1].box;
    box.add(branches_[second].box);
    branches_[branch] = {box, 0, 0, static_cast<std::uint32_t>(branches_.size())};
}

void BoxTree::find(const Corridor& corridor, std::vector<std::uint32_t>& found) const {
    found.clear();
    for (std::size_t index = 0; index < branches_.size();) {
        const Branch& branch = branches_[index];
        if (!corridor.meets(branch.box)) {
            index = branch.next;
            continue;
        }
        for (std::uint32_t leaf = branch.first; leaf < branch.end; ++leaf)
            if (corridor.meets(leaves_[leaf].box))
                found.push_back(leaves_[leaf].number);
        ++index;
    }
    std::ranges::sort(found);
}

} // namespace orrery::builtin
