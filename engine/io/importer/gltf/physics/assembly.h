#pragma once

#include "engine/geometry/collider.h"
#include "engine/io/importer/draft_tree.h"
#include "engine/io/importer/gltf/physics/physics.h"

namespace orrery::gltf {

/// One of the file's bodies.
struct AssembledBody {
    std::vector<ColliderRecipe::Source> sources; // In the frame of its node.
    /// Further bodies that are fixed to it, for the colliders with another material or filter than its first.
    std::vector<NodeId> pieces;
};

/// What the steps of `addPhysics` share.
struct Assembly {
    const PhysicsDescription& description;
    const PlacedModel& file;
    ModelDraft& draft;
    DraftTree tree;                         // As the file has it.
    std::map<NodeId, int> indices;          // Of the nodes that the description has terms for.
    std::map<NodeId, AssembledBody> bodies; // Triggers aside.
    std::map<NodeId, NodeId> holders;       // By node: the body that a joint's frame there is on.
    std::map<NodeId, NodeId> added;         // The pieces and triggers that are children at the origin of these nodes.
    CollisionSources used;

    Node& edit(NodeId id) const { return draft.builder().edit(id); }
    /// `noNode` if it is not in the scene.
    NodeId idOf(int index) const;
    /// Empty ones for a node that has none.
    const NodeTerms& termsOf(NodeId id) const;
    /// The transform that puts a child of the body where that node of the file is.
    Transform placeWithin(NodeId body, NodeId id) const;
    /// To the digits that the file's numbers are good for.
    Vec3 tidied(const Vec3& vector) const;
    void warn(NodeId id, std::string_view problem) const;
};

/// Of a file of our own: the types of nodes, and all the digits of their transforms.
void restoreNodes(const PhysicsDescription& description, const PlacedModel& file, ModelDraft& draft);
/// The file's node that becomes the joint, of one that has a link.
int jointNodeOf(int index, const NodeTerms& terms);
/// Sets the attributes and tracks that the extras hold.
void applyExtras(Assembly& assembly, NodeId id, const Json& extras);
/// The settings, and away with what the export made up.
void finishRestoring(Assembly& assembly);

void addBodies(Assembly& assembly);
/// Makes the geometry of the node `id` a part of `body`, and gives its shapes. `isCovered` says that whatever is at
/// that node is part of that body anyway.
std::vector<Node> addGeometry(Assembly& assembly, const Geometry& geometry, NodeId id, NodeId body, bool isCovered);
void addMotion(Assembly& assembly, NodeId id, const MotionTerms& motion);
void addJoints(Assembly& assembly);

struct Weight {
    double mass = 1;
    Vec3 centre{0};  // In the body's frame, without its scale.
    Mat3 inertia{1}; // About that.
};

/// Of a dynamic body, with its pieces.
Weight weightOf(const Assembly& assembly, NodeId id);
/// Makes its pieces dynamic like it, all with the same centre of mass and equal shares of its mass and inertia.
void shareWeight(Assembly& assembly, NodeId id);

} // namespace orrery::gltf
