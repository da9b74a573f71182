#include "engine/physics/backends/box2d/box2d_engine.h"

#include <box2d/b2_distance.h>

#include <algorithm>
#include <array>

namespace orrery::box2d {
namespace {

using rigid::Piece;

/// The corners of a piece's core. Box2D finds them again by a number of one byte, so it takes no more than that.
void listCorners(const Piece& piece, const Vec3& origin, const Vec3& towards, double size,
                 std::vector<b2Vec2>& corners) {
    constexpr std::size_t most = 255;
    corners.clear();
    const auto add = [&](const Vec3& offset) {
        const Vec2f corner(clamp(Vec2(piece.middle - origin + offset) / size, -1e9, 1e9));
        corners.emplace_back(corner.x, corner.y);
    };
    if (!piece.hull) {
        const bool isLine = piece.core == Piece::Core::Facet;
        add(isLine ? piece.axes[0] : -piece.axes[1] * piece.straight);
        add(isLine ? piece.axes[1] : piece.axes[1] * piece.straight);
        return;
    }
    const std::vector<Vec3>& vertices = piece.hull->vertices;
    std::size_t first = 0;
    if (vertices.size() > most) {
        const auto along = [way = towards * piece.axes](const Vec3& vertex) { return dot(vertex, way); };
        first = static_cast<std::size_t>(std::ranges::max_element(vertices, {}, along) - vertices.begin()) +
                vertices.size() - most / 2;
    }
    for (std::size_t count = 0; count < std::min(vertices.size(), most); ++count)
        add(piece.axes * vertices[(first + count) % vertices.size()]);
}

std::optional<rigid::Separation> nearest(const Piece& a, const Piece& b, const rigid::Search& search) {
    thread_local std::array<std::vector<b2Vec2>, 2> corners;
    listCorners(a, a.middle, -search.guess, search.size, corners[0]);
    listCorners(b, a.middle, search.guess, search.size, corners[1]);
    b2DistanceInput input{};
    input.proxyA.Set(corners[0].data(), static_cast<int>(corners[0].size()), 0);
    input.proxyB.Set(corners[1].data(), static_cast<int>(corners[1].size()), 0);
    input.transformA.SetIdentity();
    input.transformB.SetIdentity();
    b2SimplexCache cache{};
    b2DistanceOutput output{};
    b2Distance(&output, &cache, &input);
    if (!(output.distance > 1e-5F))
        return std::nullopt;

    // Single precision only tells which corners and edges are nearest.
    const b2Vec2 apart = output.pointA - output.pointB;
    Vec3 normal = rigid::unit({apart.x, apart.y, 0});
    for (const auto& [side, indices] : {std::pair(0U, cache.indexA), std::pair(1U, cache.indexB)}) {
        if (cache.count != 2 || indices[0] == indices[1])
            continue;
        const b2Vec2& from = corners[side][indices[0]];
        const b2Vec2& to = corners[side][indices[1]];
        const Vec3 square = rigid::unit({double{to.y} - from.y, double{from.x} - to.x, 0});
        if (square != Vec3(0))
            normal = rigid::gapAlong(square, a, b) > rigid::gapAlong(-square, a, b) ? square : -square;
    }
    return rigid::Separation{.normal = normal,
                             .point = a.middle + Vec3(output.pointB.x, output.pointB.y, 0) * search.size};
}

} // namespace

rigid::Separation separate(const Piece& a, const Piece& b, const rigid::Search& search) {
    return rigid::separateBy({nearest}, a, b, search);
}

} // namespace orrery::box2d
