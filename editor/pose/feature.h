#pragma once

#include "editor/editor.h"
#include "viewer/host/feature_host.h"

namespace orrery {

class DocumentFiles;

/// The Pose panel, the Pose tool and the import of trajectories.
void addPosing(FeatureHost& host, Editor& editor, DocumentFiles& files);

} // namespace orrery
