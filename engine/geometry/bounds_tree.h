#pragma once

#include "engine/core/mesh.h"

#include <vector>

namespace orrery {

/// Finds numbered boxes that move. No answer depends on the shape of the tree, or on what was asked before.
class BoundsTree {
public:
    /// All are empty at first.
    explicit BoundsTree(std::size_t count);

    void set(std::size_t item, const Bounds& bounds);
    /// The items that pass the test, in order. It must pass every box that contains one that passes.
    std::vector<std::size_t> find(const BoundsTest& mayMatter);

private:
    void refit();
    void join(std::size_t branch);
    void regroup();

    /// Box 1 is the root, the children of a box `n` are `2n` and `2n + 1`, and the second half are the leaves.
    std::vector<Bounds> boxes_;
    std::vector<std::size_t> items_;   // By leaf, from the first.
    std::vector<std::size_t> leaves_;  // By item.
    std::vector<std::size_t> changed_; // Leaves whose ancestors are out of date; at most one for each item.
    std::size_t testsLeft_ = 0;        // Until searching has cost enough to pay for regrouping.
    bool hasMoved_ = false;            // Since it was regrouped.
};

} // namespace orrery
