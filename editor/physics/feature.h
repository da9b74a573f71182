#pragma once

#include "editor/editor.h"
#include "viewer/host/feature_host.h"

namespace orrery {

/// The push tool and the layer matrix.
void addPhysicsAuthoring(FeatureHost& host, Editor& editor);

} // namespace orrery
