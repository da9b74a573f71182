#pragma once

#include "viewer/host/feature_host.h"

namespace orrery {

/// Writes the scene as a model, in any of the export formats.
void addModelExport(FeatureHost& host);

} // namespace orrery
