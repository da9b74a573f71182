#pragma once

#include "engine/scene/scene.h"

namespace orrery {

/// Turning a clip on turns its rivals off, and makes the timeline long enough for one pass of it.
Result<Scene> setClipPlaying(const Scene& scene, NodeId clip, bool plays);
/// Changes its speed so that its first pass ends at that time, or as near to it as the range of speeds allows.
Result<Scene> stretchClip(const Scene& scene, NodeId clip, double end);

} // namespace orrery
