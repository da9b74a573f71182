#pragma once

#include "engine/scene/node.h"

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
    static LayerMatrix of(const Settings& settings);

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

/// Empty if it has none.
std::string layerName(const Settings& settings, int layer);
/// "3 (Ground)", or "3" without a name.
std::string describeLayer(const Settings& settings, int layer);

} // namespace orrery
