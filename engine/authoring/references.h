#pragma once

#include "engine/authoring/edited.h"
#include "engine/scene/hierarchy/occurrences.h"

/// What keeps `joint.a`, `joint.b`, `skin.bones` and `only_path` meaning the same occurrences while the hierarchy
/// changes.
namespace orrery {

/// The `only_path` that picks this path among those of its last node. Empty if there are no others.
Integers onlyPathFor(const Scene& scene, const Path& path);

/// Follows an edit that moves, copies or deletes nodes. A push or probe whose only path has moved goes with it, and one
/// that is left with no path is deleted.
Result<Edited> followChosenPaths(const Scene& before, const Result<Edited>& edited);

/// Follows an edit that only gives shared nodes their own copies. Each joint and skin holds what it held, for which
/// it may need a copy too, and each push or probe stays only where it acts.
Result<Edited> rebindUnshared(const Scene& before, const Result<Edited>& edited);

} // namespace orrery
