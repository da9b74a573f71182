#pragma once

#include "engine/scene/scene.h"

#include <map>
#include <set>
#include <unordered_map>

namespace orrery {

/// A draft that takes any number of changes and checks them together. References into it stay valid until `freeze`.
class SceneBuilder {
public:
    SceneBuilder() = default;
    explicit SceneBuilder(const Scene& base);

    /// Gives the node a new ID, and appends it to the parent's children or to the roots.
    NodeId add(Node node, std::optional<NodeId> parent = std::nullopt);
    MaterialId add(Material material);
    /// Keeps the ID. The node is a root unless another lists it as a child.
    Status insert(Node node);
    Status insert(Material material);
    /// Its parents, or the mobs that use the material, must let go before `freeze`. Joints, skins and clips do so by
    /// themselves.
    void erase(NodeId id);
    void erase(MaterialId id);

    const Node* find(NodeId id) const;
    /// The node or material must exist.
    Node& edit(NodeId id);
    Material& edit(MaterialId id);
    Settings& settings() { return settings_; }
    /// For no parent, the order of the roots. A node that loses its last parent joins the end of those.
    std::vector<NodeId>& childrenOf(std::optional<NodeId> parent);

    /// The new scene, with its clips applied and its version counters advanced. The builder is spent afterwards.
    Result<Scene> freeze();
    /// With these counters, whatever has changed.
    Result<Scene> freeze(const Versions& versions);

private:
    class Freezer;

    Scene base_;
    Scene scene_;
    std::unordered_map<NodeId, Node> drafts_;
    std::set<NodeId> erased_;
    std::map<MaterialId, Material> materialDrafts_;
    std::optional<std::vector<NodeId>> roots_; // Copied when first needed.
    Settings settings_;
};

} // namespace orrery
