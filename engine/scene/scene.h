#pragma once

#include "engine/core/chunk_table.h"
#include "engine/scene/node.h"

namespace orrery {

/// An immutable value that shares structure with the scenes that it was edited from, so copies are cheap.
/// Every scene is valid: SceneBuilder is the only way to make one that is not empty.
class Scene {
public:
    using NodeTable = ChunkTable<NodeId, Node>;
    using MaterialTable = ChunkTable<MaterialId, Material>;

    const NodeTable& nodes() const { return nodes_; }
    const MaterialTable& materials() const { return materials_; }
    const Settings& settings() const { return *settings_; }
    const Versions& versions() const { return versions_; }

    /// The nodes without parents, in their authored order.
    std::span<const NodeId> roots() const { return *roots_; }
    const Node* find(NodeId id) const { return nodes_.find(id); }
    /// The node must exist.
    const Node& node(NodeId id) const { return *nodes_.find(id); }
    /// The roots for the empty path.
    std::span<const NodeId> childrenAt(std::span<const NodeId> path) const;
    /// In order of ID.
    std::span<const NodeId> parentsOf(NodeId id) const;
    bool isShared(NodeId id) const { return parentsOf(id).size() > 1; }
    bool contains(const Path& path) const;
    /// The nodes of type clip, in order of ID.
    std::span<const NodeId> clips() const { return clips_.items(); }

    /// The default material if the node has none.
    const Material& materialOf(const Node& node) const;

    /// The content of `earlier` with this scene's counters advanced, which is what undo needs.
    Scene restored(const Scene& earlier) const;

private:
    friend class SceneBuilder;

    NodeTable nodes_;
    ChunkTable<NodeId, std::vector<NodeId>> parents_;
    MaterialTable materials_;
    std::shared_ptr<const std::vector<NodeId>> roots_ = std::make_shared<const std::vector<NodeId>>();
    SharedArray<NodeId> clips_;
    std::shared_ptr<const Settings> settings_ = std::make_shared<const Settings>();
    Versions versions_;
    std::int64_t nextNode_ = 1;
    std::int64_t nextMaterial_ = 1;
};

} // namespace orrery
