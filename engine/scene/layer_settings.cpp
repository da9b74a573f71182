#include "engine/scene/layer_settings.h"

#include "engine/core/text.h"
#include "engine/scene/attributes/settings.h"

namespace orrery {

LayerMatrix layerMatrixOf(const Settings& settings) {
    const Integers& pairs = settings.get(attr::ignoredLayerPairs);
    LayerMatrix matrix;
    for (std::size_t index = 0; index < pairs.size(); index += 2)
        matrix.ignore(pairs[index], pairs[index + 1]);
    return matrix;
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
