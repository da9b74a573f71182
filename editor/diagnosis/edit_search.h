#pragma once

#include "editor/diagnosis/test_choice.h"
#include "viewer/host/feature_host.h"

namespace orrery {

inline constexpr auto editSearchTopic = "edit search";

/// Asks for a test, searches the undo history in the background for the edit since which it fails, and offers to go
/// there.
void findTheEdit(FeatureHost& host, Document& document, TestChoice& tests);

} // namespace orrery
