#pragma once

#include "engine/authoring/edited.h"

/// A stand-in is a model that is drawn in place of a body's own shapes, and collides with nothing. Hiding or fading a
/// body would do the same to the model below it, so its shapes get a clear copy of their material instead.
namespace orrery {

/// Puts one copy of an imported model under all the bodies that the paths lead into, in place of any that they had,
/// and selects it. It starts upright at a body's origin.
Result<Edited> addStandIn(const Scene& scene, std::span<const Path> paths, const Scene& model);
/// Draws the bodies' own shapes again, also where the model has been deleted.
Result<Scene> removeStandIns(const Scene& scene, std::span<const Path> paths);

/// The innermost body on a path. Empty if there is none.
Path bodyAround(const Scene& scene, Path path);
bool hasStandIn(const Scene& scene, const Node& body);
/// For bodies whose capture has given them other shapes since `before`.
Result<Scene> hideNewShapesUnderStandIns(const Scene& before, const Scene& grown);

} // namespace orrery
