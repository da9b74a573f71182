#pragma once

#include "engine/io/importer/gltf/animations.h"
#include "engine/io/importer/gltf/physics/description.h"

namespace orrery::gltf {

/// A file's nodes as they are in the draft, and its meshes.
struct PlacedModel {
    const tinygltf::Model& model;
    const std::map<int, PlacedNode>& placed;
    std::function<const std::vector<MeshPart>&(int)> meshAt;
};

/// The file's nodes and meshes that give colliders their geometry.
struct CollisionSources {
    std::set<int> nodes;
    std::set<int> meshes;
};

/// For a draft that has its meshes and clips.
CollisionSources addPhysics(const PhysicsDescription& description, const PlacedModel& file, ModelDraft& draft);

} // namespace orrery::gltf
