#pragma once

#include <cstdint>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

namespace orrery::rigid {

using Index = std::uint32_t;
inline constexpr Index nobody = std::numeric_limits<Index>::max();

/// Numbered items, sorted into numbered buckets. Each bucket keeps them in order.
class Buckets {
public:
    /// `bucketOf(item)` may be nobody, which leaves the item out.
    template <class BucketOf>
    void fill(std::size_t buckets, std::size_t items, const BucketOf& bucketOf) {
        starts_.assign(buckets + 2, 0);
        homes_.resize(items);
        for (Index item = 0; item < items; ++item)
            if ((homes_[item] = bucketOf(item)) != nobody)
                ++starts_[homes_[item] + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        items_.resize(starts_.back());
        for (Index item = 0; item < items; ++item)
            if (homes_[item] != nobody)
                items_[starts_[homes_[item] + 1]++] = item;
    }

    /// Gives the items other numbers.
    void rename(std::span<const Index> numbers) {
        for (Index& item : items_)
            item = numbers[item];
    }

    /// Bucket by bucket.
    std::span<const Index> items() const { return items_; }
    std::span<const Index> operator[](std::size_t bucket) const {
        return std::span(items_).subspan(starts_[bucket], starts_[bucket + 1] - starts_[bucket]);
    }

private:
    std::vector<Index> starts_;
    std::vector<Index> homes_;
    std::vector<Index> items_;
};

/// Sets of numbered items that can be merged. The lowest item of a set is its root.
class Unions {
public:
    void reset(std::size_t items) {
        parents_.resize(items);
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    Index rootOf(Index item) {
        while (parents_[item] != item)
            item = parents_[item] = parents_[parents_[item]];
        return item;
    }

    Index unite(Index a, Index b) {
        a = rootOf(a);
        b = rootOf(b);
        return parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<Index> parents_;
};

} // namespace orrery::rigid
