#include "engine/geometry/bounds_tree.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

namespace orrery {
namespace {

struct Entry {
    std::size_t item = 0;
    Bounds bounds;
    Vec3 middle{0};
};

/// Zero on an axis along which the box has no end.
Vec3 middleOf(const Bounds& bounds) {
    Vec3 middle = bounds.centre();
    for (int axis = 0; axis < 3; ++axis)
        middle[axis] = std::isfinite(middle[axis]) ? middle[axis] : 0;
    return middle;
}

/// Puts neighbours under the same branch.
void group(std::span<Entry> entries) {
    if (entries.size() <= 2)
        return;
    Bounds spread;
    for (const Entry& entry : entries)
        spread.add(entry.middle);
    const Vec3 size = spread.size();
    const int axis = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
    const std::size_t half = std::bit_ceil(entries.size()) / 2;
    std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Entry& entry) { return entry.middle[axis]; });
    group(entries.first(half));
    group(entries.subspan(half));
}

} // namespace

BoundsTree::BoundsTree(std::size_t count) : boxes_(2 * std::bit_ceil(count)), items_(count), leaves_(count) {
    std::iota(items_.begin(), items_.end(), std::size_t{0});
    std::iota(leaves_.begin(), leaves_.end(), boxes_.size() / 2);
}

void BoundsTree::set(std::size_t item, const Bounds& bounds) {
    Bounds& leaf = boxes_[leaves_[item]];
    if (leaf.min == bounds.min && leaf.max == bounds.max)
        return;
    leaf = all(lessThanEqual(bounds.min, bounds.max)) ? bounds : Bounds(); // A NaN would spoil its ancestors.
    hasMoved_ = true;
    if (changed_.size() < items_.size())
        changed_.push_back(leaves_[item]);
}

std::vector<std::size_t> BoundsTree::find(const BoundsTest& mayMatter) {
    if (hasMoved_ && testsLeft_ == 0)
        regroup();
    refit();
    const std::size_t firstLeaf = boxes_.size() / 2;
    std::vector<std::size_t> found;
    for (std::size_t box = 1; box != 0;) {
        testsLeft_ -= testsLeft_ > 0 ? 1 : 0;
        const bool matters = !boxes_[box].isEmpty() && mayMatter(boxes_[box]);
        if (matters && box < firstLeaf) {
            box *= 2;
            continue;
        }
        if (matters)
            found.push_back(items_[box - firstLeaf]);
        box >>= std::countr_one(box); // Up to the nearest first child, and on to its sibling.
        box += box > 0 ? 1 : 0;
    }
    std::ranges::sort(found);
    return found;
}

void BoundsTree::refit() {
    constexpr std::size_t usualDepth = 8;
    if (!changed_.empty() && usualDepth * changed_.size() >= items_.size()) {
        for (std::size_t branch = boxes_.size() / 2 - 1; branch > 0; --branch)
            join(branch);
    } else {
        for (const std::size_t leaf : changed_)
            for (std::size_t branch = leaf / 2; branch > 0; branch /= 2)
                join(branch);
    }
    changed_.clear();
}

void BoundsTree::join(std::size_t branch) {
    boxes_[branch] = boxes_[2 * branch];
    boxes_[branch].add(boxes_[2 * branch + 1]);
}

void BoundsTree::regroup() {
    constexpr std::size_t testsPerItem = 200;
    std::vector<Entry> entries;
    entries.reserve(items_.size());
    for (const std::size_t item : items_)
        entries.push_back({item, boxes_[leaves_[item]], middleOf(boxes_[leaves_[item]])});
    const auto empty = std::ranges::partition(entries, [](const Entry& entry) { return !entry.bounds.isEmpty(); });
    group({entries.begin(), empty.begin()});
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const std::size_t item = items_[index] = entries[index].item;
        leaves_[item] = boxes_.size() / 2 + index;
        boxes_[leaves_[item]] = entries[index].bounds;
    }
    changed_ = leaves_;
    testsLeft_ = testsPerItem * items_.size();
    hasMoved_ = false;
}

} // namespace orrery
