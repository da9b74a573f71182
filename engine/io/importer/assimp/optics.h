#pragma once

#include "engine/io/importer/assimp/tree.h"
#include "engine/scene/node.h"

/// Cameras and lights.
namespace orrery::assimp {

/// Turns −Z to the direction, and Y towards `up`.
Quat lookingAlong(const Vec3& direction, const Vec3& up);
/// Where the item's camera or light is in Assimp's frame of the node.
Mat4 opticFrame(const Item& item);

Node makeCamera(const aiCamera& camera, const Source& source);
/// A light that does not fade with distance gets the intensity that it needs at `reach`, in metres.
Node makeLight(const aiLight& light, const Source& source, double reach);

} // namespace orrery::assimp
