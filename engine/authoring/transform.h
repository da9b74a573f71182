#pragma once

#include "engine/authoring/edited.h"
#include "engine/authoring/values.h"
#include "engine/timeline/timeline.h"

/// Edits in scene space of the scene that a tableau shows. A drag passes the tableau from its start and its whole
/// change so far. A node moves once, however many of its paths or ancestors are given; a locked one stays.
/// A body takes its own joints along.
namespace orrery {

/// The placement that an edit changes: as the tableau shows it, but at or under a simulated body, where that starts.
Placement editablePlacement(const Tableau& tableau, std::size_t occurrence);

Result<Scene> translate(const Tableau& tableau, std::span<const Path> paths, const Vec3& sceneDelta,
                        const Keying& keying);
/// Euler angles stay Euler angles and follow the turn, so that 450 degrees key as more than a full turn.
Result<Scene> rotate(const Tableau& tableau, std::span<const Path> paths, const Vec3& pivot, const Vec3& axis,
                     double degrees, const Keying& keying);
/// By `factors` along the axes of the frame `axes`. A node at an angle to those stretches along its own axes instead,
/// since it cannot shear.
Result<Scene> scale(const Tableau& tableau, std::span<const Path> paths, const Vec3& pivot, const Quat& axes,
                    const Vec3& factors, const Keying& keying);

/// Keeps the node's scale.
Result<Scene> setScenePose(const Tableau& tableau, const Path& path, const Pose& pose, const Keying& keying);

/// As `setValues` does, for the position, rotation or scale.
Result<Scene> setTransformValues(const Timeline& timeline, std::span<const NodeId> nodes,
                                 const AttributeInfo& attribute, const std::function<Value(const Value&)>& change,
                                 const Keying& keying);

/// Rests each node on the visible surface below it, or else on y = 0. The lowest goes first, so that they stack.
Result<Scene> dropToSurface(const Tableau& tableau, std::span<const Path> paths, const Keying& keying,
                            OwnJoints joints = OwnJoints::Follow);

enum class Edge : std::uint8_t { Min, Centre, Max };

/// Lines up the nodes' bounds along a scene axis with those of the last path.
Result<Scene> align(const Tableau& tableau, std::span<const Path> paths, int axis, Edge edge, const Keying& keying);

} // namespace orrery
