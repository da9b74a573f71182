#pragma once

#include "engine/authoring/edited.h"
#include "engine/playback/moment.h"

/// Edits that write simulated motion into the scene. They take the dynamic bodies and characters at or below their
/// paths, and the empty path is the whole scene.
namespace orrery {

/// A node has one set of attributes, so it cannot take the poses of several occurrences.
enum class SharedBodies : bool { Refuse, MakeUnique };

/// The paths of the simulated bodies at or below `paths` whose node also occurs on another path.
std::vector<Path> sharedBodies(const Scene& scene, std::span<const Path> paths);

/// The bodies start at rest from where the moment shows them, and their joints keep their zeros, limits and
/// targets. A character keeps its walk.
Result<Edited> useAsStart(const Moment& moment, std::span<const Path> paths,
                          SharedBodies shared = SharedBodies::Refuse);

/// The bodies become kinematic, with keys that repeat their motion at every frame. Their worlds must be recorded up to
/// the scene's duration. It takes the bodies that scripts move too, and keeps the time at which a script destroys one.
Result<Edited> bakeToKeys(const std::shared_ptr<const Playback>& playback, std::span<const Path> paths,
                          SharedBodies shared = SharedBodies::Refuse);

} // namespace orrery
