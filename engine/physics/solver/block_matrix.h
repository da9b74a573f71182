#pragma once

#include "engine/physics/solver/buckets.h"

#include <array>

namespace orrery::rigid {

using Vec6 = std::array<double, 6>;
using Mat6 = std::array<Vec6, 6>; // By rows.

/// A sparse, symmetric and positive matrix of 6 by 6 blocks, solved by Cholesky's method. It is our own because the
/// order of its sums must be the same on every processor.
class BlockMatrix {
public:
    using Link = std::pair<Index, Index>;

    /// Finds an order that keeps it sparse. Gives up if factoring would take more than so many products of blocks.
    bool arrange(std::size_t size, std::span<const Link> links, std::size_t mostCost);
    std::size_t cost() const { return cost_; }

    void clear();
    Mat6& diagonal(Index node) { return diagonals_[places_[node]]; }
    /// Of two linked nodes, only the block in the row of the later one is kept.
    bool isLater(Index node, Index than) const { return places_[node] > places_[than]; }
    Mat6& between(Index later, Index earlier);

    void factor();
    /// By node.
    void solve(std::span<Vec6> values) const;

private:
    std::vector<std::vector<Index>> neighbours_;
    std::vector<std::pair<std::size_t, Index>> queue_;
    std::vector<Index> merged_;
    std::size_t cost_ = 0;

    std::vector<Index> places_; // By node.
    std::vector<Index> nodes_;  // By place, like all that follows.
    std::vector<Mat6> diagonals_;
    std::vector<Index> starts_; // Of each column, in the next two.
    std::vector<Index> rows_;
    std::vector<Mat6> blocks_;
};

} // namespace orrery::rigid
