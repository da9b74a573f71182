#pragma once

#include "editor/editor.h"
#include "viewer/host/feature_host.h"

namespace orrery {

class DocumentFiles;
class PhysicsOverlays;

/// Fork Here, Compare with Capture, and the ghost with its drift.
void addForks(FeatureHost& host, Editor& editor, DocumentFiles& files, PhysicsOverlays& overlays);

} // namespace orrery
