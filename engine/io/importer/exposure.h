#pragma once

#include "engine/scene/scene.h"

namespace orrery {

/// Gives all the lights of a model that was just imported one `light.exposure`, with which they show it neither black
/// nor white. The lights carry it, and not the settings, so that the model looks the same in any scene.
Result<Scene> exposeLights(const Scene& scene);

} // namespace orrery
