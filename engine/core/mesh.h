#pragma once

#include "engine/core/math.h"
#include "engine/core/shared_array.h"

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

namespace orrery {

using Points = SharedArray<Vec3f>;
using TexCoords = SharedArray<Vec2f>;
using Quads = SharedArray<Vec4f>;
using Triangles = SharedArray<Triangle>;

struct MeshData {
    Points vertices;
    Triangles triangles; // Anticlockwise seen from outside.
    Points normals;      // One per vertex, or none for flat shading.
    TexCoords uvs;       // One per vertex, or none. (0, 0) is an image's top left corner.
    TexCoords secondUvs; // Likewise.
    Quads colors;        // One per vertex, or none. Linear RGB and alpha.
    Integers lines;      // Pairs of vertices, in a mesh without triangles.

    Digest digest() const;
};

/// Where a line meets a surface.
struct Intersection {
    double distance = 0; // In units of the line's direction.
    Vec3 normal{0};      // Outward, of any length.
};

using BoundsTest = std::function<bool(const Bounds&)>;
using TriangleVisitor = std::function<void(const Vec3&, const Vec3&, const Vec3&)>;

class TriangleTree;

class Mesh : public MeshData {
public:
    explicit Mesh(MeshData data);
    ~Mesh();

    /// The one mesh with this content, so that its bounds and index are computed once.
    static std::shared_ptr<const Mesh> shared(const MeshData& data);

    const Bounds& bounds() const { return bounds_; }
    const Digest& key() const { return key_; }
    /// Does ahead of time the slow part of the first `intersect`.
    void buildIndex() const;
    /// The nearest triangle ahead, from either side.
    std::optional<Intersection> intersect(const Line& line) const;
    /// Skips each group of triangles whose bounds fail the test.
    void visitTriangles(const BoundsTest& mayMatter, const TriangleVisitor& visit) const;

private:
    Bounds bounds_;
    Digest key_;
    mutable std::once_flag indexed_;
    mutable std::unique_ptr<const TriangleTree> tree_;
};

using MeshPointer = std::shared_ptr<const Mesh>;

} // namespace orrery
