#pragma once

#include "editor/editor.h"
#include "viewer/host/feature_host.h"

namespace orrery {

class DocumentFiles;
class ScriptWatch;

/// Returns what runs script files, which the command line can ask for too.
ScriptWatch& addFeatures(FeatureHost& host, Editor& editor, DocumentFiles& files);

} // namespace orrery
