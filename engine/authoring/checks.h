#pragma once

#include "engine/authoring/edited.h"
#include "engine/scene/scene_builder.h"

/// What edits do with their arguments first, and with their draft last.
namespace orrery {

Status checkPath(const Scene& scene, const Path& path);
/// Also refuses the empty path.
Status checkNodePath(const Scene& scene, const Path& path);
Status checkNodes(const Scene& scene, std::span<const NodeId> nodes);

/// The topmost paths in the order of the hierarchy, one for each link from a parent to a child. At least one.
Result<std::vector<Path>> chosenLinks(const Scene& scene, std::span<const Path> paths);

/// Freezes the draft, and keeps the paths of the selection that the new scene has.
Result<Edited> finish(SceneBuilder& draft, std::vector<Path> selection);

/// The name in quotation marks, for messages.
std::string quotedName(const Scene& scene, NodeId node);

} // namespace orrery
