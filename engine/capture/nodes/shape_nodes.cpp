#include "engine/capture/nodes/shape_nodes.h"

#include "engine/geometry/convex_hull.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"

namespace orrery::captured {
namespace {

using Kind = ShapeInfo::Kind;
using Use = PartInfo::Use;

/// In metres. A plane collides as a box this wide and a tenth as deep.
constexpr double endless = 20'000;
/// And a chain's line collides and is drawn as walls this thick.
constexpr double chainThickness = 0.001;
constexpr double drawnChainThickness = 0.05;
constexpr double chainDepth = 0.5;

bool isSame(double one, double other) {
    return std::abs(one - other) <= 1e-6 * std::abs(one);
}

void setScale(Node& node, const Vec3& scale) {
    constexpr double least = 1e-9;
    setWithin(node, attr::scale, mix(Vec3(least), scale, greaterThan(abs(scale), Vec3(least))));
}

void setBox(Node& node, const Vec3& size) {
    node.set(attr::shapeType, toValue(ShapeType::Box));
    setWithin(node, attr::shapeSize, abs(size));
}

/// The scale goes into its sizes where that gives the same shape.
void setRound(Node& node, ShapeType type, const Vec3& size, const Vec3& scale) {
    const bool keepsItsKind = isSame(scale.x, scale.z) && scale.x > 0 && scale.y > 0 &&
                              (type == ShapeType::Cylinder || type == ShapeType::Cone || isSame(scale.x, scale.y));
    const Vec3 scaled = keepsItsKind ? size * scale : size;
    node.set(attr::shapeType, toValue(type));
    setWithin(node, attr::shapeRadius, scaled.x / 2);
    if (type != ShapeType::Sphere)
        setWithin(node, attr::shapeHeight, scaled.y);
    if (!keepsItsKind)
        setScale(node, scale);
}

void setMesh(Node& node, const Points& vertices, const Triangles& triangles, const Vec3& scale) {
    if (triangles.empty())
        return;
    node.set(attr::shapeType, toValue(ShapeType::Mesh));
    node.set(attr::shapeVertices, vertices);
    node.set(attr::shapeTriangles, triangles);
    setScale(node, scale);
}

/// What is flat is given a depth like its width, so that it can be seen from any side.
double depthFor(const Vec3& size) {
    return std::max(std::min(size.x, size.y), 1e-3 * std::max(size.x, size.y));
}

MeshPointer extruded(const ShapeInfo& shape) {
    const auto half = static_cast<float>(depthFor(shape.bounds.size()) / 2);
    std::vector<Vec3f> points;
    for (const Vec3f& vertex : shape.vertices)
        points.insert(points.end(), {{vertex.x, vertex.y, -half}, {vertex.x, vertex.y, half}});
    return convexHull(Points(std::move(points)));
}

/// In metres.
void setWalls(Node& node, const ShapeInfo& chain, const Vec3& scale, double thickness) {
    constexpr std::array<Triangle, 12> sides{{{0, 2, 3},
                                              {0, 3, 1},
                                              {4, 5, 7},
                                              {4, 7, 6},
                                              {0, 1, 5},
                                              {0, 5, 4},
                                              {2, 6, 7},
                                              {2, 7, 3},
                                              {0, 4, 6},
                                              {0, 6, 2},
                                              {1, 3, 7},
                                              {1, 7, 5}}};
    std::vector<Vec3f> vertices;
    std::vector<Triangle> triangles;
    for (std::size_t index = 1; index < chain.vertices.size(); ++index) {
        const std::array ends{Vec2(chain.vertices[index - 1]) * Vec2(scale), Vec2(chain.vertices[index]) * Vec2(scale)};
        const Vec2 along = normalize(ends[1] - ends[0]);
        if (!isFinite(Vec3(along, 0)) || !(length(ends[0]) + length(ends[1]) < Range().max))
            continue;
        for (const Triangle& side : sides)
            triangles.push_back(side + static_cast<unsigned>(vertices.size()));
        for (unsigned corner = 0; corner < 8; ++corner)
            vertices.emplace_back(ends[corner & 1U] +
                                      Vec2(-along.y, along.x) * thickness * ((corner & 2U) != 0 ? 0.5 : -0.5),
                                  chainDepth * ((corner & 4U) != 0 ? 0.5 : -0.5));
    }
    setMesh(node, Points(std::move(vertices)), Triangles(std::move(triangles)), Vec3(1));
}

bool drawsAnythingElse(const ShapeInfo& shape, Use use) {
    return use != Use::Collides &&
           (shape.kind != Kind::Compound || std::ranges::any_of(shape.parts, [](const PartInfo& part) {
                return drawsAnythingElse(*part.shape, part.use);
            }));
}

class Shaper {
public:
    /// What only collides is drawn too if nothing else is.
    Shaper(const ShapeStyle& style, bool hidesColliders) : style_(style), hidesColliders_(hidesColliders) {}

    /// `outer` is about how much the groups above it stretch it.
    ShapeTree treeOf(const ShapeInfo& shape, const Vec3& scale, double outer, Use use, const Vec4f& color) const {
        ShapeTree tree{Node(std::string(nounFor(&shape)))};
        if (shape.kind == Kind::Compound)
            addParts(tree, shape, scale, outer, use, color);
        else if (shape.kind == Kind::Plane || shape.kind == Kind::Chain)
            addDrawnAndSolid(tree, shape, scale, outer, use, color);
        else if (!shape.bounds.isEmpty())
            setSolid(tree.node, shape, scale);
        if (tree.node.hasShape() && shape.kind != Kind::Compound)
            dress(tree.node, use, color);
        return tree;
    }

private:
    void dress(Node& node, Use use, const Vec4f& color) const {
        node.set(attr::color, round(Vec3(color) * 1000.0) / 1000.0);
        node.set(attr::opacity, std::round(color.a * 1000.0) / 1000.0);
        if (use == Use::Drawn)
            node.set(attr::shapeCollision, toValue(ShapeCollision::None));
        node.set(attr::visible, use != Use::Collides || !hidesColliders_);
    }

