#pragma once

#include "viewer/host/feature_host.h"

namespace orrery {

class DocumentFiles;
struct Editor;

/// A file reopens as it was left, and the window can copy the command line that opens it as it is now.
void addViewpoints(FeatureHost& host, Editor& editor, DocumentFiles& files);

} // namespace orrery
