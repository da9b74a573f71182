#pragma once

#include "engine/scene/scene.h"

#include <optional>

/// How a scene keeps up with captures that get longer, or are recorded again.
namespace orrery {

/// Makes the capture at `top` that of this footage, and keeps the user's changes as `reimport` does. A timeline that
/// ended with the capture still does. While footage that is not all read is shorter than the nodes say, they wait.
Result<Scene> withFootage(const Scene& scene, NodeId top, const std::shared_ptr<const Footage>& footage,
                          Warnings& warnings);
/// As `reimport`, for a model or a capture.
Result<Scene> updateFromSource(const Scene& scene, NodeId top, const Scene& fresh, Warnings& warnings);
/// With each capture as far on as `later` has it, so that an undo takes none of it back.
Scene withFootageOf(const Scene& scene, const Scene& later);

/// If a capture has grown from one scene to the next, the time before which all is as it was.
std::optional<double> grownSince(const Scene& before, const Scene& now);

} // namespace orrery
