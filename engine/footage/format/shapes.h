#pragma once

#include "engine/core/mesh.h"
#include "engine/core/placement.h"
#include "engine/footage/format/wire.h"

#include <unordered_map>

namespace orrery::captured {

struct ShapeInfo;
using ShapePointer = std::shared_ptr<const ShapeInfo>;
using ShapeTable = std::unordered_map<Id, ShapePointer>;

struct PartInfo {
    enum class Use : std::uint8_t { Both, Drawn, Collides };

    ShapePointer shape;
    Transform transform;
    Use use = Use::Both;
    std::optional<Vec4f> color;
};

/// In the unit of whichever world uses it.
struct ShapeInfo {
    enum class Kind : std::uint8_t {
        Unknown,
        Box,
        Sphere,
        Capsule,
        Cylinder,
        Cone,
        Plane,
        Hull,
        Mesh,
        HeightField,
        Chain,
        Compound
    };

    Kind kind = Kind::Unknown;
    std::string unknown; // What it is.
    Bounds bounds;       // Which is all there is to a primitive. Empty for a plane, and for what is not finite.
    Points vertices;     // Of a hull with its margin, a mesh, a height field or a chain.
    Triangles triangles;
    std::vector<PartInfo> parts;
    std::size_t nodeCount = 1; // With all its parts.
    std::size_t depth = 0;
};

/// What follows the ID.
ShapeInfo readShape(Wire& wire, const ShapeTable& known);
/// Null for 0.
ShapePointer findShape(const ShapeTable& known, Id id);

} // namespace orrery::captured
