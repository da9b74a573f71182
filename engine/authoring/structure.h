#pragma once

#include "engine/authoring/edited.h"

/// Edits of the hierarchy. Each takes the topmost of its paths, in the order of the hierarchy. A change below a shared
/// node shows in every occurrence of that node. A body's own joints are copied, moved and deleted with it.
namespace orrery {

/// Puts a deep copy after each node. A descendant that is also used outside the original is linked, not copied.
Result<Edited> duplicate(const Scene& scene, std::span<const Path> paths, OwnJoints joints = OwnJoints::Follow);
/// `count` is the length of each row, the original included. Each copy is `sceneOffset` from the one before.
Result<Edited> array(const Scene& scene, std::span<const Path> paths, int count, const Vec3& sceneOffset);

/// Moves the nodes into a new one that takes the place of the first. Nothing moves in the scene.
Result<Edited> group(const Scene& scene, std::span<const Path> paths);
/// The new world has the gravity of the one around it.
Result<Edited> wrapInPhysicsRoot(const Scene& scene, std::span<const Path> paths);

/// Moves or reorders nodes. `index` counts all the parent's children before the move, and `noIndex` appends.
/// A node keeps its scene pose, keys included, taking both parents as they are at `time`. One that has another parent
/// keeps its attributes instead.
Result<Edited> reparent(const Scene& scene, std::span<const Path> paths, const Path& parent,
                        std::size_t index = noIndex, double time = 0, OwnJoints joints = OwnJoints::Follow);
/// Gives the nodes one more parent, and keeps their attributes. A root becomes a plain child.
Result<Edited> link(const Scene& scene, std::span<const Path> paths, const Path& parent, std::size_t index = noIndex);

/// Removes each node from the parent on its path, and from the scene if that was its last.
Result<Edited> unlinkHere(const Scene& scene, std::span<const Path> paths, OwnJoints joints = OwnJoints::Follow);
Result<Edited> deleteEverywhere(const Scene& scene, std::span<const Path> paths, OwnJoints joints = OwnJoints::Follow);

/// Gives this occurrence its own copy of the node and its descendants, and of the shared ancestors on its path.
Result<Edited> makeUnique(const Scene& scene, const Path& path);

/// Whether the node has other paths, through a second parent of its own or of an ancestor.
bool occursElsewhere(const Scene& scene, const Path& path);

} // namespace orrery
