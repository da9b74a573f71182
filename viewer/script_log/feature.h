#pragma once

#include "viewer/host/feature_host.h"
#include "viewer/probe/probe_services.h"

namespace orrery {

/// What scripts print and ask, as a page of the timeline and in the viewport.
void addScriptLog(FeatureHost& host, const ProbeServices& probes);

} // namespace orrery
