#pragma once

#include "viewer/render/draw_list.h"

namespace orrery {

/// One draw call: a run of instances of one kind.
struct Batch {
    const Kind* kind = nullptr;
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Items in the order in which they are drawn.
struct Batches {
    std::vector<Instance> instances;
    std::vector<Batch> calls;

    /// One batch for each kind, of the items that the projection sees. Within it they come roughly nearest first, which
    /// spares shading what is hidden. It takes linear time.
    static Batches byKind(std::span<const Item> items, std::span<const Kind> kinds, const Mat4& clipFromEye);
    /// Farthest first wherever two overlap on screen, and otherwise together with their own kind.
    static Batches backToFront(std::span<const Item> items, std::span<const Kind> kinds, const Mat4& clipFromEye,
                               const Vec3& forward);
};

} // namespace orrery
