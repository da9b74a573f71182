#pragma once

#include "editor/editor.h"
#include "viewer/host/feature_host.h"

namespace orrery {

class DocumentFiles;
class ScriptWatch;

/// The Script menu, the script editor and the console. Returns what runs script files.
ScriptWatch& addScripting(FeatureHost& host, Editor& editor, DocumentFiles& files);

} // namespace orrery
