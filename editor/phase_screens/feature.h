#pragma once

#include "editor/editor.h"
#include "viewer/host/feature_host.h"

namespace orrery {

/// Commands that give shapes a height map, and take it away.
void addPhaseScreens(FeatureHost& host, Editor& editor);

} // namespace orrery
