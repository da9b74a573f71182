#pragma once

#include "editor/editor.h"
#include "viewer/host/feature_host.h"

namespace orrery {

/// Terrain to add, and the tool that sculpts it.
void addTerrain(FeatureHost& host, Editor& editor);

} // namespace orrery
