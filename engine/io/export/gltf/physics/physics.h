#pragma once

#include "engine/io/export/gltf/parts.h"

namespace orrery::exporting::gltf {

/// Bodies, colliders and joints, for a draft that has its nodes and its scene.
Status addPhysics(Draft& file, const Playback& playback, const Progress& progress);

} // namespace orrery::exporting::gltf
