#pragma once

#include "editor/editor.h"
#include "viewer/host/feature_host.h"

namespace orrery {

/// The Animation menu, the timeline's buttons, and its pages of keys and curves.
void addAnimation(FeatureHost& host, Editor& editor);

} // namespace orrery
