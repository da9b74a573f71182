#pragma once

#include "viewer/host/feature_host.h"

namespace orrery {

class ProblemPage;

/// Plots, events and problems, as pages of the timeline.
ProblemPage& addAnalysis(FeatureHost& host);

} // namespace orrery
