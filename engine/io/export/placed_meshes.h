#pragma once

#include "engine/core/progress.h"
#include "engine/io/export/omissions.h"
#include "engine/timeline/timeline.h"

namespace orrery::exporting {

inline constexpr std::string_view triggerOmission = "a trigger is not solid, so its shape is left out";

/// The surfaces and sketches that are visible and belong to no trigger, in order of occurrence.
std::vector<const Surface*> visibleMeshes(const Tableau& tableau);
/// Names the visible triggers.
void noteTriggers(const Tableau& tableau, Omissions& omissions);

/// In another frame, with normals of unit length. Its triangles still face outwards if the frame mirrors.
MeshData placed(const MeshData& mesh, const Placement& frame);
/// Deformed, and in scene space.
MeshData placed(const Tableau& tableau, const Surface& surface);

/// Up, for a normal that has no direction.
Vec3f unitNormal(const Vec3& normal);
Vec3f normalOf(const MeshData& mesh, const Triangle& triangle);

/// Stops at the first failure, or when it is cancelled.
Status forEachMesh(std::span<const Surface* const> meshes, const Progress& progress,
                   const std::function<Status(const Surface&)>& visit);

} // namespace orrery::exporting
