#pragma once

#include "editor/editor.h"
#include "viewer/host/feature_host.h"

namespace orrery {

class DocumentFiles;

/// Re-imports models, and edits their clips and sources.
void addModels(FeatureHost& host, Editor& editor, DocumentFiles& files);

} // namespace orrery
