#pragma once

#include "engine/world/world_def.h"

/// The colliders that change with time: those whose scale, parts, bones or morphs are keyed, or moved by a script.
namespace orrery {

/// Without a time, it is as authored: with no regard to keys and lifespans.
ColliderRecipe recipeAt(const WorldDef& def, const BodyDef& body, std::optional<double> time);

/// `known` are the colliders at any other time, and are themselves the answer if none differs.
std::shared_ptr<const Colliders> collidersAt(const WorldDef& def, std::shared_ptr<const Colliders> known,
                                             std::optional<double> time);

/// Whether the collider changes all at once after `from` and up to `to`: a shape comes or goes, or a key is stepped.
bool colliderJumps(const WorldDef& def, const BodyDef& body, double from, double to);

/// The rigid move, in the body's frame, that takes the part nearest to a point from one collider to the next, as it is
/// felt at that point. None unless their parts correspond.
Pose localMove(const Collider& from, const Collider& to, const Vec3& point);

} // namespace orrery
