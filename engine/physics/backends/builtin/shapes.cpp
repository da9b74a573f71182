#include "engine/physics/backends/builtin/shapes.h"

#include "engine/core/weak_cache.h"
#include "engine/geometry/voxels/voxels.h"
#include "engine/physics/backends/builtin/boundary.h"
#include "engine/physics/contacts/solids.h"

#include <map>
#include <numeric>

namespace orrery::builtin {
namespace {

std::vector<Vec3> verticesOf(const ColliderPart& part) {
    const Placement frame = part.meshPlacement();
    std::vector<Vec3> vertices;
    for (const Vec3f& vertex : part.shape.mesh->vertices)
        vertices.push_back(frame.apply(vertex));
    return vertices;
}

Piece::Core coreOf(rigid::Piece::Core core) {
    switch (core) {
    case rigid::Piece::Core::Segment: break;
    case rigid::Piece::Core::Box: return Piece::Core::Box;
    case rigid::Piece::Core::Cylinder: return Piece::Core::Cylinder;
    case rigid::Piece::Core::Cone: return Piece::Core::Cone;
    case rigid::Piece::Core::Oval: return Piece::Core::Oval;
    case rigid::Piece::Core::Hull: return Piece::Core::Hull;
    case rigid::Piece::Core::Facet: return Piece::Core::Facet;
    }
    return Piece::Core::Segment;
}

/// Equal parts share one, so an edit of terrain converts only the chunks that it has changed.
std::shared_ptr<const Sheet> sheetOf(const ColliderPart& part) {
    static WeakCache<Sheet> cache;
    Hasher hasher;
    hasher.add(part.shape.mesh->key(), part.shape.meshScale, part.pose);
    return cache.get(hasher.digest(), [&] {
        std::vector<Vec> vertices;
        for (const Vec3& vertex : verticesOf(part))
            vertices.push_back(toFixed(vertex));
        const bool isMirrored = determinant(part.meshPlacement().linear()) < 0;
        std::vector<Sheet::Corners> facets;
        for (const Triangle& corners : part.shape.mesh->triangles)
            if (vertices[corners.y] != vertices[corners.z])
                facets.push_back({corners.x, isMirrored ? corners.z : corners.y, isMirrored ? corners.y : corners.z});
        return std::make_shared<const Sheet>(std::move(vertices), std::move(facets));
    });
}

} // namespace

Shape solidShapeOf(const Collider& collider) {
    Shape shape;
    rigid::Solids solids;
    for (const ColliderPart& part : collider.parts) {
        if (part.convex)
            solids.add(part);
        else
            shape.sheets.push_back(sheetOf(part));
    }
    for (const rigid::Piece& piece : solids.pieces) {
        const auto hull = std::make_shared<Hull>();
        if (shape.solids.emplace_back(pieceOf(piece, Vec3(0), 1, *hull)).hull)
            shape.hulls.push_back(hull);
    }
    if (collider.voxels) {
        shape.isSolid = [voxels = collider.voxels](const Shape::Cell& cell) {
            return voxels->isSolid({cell[0], cell[1], cell[2]});
        };
        shape.cellSize = toFixed(collider.voxelSize);
    }
    shape.measure();
    return shape;
}

Piece pieceOf(const rigid::Piece& piece, const Vec3& origin, double scale, Hull& hull) {
    const bool isFacet = piece.core == rigid::Piece::Core::Facet;
    if (piece.hull) {
        hull.vertices.clear();
        hull.normals.clear();
        for (const Vec3& vertex : piece.hull->vertices)
            hull.vertices.push_back(toFixed(vertex * scale));
        for (const rigid::Hull::Face& face : piece.hull->faces)
            hull.normals.push_back(toFixed(face.normal));
    }
    return {coreOf(piece.core),
            toFixed((piece.middle - origin) * scale),
            toFixed(isFacet ? piece.axes * scale : piece.axes),
            toFixed(isFacet ? piece.extents : piece.extents * scale),
            toFixed(piece.straight * scale),
            toFixed(piece.radius * scale),
            piece.hull ? &hull : nullptr};
}

} // namespace orrery::builtin
