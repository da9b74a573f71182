#pragma once

#include "engine/physics/layers.h"
#include "engine/scene/node.h"

namespace orrery {

LayerMatrix layerMatrixOf(const Settings& settings);
/// Empty if it has none.
std::string layerName(const Settings& settings, int layer);
/// "3 (Ground)", or "3" without a name.
std::string describeLayer(const Settings& settings, int layer);

} // namespace orrery
