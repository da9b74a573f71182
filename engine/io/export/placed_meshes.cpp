#include "engine/io/export/placed_meshes.h"

#include "engine/plan/trigger_shapes.h"

#include <algorithm>
#include <utility>

namespace orrery::exporting {

std::vector<const Surface*> visibleMeshes(const Tableau& tableau) {
    const std::vector<bool> isTrigger = triggerShapes(tableau);
    std::vector<const Surface*> meshes;
    for (const auto& list : {tableau.timeline->surfaces(), tableau.timeline->sketches()})
        for (const Surface& surface : list)
            if (tableau.appearances[surface.occurrence].visible && !isTrigger[surface.occurrence])
                meshes.push_back(&surface);
    std::ranges::stable_sort(meshes, {}, &Surface::occurrence);
    return meshes;
}

void noteTriggers(const Tableau& tableau, Omissions& omissions) {
    const std::vector<bool> isTrigger = triggerShapes(tableau);
    for (const Surface& surface : tableau.timeline->surfaces())
        if (tableau.appearances[surface.occurrence].visible && isTrigger[surface.occurrence])
            omissions.note(triggerOmission, surface.occurrence);
}

MeshData placed(const MeshData& mesh, const Placement& frame) {
    const Mat3 linear = frame.linear();
    const bool mirrors = determinant(linear) < 0;
    // Unlike the inverse transpose, this is defined for a flat frame too.
    const Mat3 forNormals = (mirrors ? -1.0 : 1.0) *
                            Mat3(cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
    std::vector<Vec3f> vertices;
    vertices.reserve(mesh.vertices.size());
    for (const Vec3f& vertex : mesh.vertices)
        vertices.emplace_back(frame.pose.position + linear * Vec3(vertex));
    std::vector<Vec3f> normals;
    normals.reserve(mesh.normals.size());
    for (const Vec3f& normal : mesh.normals)
        normals.push_back(unitNormal(forNormals * Vec3(normal)));

    MeshData result = mesh;
    result.vertices = Points(std::move(vertices));
    result.normals = Points(std::move(normals));
    if (mirrors) {
        std::vector<Triangle> triangles(mesh.triangles.begin(), mesh.triangles.end());
        for (Triangle& triangle : triangles)
            std::swap(triangle.y, triangle.z);
        result.triangles = Triangles(std::move(triangles));
    }
    return result;
}

MeshData placed(const Tableau& tableau, const Surface& surface) {
    const Shape& shape = tableau.shapeOf(surface);
    return placed(*shape.mesh, shape.meshPlacement(tableau.placements[surface.occurrence]));
}

Vec3f unitNormal(const Vec3& normal) {
    const Vec3 unit = normalize(normal);
    return isFinite(unit) ? Vec3f(unit) : Vec3f(0, 1, 0);
}

Vec3f normalOf(const MeshData& mesh, const Triangle& triangle) {
    const Vec3 first(mesh.vertices[triangle.x]);
    return unitNormal(cross(Vec3(mesh.vertices[triangle.y]) - first, Vec3(mesh.vertices[triangle.z]) - first));
}

Status forEachMesh(std::span<const Surface* const> meshes, const Progress& progress,
                   const std::function<Status(const Surface&)>& visit) {
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        ORRERY_TRY(progress.reach(static_cast<double>(index) / static_cast<double>(meshes.size()), "Writing meshes"));
        ORRERY_TRY(visit(*meshes[index]));
    }
    return {};
}

} // namespace orrery::exporting
