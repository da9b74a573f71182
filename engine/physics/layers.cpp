#include "engine/physics/layers.h"

namespace orrery {
namespace {

bool areLayers(std::int64_t a, std::int64_t b) {
    return std::min(a, b) >= 0 && std::max(a, b) < layerCount;
}

} // namespace

void LayerMatrix::ignore(std::int64_t a, std::int64_t b, bool ignored) {
    if (!areLayers(a, b))
        return;
    for (const auto& [row, column] : {std::pair(a, b), std::pair(b, a)}) {
        std::uint32_t& bits = ignored_[static_cast<std::size_t>(row)];
        bits = ignored ? bits | 1U << column : bits & ~(1U << column);
    }
}

bool LayerMatrix::ignores(std::int64_t a, std::int64_t b) const {
    return !areLayers(a, b) || (ignored_[static_cast<std::size_t>(a)] >> b & 1U) != 0;
}

Integers LayerMatrix::ignoredPairs() const {
    std::vector<std::int64_t> pairs;
    for (std::int64_t a = 0; a < layerCount; ++a)
        for (std::int64_t b = a; b < layerCount; ++b)
            if (ignores(a, b))
                pairs.insert(pairs.end(), {a, b});
    return Integers(std::move(pairs));
}

} // namespace orrery
