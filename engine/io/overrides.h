#pragma once

#include "engine/scene/scene.h"

namespace orrery {

/// Applies `PATH:ATTRIBUTE=VALUE`. The value is JSON, a bare word or `x,y,z`, and the path `/` means the settings.
Result<Scene> applyOverride(const Scene& scene, std::string_view assignment);
Result<Scene> applyOverrides(const Scene& scene, std::span<const std::string> assignments);

} // namespace orrery
