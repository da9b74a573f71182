#pragma once

#include "viewer/analysis/plot_menu.h"
#include "viewer/host/feature_host.h"

namespace orrery {

class ProblemPage;

/// What other features need of them.
struct AnalysisPages {
    ShowPlot showPlot;
    ProblemPage& problems;
};

/// Plots, events and problems, as pages of the timeline.
AnalysisPages addAnalysis(FeatureHost& host);

} // namespace orrery
