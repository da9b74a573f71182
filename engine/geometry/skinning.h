#pragma once

#include "engine/core/mesh.h"

/// The arithmetic of skins and morphs, which what is drawn and what collides have in common.
namespace orrery {

using BoneMatrix = glm::mat4x3;

/// What a bone does to a vertex. `binds` has three rows for each bone, and `boneInMesh` is where the bone is now.
BoneMatrix boneMatrix(const Quads& binds, std::size_t bone, const Mat4& boneInMesh);
/// `indices` and `weights` have one or more rows for each vertex. There may be no normals.
void applySkin(std::span<Vec3f> vertices, std::span<Vec3f> normals, const Quads& indices, const Quads& weights,
               std::span<const BoneMatrix> bones);
void addScaled(std::span<Vec3f> points, const Points& offsets, float weight);

} // namespace orrery
