#pragma once

#include "engine/scene/scene.h"

/// Edits are functions from scene to scene. One that fails changes nothing and says why.
namespace orrery {

Result<Scene> setAttribute(const Scene& scene, NodeId node, const AttributeInfo& attribute, const Value& value);
Result<Scene> setAttribute(const Scene& scene, MaterialId material, const AttributeInfo& attribute, const Value& value);
Result<Scene> setSetting(const Scene& scene, const AttributeInfo& attribute, const Value& value);
Result<Scene> rename(const Scene& scene, NodeId node, std::string name);
/// No keys remove the track.
Result<Scene> setTrack(const Scene& scene, NodeId node, const AttributeInfo& attribute, std::vector<Key> keys);

/// Removes the nodes from every parent, with the descendants that nothing else holds.
Result<Scene> removeNodes(const Scene& scene, std::span<const NodeId> nodes);

class SceneBuilder;

/// Erases each candidate that has no parent left in the draft, and so on downwards. Only links of `scene` are looked
/// at.
void eraseOrphans(SceneBuilder& draft, const Scene& scene, std::vector<NodeId> candidates);

} // namespace orrery
