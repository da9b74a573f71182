#pragma once

#include "editor/editor.h"
#include "viewer/host/feature_host.h"

namespace orrery {

/// The Sweep panel with Goal Seek, and the ghosts of its trials.
void addSweeps(FeatureHost& host, Editor& editor);

} // namespace orrery
