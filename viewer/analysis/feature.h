#pragma once

#include "viewer/analysis/plot_menu.h"
#include "viewer/host/feature_host.h"

namespace orrery {

/// Plots, events and problems, as pages of the timeline. Other features may show a plot with what it returns.
ShowPlot addAnalysis(FeatureHost& host);

} // namespace orrery
