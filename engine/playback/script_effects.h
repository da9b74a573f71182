#pragma once

#include "engine/playback/playback.h"
#include "engine/world/scripts/script_step.h"

#include <set>

/// What scripts have done to a scene by some time, read from its recordings as far as they go. With `coasting`, what
/// they moved in the last step goes on at that speed for so many seconds, which is how velocities are measured.
namespace orrery {

/// Of the last step up to that time. Null at step 0, and without scripts.
std::shared_ptr<const ScriptStep> scriptsAt(const PlayedWorld& world, double time);

/// Whoever asks for a body's place, type or properties asks this, and not the plan's. Its layer matrix is the scene's.
std::shared_ptr<const WorldDef> defAt(const PlayedWorld& world, double time, double coasting = 0);
AlteredNodes alteredNodesAt(const Playback& playback, double time, double coasting = 0);
/// As `Timeline::placementAt` does for the time `coasting` later.
Placement placementAt(const Playback& playback, std::size_t occurrence, double time,
                      std::span<const SimulatedPose> simulated, double coasting = 0);

/// The occurrences on which a script has set one of the attributes.
std::set<std::size_t> alteredBy(const Playback& playback, double time,
                                std::initializer_list<const AttributeInfo*> attributes);

/// With the changes of keys and scripts. Null until they are cooked.
std::shared_ptr<const Colliders> collidersAt(const PlayedWorld& world, Time time);

} // namespace orrery
