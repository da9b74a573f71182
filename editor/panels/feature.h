#pragma once

#include "editor/editor.h"
#include "viewer/host/feature_host.h"

namespace orrery {

class HierarchyPanel;

/// Docks the hierarchy, the history, the inspector and the timeline, and lets them edit.
void addBasicPanels(FeatureHost& host, Editor& editor, HierarchyPanel& hierarchy);

} // namespace orrery