    void setSolid(Node& node, const ShapeInfo& shape, Vec3 scale) const {
        Vec3 size = shape.bounds.size();
        if (style_.isFlat)
            scale.z = scale.x;
        if (style_.isFlat && (shape.kind == Kind::Box || shape.kind == Kind::Unknown))
            size.z = depthFor(size);
        switch (shape.kind) {
        case Kind::Unknown: setWithin(node, attr::position, shape.bounds.centre() * scale); [[fallthrough]];
        case Kind::Box: return setBox(node, size * scale);
        case Kind::Sphere: return setRound(node, ShapeType::Sphere, size, abs(scale));
        case Kind::Capsule: return setRound(node, ShapeType::Capsule, size, abs(scale));
        case Kind::Cylinder: return setRound(node, ShapeType::Cylinder, size, abs(scale));
        case Kind::Cone: return setRound(node, ShapeType::Cone, size, scale);
        case Kind::Hull: node.set(attr::shapeCollision, toValue(ShapeCollision::Hull)); break;
        case Kind::Mesh:
        case Kind::HeightField:
        case Kind::Plane:
        case Kind::Chain:
        case Kind::Compound: break;
        }
        const MeshPointer prism = style_.isFlat && shape.kind == Kind::Hull ? extruded(shape) : nullptr;
        setMesh(node, prism ? prism->vertices : shape.vertices, prism ? prism->triangles : shape.triangles, scale);
    }

    /// For what cannot be drawn as it collides.
    void addDrawnAndSolid(ShapeTree& tree, const ShapeInfo& shape, const Vec3& scale, double outer, Use use,
                          const Vec4f& color) const {
        Node drawn("Drawn");
        Node solid("Solid");
        if (shape.kind == Kind::Chain) {
            setWalls(drawn, shape, scale, drawnChainThickness / outer);
            setWalls(solid, shape, scale, chainThickness / outer);
        } else {
            const double width = style_.planeSize / outer;
            const Vec3 slab{width, width / 200, style_.isFlat ? chainDepth / outer : width};
            const Vec3 block = Vec3(endless, endless / 10, style_.isFlat ? chainDepth : endless) / outer;
            setBox(drawn, slab);
            setWithin(drawn, attr::position, {0, -slab.y / 2, 0});
            setBox(solid, block);
            setWithin(solid, attr::position, {0, -block.y / 2, 0});
        }
        dress(drawn, Use::Drawn, color);
        solid.set(attr::visible, false);
        if (use != Use::Collides || !hidesColliders_)
            tree.parts.push_back({std::move(drawn)});
        if (use != Use::Drawn)
            tree.parts.push_back({std::move(solid)});
    }

    void addParts(ShapeTree& tree, const ShapeInfo& shape, const Vec3& scale, double outer, Use use,
                  const Vec4f& color) const {
        // An even scale goes down into the parts, which then have their sizes in metres.
        const bool isEven = scale.x > 0 && isSame(scale.x, scale.y) && (style_.isFlat || isSame(scale.x, scale.z));
        const double factor = isEven ? scale.x : 1;
        if (!isEven)
            setScale(tree.node, scale);
        for (const auto& [inner, transform, ownUse, ownColor] : shape.parts) {
            if (use != Use::Both && ownUse != Use::Both && ownUse != use)
                continue;
            ShapeTree part = treeOf(*inner, transform.scale * factor, isEven ? outer : outer * largest(abs(scale)),
                                    use == Use::Both ? ownUse : use, ownColor.value_or(color));
            setPose(part.node, Pose{transform.position * factor, transform.rotation} *
                                   Pose{part.node.get(attr::position), part.node.get(attr::rotation)});
            tree.parts.push_back(std::move(part));
        }
        if (isEven && tree.parts.size() == 1)
            tree = ShapeTree(std::move(tree.parts.front()));
    }

    const ShapeStyle& style_;
    bool hidesColliders_;
};

} // namespace

bool ShapeTree::isPlain() const {
    return parts.empty() &&
           std::ranges::none_of(
               std::to_array<const AttributeInfo*>({&attr::position, &attr::rotation, &attr::scale, &attr::visible}),
               [&](const AttributeInfo* attribute) { return node.attributes.isSet(*attribute); });
}

ShapeTree shapeTreeOf(const BodyInfo& body, const ShapeStyle& style, const Vec4f& color) {
    if (!body.shape || !isFinite(body.scale))
        return {Node("Shape")};
    return Shaper(style, drawsAnythingElse(*body.shape, Use::Both))
        .treeOf(*body.shape, body.scale, 1, Use::Both, color);
}

void addShapeTree(Draft& draft, ShapeTree tree, NodeId parent, std::size_t number) {
    tree.node.set(attr::component, true);
    const NodeId id = draft.add(std::move(tree.node), parent, number);
    for (std::size_t index = 0; index < tree.parts.size(); ++index)
        addShapeTree(draft, std::move(tree.parts[index]), id, index + 1);
}

std::string_view nounFor(const ShapeInfo* shape) {
    while (shape && shape->parts.size() == 1)
        shape = shape->parts.front().shape.get();
    constexpr std::array<std::string_view, 12> nouns{"Shape", "Box",  "Sphere", "Capsule",      "Cylinder", "Cone",
                                                     "Plane", "Hull", "Mesh",   "Height field", "Chain",    "Compound"};
    return shape ? nouns[static_cast<std::size_t>(shape->kind)] : "Body";
}

} // namespace orrery::captured
