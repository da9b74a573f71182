#pragma once

#include "engine/io/importer/gltf/animations.h"
#include "engine/io/importer/gltf/physics/physics.h"

namespace orrery::gltf {

/// Names the scenes, nodes, meshes and extras of the model that the draft has not got, and what it refers to but
/// lacks. `scene` is the one that was read.
void warnOfLeftovers(const tinygltf::Model& model, const tinygltf::Scene* scene,
                     const std::map<int, PlacedNode>& placed, const CollisionSources& colliding, ModelDraft& draft);

} // namespace orrery::gltf
