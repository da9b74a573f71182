#pragma once

#include "engine/core/result.h"

namespace orrery {

/// Returns when the last window is closed. An empty `file` gives an empty scene.
Status runWindow(const std::string& file, const std::vector<std::string>& overrides, char** argv);

} // namespace orrery
