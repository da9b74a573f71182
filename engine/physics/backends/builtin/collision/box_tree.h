#pragma once

#include "engine/physics/backends/builtin/math/vectors.h"

#include <span>
#include <vector>

namespace orrery::builtin {

/// The space that a box passes through.
class Corridor {
public:
    explicit Corridor(const Box& start, const Vec& travel = {});

    bool meets(const Box& box) const { return around_.meets(box) && (travel_ == Vec() || passesThrough(box)); }
    const Box& around() const { return around_; }

private:
    bool passesThrough(const Box& box) const;

    Box start_;
    Vec travel_;
    Box around_;
};

/// A bounding volume hierarchy over numbered boxes.
class BoxTree {
public:
    BoxTree() = default;
    /// Leaves out the empty ones.
    explicit BoxTree(std::span<const Box> boxes);

    /// Those that meet the corridor, in order, so that nothing depends on how the tree was split.
    void find(const Corridor& corridor, std::vector<std::uint32_t>& found) const;

private:
    struct Leaf {
        Box box;
        std::uint32_t number = 0;
    };
    /// In depth-first order.
    struct Branch {
        Box box;
        std::uint32_t first = 0; // Its leaves, if it has no branches.
        std::uint32_t end = 0;
        std::uint32_t next = 0; // The first branch that is not below it.
    };

    void split(std::uint32_t first, std::uint32_t end);

    std::vector<Leaf> leaves_;
    std::vector<Branch> branches_;
};

} // namespace orrery::builtin
