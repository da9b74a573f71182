#pragma once

#include "viewer/analysis/plot_menu.h"
#include "viewer/host/feature_host.h"

namespace orrery {

class PhysicsOverlays;

/// The Contacts panel, and its marks in the viewport.
void addContacts(FeatureHost& host, PhysicsOverlays& overlays, const ShowPlot& showPlot);

} // namespace orrery
