#pragma once

#include "engine/authoring/edited.h"
#include "engine/geometry/shape.h"
#include "engine/scene/attributes/optics.h"

namespace orrery {

/// Named, coloured and resting on y = 0.
Node newShape(ShapeType type);
Node newGroup();
Node newPhysicsRoot();
/// Cameras and lights are aimed at the origin.
Node newCamera();
Node newLight(LightType type);
/// A static slab 20 m wide with its top at y = 0.
Node newFloor();
/// An upright capsule that walks along X.
Node newCharacter();

enum class Zone : std::uint8_t { Plain, Wind, Gravity };

/// A see-through box that is a trigger. Wind blows along its X axis, and its own gravity pulls upwards.
Node newTrigger(Zone zone);

enum class Prefab : std::uint8_t { Arrow, Axes, HollowBox, Stairs };

/// One mob built from components, with its origin at its base. Add it with `insertScene`.
Scene prefab(Prefab kind);

/// Appends a node without children, under a name that no sibling has, such as "Box 2".
Result<Edited> addNode(const Scene& scene, Node node, const Path& parent);

/// The frame that the roots of an inserted scene are placed in: the scene's for a paste, the parent's for a prefab.
enum class RelativeTo : bool { Scene, Parent };

/// Appends copies of the roots of `inserted`, with new IDs and the same sharing. Their materials come along, unless the
/// scene has an equal one, and the duration grows to hold their keys.
Result<Edited> insertScene(const Scene& scene, const Scene& inserted, const Path& parent,
                           RelativeTo frame = RelativeTo::Scene);

/// A scene whose roots are these nodes, each placed where its path puts it, with their own joints and materials.
Result<Scene> extractScene(const Scene& scene, std::span<const Path> paths);

/// Gives each mob a body whose collider follows its shapes. Nodes with no shape to follow are skipped.
Result<Scene> addFittedBody(const Scene& scene, std::span<const NodeId> nodes, BodyType type);
/// Resets every `body.*` and `collider.*` attribute.
Result<Scene> removeBody(const Scene& scene, std::span<const NodeId> nodes);
/// Resets the form of each collider, and keeps its layer and whether it is a trigger.
Result<Scene> resetCollider(const Scene& scene, std::span<const NodeId> nodes);

/// Makes a model of any size a dynamic body, tilted above a new floor, and the timeline long enough to see it settle.
/// A small model also raises the step rate.
Result<Edited> dropOntoFloor(const Scene& scene, const Path& model);

} // namespace orrery
