#pragma once

#include "engine/scene/scene.h"

/// What a program did is a fact, so the nodes of its capture can be renamed, dressed and deleted, but not changed.
namespace orrery {

/// What a node is in a capture. Whatever the user has added to one is `No`.
enum class Recorded : std::uint8_t {
    No,
    Top,
    World,
    Part, // A body, a joint, a piece of a shape, or a group of those.
};

/// `No` for a node that is not in the scene.
Recorded recordedAs(const Scene& scene, NodeId id);
/// Whether the capture decides this attribute of such a node.
bool isRecorded(Recorded kind, const AttributeInfo& attribute);

/// For an edit of one attribute.
Status checkNotRecorded(const Scene& scene, NodeId id, const AttributeInfo& attribute);
/// For an edit of a node of the scene.
Status checkKeepsRecorded(const Scene& scene, const Node& before, const Node& after);
/// For any edit. Deleting and forking pass, and so does whatever a capture's file has changed.
Status checkKeepsRecorded(const Scene& before, const Scene& after);
/// For what else cannot be done with a recorded node. `deed` follows "so", as in "it cannot be pushed".
Error refusalOfRecorded(const Node& node, std::string_view deed);

} // namespace orrery
