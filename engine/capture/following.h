#pragma once

#include "engine/geometry/collider.h"
#include "engine/io/files/file_access.h"
#include "engine/io/model_source.h"
#include "engine/timeline/timeline.h"

#include <chrono>

namespace orrery {

/// What a look at the files of a scene's captures has found.
struct CaptureNews {
    Scene scene;
    /// By top: why it has no footage, or cannot take any more.
    std::map<NodeId, Error> failures;
    /// These two keep what is slow to make in its caches until the scene is played.
    std::shared_ptr<const Timeline> timeline;
    std::vector<std::shared_ptr<const Collider>> colliders;
};

/// Reads on in the captures at these tops for about so long. It opens the file of one that has no footage, and of one
/// that has been recorded again, as `access` allows.
CaptureNews followCaptures(const Scene& scene, std::span<const NodeId> tops, FileAccess& access,
                           std::chrono::milliseconds patience);

/// Reads a capture up to its first step. Null if that may yet come.
Result<std::shared_ptr<const Footage>> footageOnceBegun(const ModelSource& source);

} // namespace orrery
