#pragma once

#include "viewer/host/feature_host.h"

namespace orrery {

class PhysicsOverlays;

/// Lines of sight, the Scene Values panel and the export of snapshots.
void addEndpoints(FeatureHost& host, PhysicsOverlays& overlays);

} // namespace orrery
