#pragma once

#include "engine/authoring/edited.h"
#include "engine/playback/moment.h"
#include "engine/scene/joint_kinds.h"

/// Edits that make joints, pushes and releases, and that set up layers.
namespace orrery {

/// Joins two bodies where they meet as they start, or one body to the world. The first that is dynamic is `joint.a`,
/// but of a wheel joint, the smaller.
Result<Edited> addJoint(const Scene& scene, std::span<const Path> bodies, const JointKind& kind);

/// In kilograms. Nothing until the body's collider is cooked, if a density decides it.
std::optional<double> massOf(const Moment& moment, std::size_t body);
/// In kg·m², about its centre of mass and along its axes. Nothing until the collider of a simulated body is cooked.
std::optional<Mat3> inertiaOf(const Moment& moment, std::size_t body);
/// Why that body cannot be pushed at the tableau's time, if it cannot.
Status checkPushable(const Tableau& tableau, std::size_t body);
/// Pushes that one occurrence at the tableau's time. The point and the impulse are in scene space.
Result<Edited> addPush(const Tableau& tableau, std::size_t body, const Vec3& point, const Vec3& impulse);

/// Keys `body.type` so that each body follows its keys and its parent up to `time`, and is dynamic from then on.
/// An earlier release moves. A shape without a body gets one.
Result<Scene> releaseAt(const Scene& scene, std::span<const NodeId> nodes, double time);

/// An empty name leaves the layer unnamed.
Result<Scene> renameLayer(const Scene& scene, int layer, const std::string& name);
Result<Scene> setLayersCollide(const Scene& scene, int first, int second, bool collide);

} // namespace orrery
