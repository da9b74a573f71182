#pragma once

#include "editor/viewpoints/bookmark.h"
#include "viewer/host/feature_host.h"

namespace orrery {

class DocumentFiles;
class ProblemPage;
struct Editor;

/// Shrink, Find the Edit and Verify. `open` shows a small scene in another window.
void addDiagnosis(FeatureHost& host, Editor& editor, DocumentFiles& files, ProblemPage& problems,
                  std::function<void(const QString& file, const Bookmark&)> open);

} // namespace orrery
