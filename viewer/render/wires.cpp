#include "viewer/render/wires.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace orrery {
namespace {

struct Edge {
    glm::uvec2 ends;
    Vec3f normal;
    bool isFlat = false;
};

bool isProfileOrRim(const Vec3f& a, const Vec3f& b) {
    const auto isOnRim = [](const Vec3f& point) { return length(Vec2f(point.x, point.z)) > 0.4999F; };
    return (a.x == 0 && b.x == 0) || (a.z == 0 && b.z == 0) || (a.y == b.y && isOnRim(a) && isOnRim(b));
}

} // namespace

std::vector<glm::uvec2> wiresOf(const Shape& shape) {
    const Mesh& mesh = *shape.mesh;
    std::map<std::array<float, 3>, unsigned> firstAtPosition;
    std::vector<unsigned> welded;
    for (const Vec3f& vertex : mesh.vertices)
        welded.push_back(
            firstAtPosition.emplace(std::array{vertex.x, vertex.y, vertex.z}, welded.size()).first->second);

    std::unordered_map<std::uint64_t, Edge> edges;
    for (const Triangle& triangle : mesh.triangles) {
        const Vec3f& apex = mesh.vertices[triangle.x];
        const Vec3f normal = normalize(cross(mesh.vertices[triangle.y] - apex, mesh.vertices[triangle.z] - apex));
        for (int side = 0; side < 3; ++side) {
            const auto [low, high] = std::minmax(welded[triangle[side]], welded[triangle[(side + 1) % 3]]);
            const auto [edge, isNew] = edges.emplace(std::uint64_t{low} << 32 | high, Edge{{low, high}, normal});
            edge->second.isFlat = !isNew && dot(edge->second.normal, normal) > 0.99999F;
        }
    }

    std::vector<glm::uvec2> wires;
    for (const auto& [key, edge] : edges)
        if (!edge.isFlat && (!isRound(shape) || isProfileOrRim(mesh.vertices[edge.ends.x], mesh.vertices[edge.ends.y])))
            wires.push_back(edge.ends);
    return wires;
}

} // namespace orrery
