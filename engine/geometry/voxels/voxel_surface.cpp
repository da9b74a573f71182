#include "engine/geometry/voxels/voxel_block.h"

#include <bit>

namespace orrery {
namespace {

/// The faces in one plane that look one way: a row for each step along `v`, with a bit for each step along `u`.
using Sheet = std::array<std::uint32_t, chunkEdge>;
using Sheets = std::array<Sheet, chunkEdge>;

/// Anticlockwise from `corner` by `first`, then by `second`. Counted from the chunk's origin.
struct Rectangle {
    Cell corner;
    Cell first;
    Cell second;
};

/// The `u` and `v` of the sheets across each axis.
constexpr std::array<glm::ivec2, 3> sheetAxes{glm::ivec2(1, 2), glm::ivec2(0, 2), glm::ivec2(0, 1)};

Cell along(int axis, int length) {
    Cell step(0);
    step[axis] = length;
    return step;
}

Sheets facesTowards(const VoxelBlock& block, int axis, int sign) {
    const Cell step = along(axis, sign);
    Sheets sheets{};
    for (std::size_t z = 0; z < chunkEdge; ++z) {
        for (std::size_t y = 0; y < chunkEdge; ++y) {
            const Cell cell(0, y, z);
            std::uint32_t faces = block.row(cell.y, cell.z) & ~block.row(cell.y + step.y, cell.z + step.z, step.x);
            if (axis == 1)
                sheets[y][z] = faces;
            else if (axis == 2)
                sheets[z][y] = faces;
            else
                for (; faces != 0; faces &= faces - 1)
                    sheets[static_cast<std::size_t>(std::countr_zero(faces))][z] |= 1U << y;
        }
    }
    return sheets;
}

/// Takes each run of faces, with as many of the following rows as have all of it.
template <class Found>
void merge(Sheet& sheet, const Found& found) {
    for (std::size_t v = 0; v < chunkEdge; ++v) {
        while (sheet[v] != 0) {
            const int u = std::countr_zero(sheet[v]);
            const int width = std::countr_one(sheet[v] >> u);
            const std::uint32_t run = ~0U >> (chunkEdge - width) << u;
            std::size_t end = v;
            for (; end < chunkEdge && (sheet[end] & run) == run; ++end)
                sheet[end] &= ~run;
            found(glm::ivec2(u, v), glm::ivec2(width, end - v));
        }
    }
}

std::vector<Rectangle> rectanglesOf(const VoxelBlock& block) {
    std::vector<Rectangle> rectangles;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::ivec2 axes = sheetAxes[static_cast<std::size_t>(axis)];
        for (const int sign : {-1, 1}) {
            const bool isClockwise = (axis == 1) == (sign > 0);
            int plane = sign > 0 ? 1 : 0;
            for (Sheet& sheet : facesTowards(block, axis, sign)) {
                merge(sheet, [&](const glm::ivec2& start, const glm::ivec2& size) {
                    const Cell u = along(axes.x, size.x);
                    const Cell v = along(axes.y, size.y);
                    rectangles.push_back({along(axis, plane) + along(axes.x, start.x) + along(axes.y, start.y),
                                          isClockwise ? v : u, isClockwise ? u : v});
                });
                ++plane;
            }
        }
    }
    return rectangles;
}

/// Cuts rectangles into triangles that use every vertex on their edges.
class Stitcher {
public:
    explicit Stitcher(const Cell& origin) : origin_(origin), numbers_(points * points * points) {}

    /// Every rectangle's corners must be added before any rectangle is.
    void addCorners(const Rectangle& rectangle) {
        const auto& [corner, first, second] = rectangle;
        for (const Cell& point : {corner, corner + first, corner + second, corner + first + second})
            vertexAt(point);
    }

    /// Zips together the two ways round from one corner to the opposite one, which makes no flat triangle.
    void add(const Rectangle& rectangle) {
        trace(right_, rectangle.corner, rectangle.first, rectangle.second);
        trace(left_, rectangle.corner, rectangle.second, rectangle.first);
        triangles_.emplace_back(vertexAt(rectangle.corner), right_[0].vertex, left_[0].vertex);
        std::size_t r = 0;
        std::size_t l = 0;
        while (r + 2 < right_.size() || l + 2 < left_.size()) {
            const Triangle base(right_[r].vertex, 0, left_[l].vertex);
            const Stop& next = right_[r + 1].distance <= left_[l + 1].distance ? right_[++r] : left_[++l];
            triangles_.emplace_back(base.x, next.vertex, base.z);
        }
        triangles_.emplace_back(right_[r].vertex, right_.back().vertex, left_[l].vertex);
    }

    MeshPointer finish() {
        return std::make_shared<const Mesh>(
            MeshData{.vertices = Points(std::move(vertices_)), .triangles = Triangles(std::move(triangles_))});
    }

private:
    static constexpr std::size_t points = chunkEdge + 1;

    struct Stop {
        unsigned vertex;
        int distance;
    };

    std::uint16_t& numberAt(const Cell& point) {
        const glm::vec<3, std::size_t> index(point);
        return numbers_[(index.z * points + index.y) * points + index.x];
    }

    unsigned vertexAt(const Cell& point) {
        std::uint16_t& number = numberAt(point);
        if (number == 0) {
            vertices_.emplace_back(origin_ + point);
            number = static_cast<std::uint16_t>(vertices_.size());
        }
        return number - 1U;
    }

    /// The vertices along two edges, without the first. A neighbouring chunk may have a corner anywhere on the
    /// chunk's sides, so an edge there gets every point.
    void trace(std::vector<Stop>& stops, Cell point, const Cell& first, const Cell& second) {
        stops.clear();
        int distance = 0;
        for (const Cell& edge : {first, second}) {
            const Cell step = sign(edge);
            const bool isShared = any(equal(point % chunkEdge + step, Cell(0)));
            for (const Cell end = point + edge; point != end;) {
                point += step;
                ++distance;
                if (isShared || numberAt(point) != 0)
                    stops.push_back({vertexAt(point), distance});
            }
        }
    }

    Cell origin_;
    std::vector<std::uint16_t> numbers_; // Of the vertex at each lattice point, from 1; 0 where there is none.
    std::vector<Vec3f> vertices_;
    std::vector<Triangle> triangles_;
    std::vector<Stop> right_;
    std::vector<Stop> left_;
};

} // namespace

MeshPointer surfaceOf(const VoxelBlock& block) {
    const std::vector<Rectangle> rectangles = rectanglesOf(block);
    if (rectangles.empty())
        return nullptr;
    Stitcher stitcher(block.origin());
    for (const Rectangle& rectangle : rectangles)
        stitcher.addCorners(rectangle);
    for (const Rectangle& rectangle : rectangles)
        stitcher.add(rectangle);
    return stitcher.finish();
}

} // namespace orrery
