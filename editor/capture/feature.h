#pragma once

#include "editor/editor.h"
#include "viewer/host/feature_host.h"

namespace orrery {

class DocumentFiles;

/// Follows captures as they grow, records programs, and lets models stand in for bodies.
void addCaptures(FeatureHost& host, Editor& editor, DocumentFiles& files);

} // namespace orrery
