#pragma once

#include "engine/capture/nodes/draft.h"
#include "engine/footage/format/descriptions.h"

namespace orrery::captured {

/// A shape as nodes: one, or a group of them.
struct ShapeTree {
    Node node;
    std::vector<ShapeTree> parts;

    /// Whether a body can be that shape itself.
    bool isPlain() const;
};

/// What the shapes of one world have in common.
struct ShapeStyle {
    bool isFlat = false;
    double planeSize = 20; // Metres that are drawn of what has no end.
};

/// The parts that have no colour of their own get that one.
ShapeTree shapeTreeOf(const BodyInfo& body, const ShapeStyle& style, const Vec4f& color);
/// As components of that node.
void addShapeTree(Draft& draft, ShapeTree tree, NodeId parent, std::size_t number);
/// "Box".
std::string_view nounFor(const ShapeInfo* shape);

} // namespace orrery::captured
