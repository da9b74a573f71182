#pragma once

#include "engine/io/importer/polygons/model.h"

#include <assimp/scene.h>

namespace orrery::assimp {

/// Gives an empty scene a node for each group. One that lies too far away for floats gets the middle of its vertices as
/// its position, and they count from there.
void fillScene(aiScene& scene, const polygons::Model& model);

} // namespace orrery::assimp
