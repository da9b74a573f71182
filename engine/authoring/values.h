#pragma once

#include "engine/scene/scene_builder.h"

#include <functional>

namespace orrery {

/// Where the playhead is, and whether a change to an attribute without keys starts a track.
struct Keying {
    double time = 0;
    bool autoKey = false;
};

/// Puts a key at the playhead if the attribute has a track or auto-key starts one, and else sets the authored value.
/// A track that starts after time 0 also gets the old value at 0. While physics moves a body, position and rotation
/// mean its starting pose. So does velocity, unless it is a character. A joint's coordinate always means its start.
/// The node must exist and own the attribute.
void setValue(SceneBuilder& draft, NodeId node, const AttributeInfo& attribute, const Value& value,
              const Keying& keying);

/// Keeps the ease and tangents of a key that it replaces. A new key eases like the one before it. No key is unset: a
/// servo's target gets the start that it stands for.
void putKey(Node& node, const AttributeInfo& attribute, double time, Value value);

/// The value that `setValue` at this time would replace.
Value editableValue(const Node& node, const AttributeInfo& attribute, double time);

/// Changes each node that owns the attribute, and skips the others.
Result<Scene> setValues(const Scene& scene, std::span<const NodeId> nodes, const AttributeInfo& attribute,
                        const std::function<Value(const Value& current)>& change, const Keying& keying);

struct MaterialAdded {
    Scene scene;
    MaterialId material;
};

/// Adds a material under a name that no other has, and assigns it to the mobs among `nodes`.
Result<MaterialAdded> addMaterial(const Scene& scene, std::span<const NodeId> nodes, Material material = {});
Result<Scene> renameMaterial(const Scene& scene, MaterialId material, std::string name);
/// The mobs that used it get the default material.
Result<Scene> removeMaterial(const Scene& scene, MaterialId material);

} // namespace orrery
