#pragma once

#include "viewer/host/feature_host.h"

namespace orrery {

inline constexpr auto verifyTopic = "verify";

/// Does what `orrery verify` does, in the background, and offers to go to the first step and body that differ.
void verifyScene(FeatureHost& host);

} // namespace orrery
