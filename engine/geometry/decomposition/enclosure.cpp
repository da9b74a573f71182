#include "engine/geometry/decomposition/enclosure.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <ranges>
#include <unordered_map>
#include <utility>

namespace orrery {
namespace {

constexpr std::size_t mostTriangles = 20'000;
/// Cells along each axis. The vertices in one cell become one.
constexpr double fineGrid = 1 << 18;
constexpr double coarseGrid = 56;

MeshPointer meshFrom(std::vector<Vec3f> vertices, std::vector<Triangle> triangles) {
    return std::make_shared<const Mesh>(MeshData{Points(std::move(vertices)), Triangles(std::move(triangles))});
}

MeshPointer joined(std::span<const ColliderRecipe::Source> sources) {
    std::vector<Vec3f> vertices;
    std::vector<Triangle> triangles;
    for (const ColliderRecipe::Source& source : sources) {
        const Shape& shape = source.shape;
        const Placement frame = shape.meshPlacement(source.placement);
        const bool isMirrored = determinant(frame.stretch) < 0;
        for (const Triangle& corners : shape.mesh->triangles)
            triangles.push_back((isMirrored ? Triangle(corners.x, corners.z, corners.y) : corners) +
                                static_cast<unsigned>(vertices.size()));
        for (const Vec3f& vertex : shape.mesh->vertices)
            vertices.emplace_back(frame.apply(vertex));
    }
    return meshFrom(std::move(vertices), std::move(triangles));
}

/// Without the triangles that collapse, and the vertices that none uses.
MeshPointer welded(const Mesh& mesh, double cells, bool turnsOver) {
    const Vec3 cellSize = glm::max(mesh.bounds().size(), 1e-3 * mesh.bounds().radius() + 1e-30) / cells;
    std::vector<Vec3f> vertices;
    std::vector<Triangle> triangles;
    std::unordered_map<std::uint64_t, unsigned> vertexOfCell;
    for (Triangle triangle : mesh.triangles) {
        if (!isFinite(mesh.vertices[triangle.x] + mesh.vertices[triangle.y] + mesh.vertices[triangle.z]))
            continue;
        for (int corner = 0; corner < 3; ++corner) {
            const Vec3f& vertex = mesh.vertices[triangle[corner]];
            const glm::u64vec3 cell(round((Vec3(vertex) - mesh.bounds().min) / cellSize));
            const auto [entry, isNew] =
                vertexOfCell.emplace(cell.x << 40 | cell.y << 20 | cell.z, static_cast<unsigned>(vertices.size()));
            if (isNew)
                vertices.push_back(vertex);
            triangle[corner] = entry->second;
        }
        if (turnsOver)
            std::swap(triangle.y, triangle.z);
        if (triangle.x != triangle.y && triangle.y != triangle.z && triangle.z != triangle.x)
            triangles.push_back(triangle);
    }
    return meshFrom(std::move(vertices), std::move(triangles));
}

/// Each edge is then used as often in one direction as in the other.
bool isClosed(const Mesh& mesh) {
    std::array<std::vector<std::pair<unsigned, unsigned>>, 2> edges;
    for (const Triangle& triangle : mesh.triangles) {
        for (int corner = 0; corner < 3; ++corner) {
            const unsigned from = triangle[corner];
            const unsigned to = triangle[(corner + 1) % 3];
            edges[from < to ? 0 : 1].emplace_back(std::minmax(from, to));
        }
    }
    std::ranges::for_each(edges, std::ranges::sort);
    return edges[0] == edges[1];
}

MeshPointer surfaceOf(std::span<const ColliderRecipe::Source> sources) {
    const MeshPointer loose = joined(sources);
    return welded(*loose, fineGrid, volumeWithin(*loose) < 0);
}

bool isSolid(const Mesh& surface) {
    const Vec3 size = surface.bounds().size();
    return volumeWithin(surface) > 1e-4 * size.x * size.y * size.z && isClosed(surface);
}

/// The directions that the mesh faces, either way, each as long as its area. The largest comes first.
std::vector<Vec3> facingsOf(const Mesh& mesh) {
    constexpr Vec3 front(0.53, 0.71, 0.29);
    std::map<std::array<double, 3>, Vec3> sums;
    for (const Triangle& triangle : mesh.triangles) {
        const Vec3 area = areaOf(mesh, triangle);
        if (length(area) == 0)
            continue;
        const Vec3 facing = dot(area, front) < 0 ? -area : area;
        const Vec3 cell = round(499.0 * normalize(facing));
        sums.try_emplace({cell.x, cell.y, cell.z}, 0).first->second += facing;
    }
    std::vector<Vec3> facings;
    std::ranges::copy(std::views::values(sums), std::back_inserter(facings));
    std::ranges::stable_sort(facings, std::greater(), [](const Vec3& facing) { return dot(facing, facing); });
    return facings;
}

/// Its own axes, unless others suit a good part of its area better.
Mat3 axesOf(const Mesh& mesh) {
    const std::vector<Vec3> facings = facingsOf(mesh);
    if (facings.empty())
        return Mat3(1);
    const Vec3 first = normalize(facings.front());
    const auto across = std::ranges::find_if(
        facings, [&](const Vec3& facing) { return std::abs(dot(first, normalize(facing))) < 1e-3; });
    const Vec3 third =
        normalize(cross(first, across != facings.end() ? *across : unitAxis(std::abs(first.x) < 0.5 ? 0 : 1)));
    const Mat3 axes(first, cross(third, first), third);

    double gain = 0;
    double area = 0;
    for (const Vec3& facing : facings) {
        const auto areaAlongAnAxis = [](const Vec3& v) {
            return largest(abs(v)) > (1 - 1e-6) * length(v) ? length(v) : 0;
        };
        gain += areaAlongAnAxis(facing * axes) - areaAlongAnAxis(facing);
        area += length(facing);
    }
    return gain > 0.05 * area ? axes : Mat3(1);
}

} // namespace

Enclosure::Enclosure(std::span<const ColliderRecipe::Source> sources) : surface_(surfaceOf(sources)) {
    if (isSolid(*surface_))
        solid_ = surface_;
    if (surface_->triangles.size() > mostTriangles)
        surface_ = welded(*surface_, coarseGrid, false);
    axes_ = axesOf(*surface_);
    surface_ = mapped(*surface_, transpose(axes_));
}

std::vector<MeshPointer> Enclosure::separateSolids(std::size_t most) const {
    if (!solid_)
        return {};
    std::vector<unsigned> leaders(solid_->vertices.size());
    std::iota(leaders.begin(), leaders.end(), 0U);
    const auto leaderOf = [&](unsigned vertex) {
        while (leaders[vertex] != vertex)
            vertex = leaders[vertex] = leaders[leaders[vertex]];
        return vertex;
    };
    for (const Triangle& triangle : solid_->triangles) {
        const unsigned leader = leaderOf(triangle.x);
        leaders[leaderOf(triangle.y)] = leader;
        leaders[leaderOf(triangle.z)] = leader;
    }
    std::map<unsigned, std::vector<Triangle>> groups;
    for (const Triangle& triangle : solid_->triangles)
        groups[leaderOf(triangle.x)].push_back(triangle);
    if (groups.size() > most)
        return {};

    std::vector<MeshPointer> solids;
    for (auto& [leader, triangles] : groups) {
        solids.push_back(welded(Mesh({solid_->vertices, Triangles(std::move(triangles))}), fineGrid, false));
        if (volumeWithin(*solids.back()) <= 0)
            return {};
    }
    return solids;
}

bool Enclosure::contains(const Vec3& point) const {
    static constexpr std::array<Vec3, 7> axes{
        {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {-1, 1, 1}}};
    constexpr Vec3 skew(0.011, 0.007, 0.017); // Keeps the lines out of the planes that models are built in.
    std::size_t backs = 0;
    for (const Vec3& axis : axes) {
        for (const Vec3& direction : {axis + skew, -axis - skew}) {
            const auto hit = surface_->intersect({point, direction});
            if (!hit)
                return false;
            backs += dot(hit->normal, direction) > 0 ? 1 : 0;
            if (solid_ && backs > 1)
                return true;
        }
    }
    return backs >= axes.size() / 2;
}

double Enclosure::gapAt(const Vec3& point, double least) const {
    const auto distanceWithin = [&](double reach) {
        const auto mayBeNearer = [&](const Bounds& bounds) {
            return reach > least && distance(point, clamp(point, bounds.min, bounds.max)) < reach;
        };
        const auto visit = [&](const Vec3& a, const Vec3& b, const Vec3& c) {
            reach = std::min(reach, distanceToTriangle(point - a, b - a, c - a));
        };
        surface_->visitTriangles(std::ref(mayBeNearer), std::ref(visit));
        return reach;
    };
    // Most points are near, and a short search is much the quicker.
    double gap = distanceWithin(2 * least);
    if (gap <= least && least > 0)
        return least;
    if (contains(point))
        return least;
    if (gap == 2 * least)
        gap = distanceWithin(infinity);
    return std::max(gap, least);
}

double distanceToTriangle(const Vec3& point, const Vec3& first, const Vec3& second) {
    const Vec3 normal = cross(first, second);
    const double square = dot(normal, normal);
    const double u = dot(cross(point, second), normal);
    const double v = dot(cross(first, point), normal);
    if (u > 0 && v > 0 && u + v < square)
        return std::abs(dot(point, normal)) / std::sqrt(square);
    const auto toSide = [](const Vec3& from, const Vec3& side) {
        const double along = dot(from, side);
        return along > 0 ? distance(from, side * std::min(along / dot(side, side), 1.0)) : length(from);
    };
    return std::min({toSide(point, first), toSide(point, second), toSide(point - first, second - first)});
}

MeshPointer solidOf(std::span<const ColliderRecipe::Source> sources) {
    const MeshPointer surface = surfaceOf(sources);
    return isSolid(*surface) ? surface : nullptr;
}

double volumeWithin(const Mesh& mesh) {
    const Vec3 middle = mesh.bounds().centre();
    double volume = 0;
    for (const Triangle& triangle : mesh.triangles)
        volume += determinant(Mat3(Vec3(mesh.vertices[triangle.x]) - middle, Vec3(mesh.vertices[triangle.y]) - middle,
                                   Vec3(mesh.vertices[triangle.z]) - middle));
    return volume / 6;
}

double surfaceAreaOf(const Mesh& mesh) {
    double area = 0;
    for (const Triangle& triangle : mesh.triangles)
        area += length(areaOf(mesh, triangle));
    return area;
}

Vec3 areaOf(const Mesh& mesh, const Triangle& triangle) {
    const Vec3 corner = mesh.vertices[triangle.x];
    return cross(Vec3(mesh.vertices[triangle.y]) - corner, Vec3(mesh.vertices[triangle.z]) - corner) / 2.0;
}

MeshPointer mapped(const Mesh& mesh, const Mat3& linear) {
    std::vector<Vec3f> vertices;
    vertices.reserve(mesh.vertices.size());
    for (const Vec3f& vertex : mesh.vertices)
        vertices.emplace_back(linear * Vec3(vertex));
    return Mesh::shared({Points(std::move(vertices)), mesh.triangles});
}

} // namespace orrery
