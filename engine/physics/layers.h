#pragma once

#include "engine/core/mesh.h"

#include <array>

namespace orrery {

inline constexpr int layerCount = 32;

struct LayerMask {
    std::uint32_t bits = ~std::uint32_t{0};

    bool contains(int layer) const { return (bits >> layer & 1U) != 0; }
    bool operator==(const LayerMask&) const = default;
};

/// Which layers collide with which; at first, all of them. It is symmetric, and has no say in queries.
class LayerMatrix {
public:
    /// Does nothing if a layer is out of range.
    void ignore(std::int64_t a, std::int64_t b, bool ignored = true);
    /// True if a layer is out of range: it collides with nothing.
    bool ignores(std::int64_t a, std::int64_t b) const;
    /// As a value of `ignored_layer_pairs`: each pair once, in order.
    Integers ignoredPairs() const;
    bool operator==(const LayerMatrix&) const = default;

private:
    std::array<std::uint32_t, layerCount> ignored_{};
};

} // namespace orrery
