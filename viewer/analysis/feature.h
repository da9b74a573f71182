#pragma once

#include "viewer/host/feature_host.h"

namespace orrery {

/// Plots, events and problems, as pages of the timeline.
void addAnalysis(FeatureHost& host);

} // namespace orrery
