#include "engine/physics/layers.h"

#include "engine/core/text.h"

namespace orrery {
namespace {

bool areLayers(std::int64_t a, std::int64_t b) {
    return std::min(a, b) >= 0 && std::max(a, b) < layerCount;
}

} // namespace

LayerMatrix LayerMatrix::of(const Settings& settings) {
    const Integers& pairs = settings.get(attr::ignoredLayerPairs);
    LayerMatrix matrix;
    for (std::size_t index = 0; index < pairs.size(); index += 2)
        matrix.ignore(pairs[index], pairs[index + 1]);
    return matrix;
}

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

std::string layerName(const Settings& settings, int layer) {
    const std::vector<std::string> names = splitLines(settings.get(attr::layerNames));
    return layer >= 0 && layer < std::ssize(names) ? names[static_cast<std::size_t>(layer)] : std::string();
}

std::string describeLayer(const Settings& settings, int layer) {
    const std::string name = layerName(settings, layer);
    return name.empty() ? std::to_string(layer) : fmt::format("{} ({})", layer, name);
}

} // namespace orrery
