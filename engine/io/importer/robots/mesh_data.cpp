#include "engine/io/importer/robots/mesh_data.h"

namespace orrery::robots {
namespace {

Points mapped(const Points& points, const auto& map) {
    std::vector<Vec3f> moved;
    moved.reserve(points.size());
    for (const Vec3f& point : points)
        moved.emplace_back(map(Vec3(point)));
    return Points(std::move(moved));
}

template <class Item>
SharedArray<Item> chained(std::span<const MeshPiece> pieces, SharedArray<Item> MeshData::* list) {
    std::vector<Item> all;
    for (const MeshPiece& piece : pieces) {
        if ((piece.data.*list).empty())
            return {};
        all.insert(all.end(), (piece.data.*list).begin(), (piece.data.*list).end());
    }
    return SharedArray<Item>(std::move(all));
}

} // namespace

MeshData baked(MeshData mesh, const Mat4& matrix) {
    if (matrix == Mat4(1))
        return mesh;
    const Mat3 forNormals = transpose(inverse(Mat3(matrix)));
    mesh.vertices = mapped(mesh.vertices, [&](const Vec3& point) { return Vec3(matrix * Vec4(point, 1)); });
    mesh.normals = mapped(mesh.normals, [&](const Vec3& normal) {
        const Vec3 unit = normalize(forNormals * normal);
        return isFinite(unit) ? unit : Vec3(0, 0, 1);
    });
    if (determinant(matrix) < 0) {
        std::vector<Triangle> triangles;
        for (const Triangle& corners : mesh.triangles)
            triangles.emplace_back(corners.x, corners.z, corners.y);
        mesh.triangles = Triangles(std::move(triangles));
    }
    return mesh;
}

MeshData merged(std::span<const MeshPiece> pieces) {
    std::vector<Triangle> triangles;
    unsigned first = 0;
    for (const MeshPiece& piece : pieces) {
        for (const Triangle& corners : piece.data.triangles)
            triangles.push_back(corners + first);
        first += static_cast<unsigned>(piece.data.vertices.size());
    }
    return {chained(pieces, &MeshData::vertices), Triangles(std::move(triangles)), chained(pieces, &MeshData::normals),
            chained(pieces, &MeshData::uvs)};
}

} // namespace orrery::robots
