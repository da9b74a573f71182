#pragma once

#include "editor/editor.h"
#include "viewer/host/feature_host.h"

namespace orrery {

/// Commands for 2D worlds, and the view that faces one.
void addFlatWorlds(FeatureHost& host, Editor& editor);

} // namespace orrery
