#pragma once

#include "viewer/host/feature_host.h"

namespace orrery {

class PhysicsOverlays;

/// The Overlays menu and the comparison of runs. Other features may add to the layer that it returns.
PhysicsOverlays& addOverlays(FeatureHost& host);

} // namespace orrery
