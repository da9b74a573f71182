#include "engine/core/triangle_tree.h"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>
#include <utility>

namespace orrery {
namespace {

constexpr std::size_t leafSize = 8;
/// Keeps a line through a shared edge from slipping between its triangles.
constexpr double edgeTolerance = 1e-10;

std::optional<Intersection> intersectTriangle(const Vec3& a, const Vec3& b, const Vec3& c, const Line& line) {
    const Vec3 normal = cross(b - a, c - a);
    const double approach = -dot(line.direction, normal);
    if (approach == 0)
        return std::nullopt;
    const Vec3 offset = line.origin - a;
    const Vec3 moment = cross(offset, line.direction);
    const double u = dot(c - a, moment) / approach;
    const double v = -dot(b - a, moment) / approach;
    const double distance = dot(offset, normal) / approach;
    if (u < -edgeTolerance || v < -edgeTolerance || u + v > 1 + edgeTolerance || distance < 0)
        return std::nullopt;
    return Intersection{distance, normal};
}

} // namespace

std::optional<double> entryDistance(const Bounds& bounds, const Line& line) {
    double enter = 0;
    double leave = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = bounds.min[axis] - line.origin[axis];
        const double high = bounds.max[axis] - line.origin[axis];
        const double speed = line.direction[axis];
        if (speed != 0) {
            enter = std::max(enter, (speed > 0 ? low : high) / speed);
            leave = std::min(leave, (speed > 0 ? high : low) / speed);
        } else if (low > 0 || high < 0) {
            return std::nullopt;
        }
    }
    return enter <= leave * (1 + edgeTolerance) ? std::optional(enter) : std::nullopt;
}

TriangleTree::TriangleTree(Points vertices, const Triangles& triangles) : vertices_(std::move(vertices)) {
    std::vector<Item> items;
    items.reserve(triangles.size());
    for (const Triangle& corners : triangles)
        items.push_back({vertices_[corners.x] + vertices_[corners.y] + vertices_[corners.z], corners});
    branches_.reserve(2 * std::bit_ceil(items.size() / leafSize + 1));
    branches_.push_back({.end = items.size()});
    split(0, items);

    triangles_.reserve(items.size());
    for (const Item& item : items)
        triangles_.push_back(item.triangle);
    for (Branch& branch : branches_ | std::views::reverse) {
        if (branch.left != 0) {
            branch.bounds = branches_[branch.left].bounds;
            branch.bounds.add(branches_[branch.left + 1].bounds);
            continue;
        }
        for (std::size_t index = branch.first; index < branch.end; ++index)
            for (int corner = 0; corner < 3; ++corner)
                branch.bounds.add(Vec3(vertices_[triangles_[index][corner]]));
    }
}

void TriangleTree::split(std::size_t index, std::span<Item> items) {
    if (items.size() <= leafSize)
        return;
    // A sample is enough to find the longest axis.
    Bounds middles;
    for (std::size_t sample = 0; sample < items.size(); sample += items.size() / 61 + 1)
        middles.add(Vec3(items[sample].middle));
    const Vec3 size = middles.size();
    int axis = size.y > size.x ? 1 : 0;
    axis = size.z > size[axis] ? 2 : axis;

    const std::size_t half = items.size() / 2;
    const float Vec3f::* coordinate = std::array{&Vec3f::x, &Vec3f::y, &Vec3f::z}[static_cast<std::size_t>(axis)];
    std::ranges::nth_element(items, items.begin() + std::ptrdiff_t(half), {},
                             [coordinate](const Item& item) { return item.middle.*coordinate; });
    const std::size_t first = branches_[index].first;
    const std::size_t left = branches_[index].left = branches_.size();
    branches_[index].axis = axis;
    branches_.push_back({.first = first, .end = first + half});
    branches_.push_back({.first = first + half, .end = first + items.size()});
    split(left, items.first(half));
    split(left + 1, items.subspan(half));
}

template <class Test, class Visit>
void TriangleTree::walk(const Vec3& direction, const Test& mayMatter, const Visit& visit) const {
    std::array<std::size_t, 64> pending{}; // Each level halves the triangles, and adds one at most.
    for (std::size_t count = 1; count > 0;) {
        const Branch& branch = branches_[pending[--count]];
        if (!mayMatter(branch.bounds))
            continue;
        if (branch.left != 0) {
            const std::size_t earlier = direction[branch.axis] > 0 ? 0 : 1;
            pending[count++] = branch.left + 1 - earlier;
            pending[count++] = branch.left + earlier;
            continue;
        }
        for (const Triangle& corners : std::span(triangles_).subspan(branch.first, branch.end - branch.first))
            visit(vertices_[corners.x], vertices_[corners.y], vertices_[corners.z]);
    }
}

std::optional<Intersection> TriangleTree::intersect(const Line& line) const {
    std::optional<Intersection> nearest;
    const auto mayBeNearer = [&](const Bounds& bounds) {
        const auto entry = entryDistance(bounds, line);
        return entry && (!nearest || *entry <= nearest->distance);
    };
    walk(line.direction, mayBeNearer, [&](const Vec3& a, const Vec3& b, const Vec3& c) {
        if (const auto hit = intersectTriangle(a, b, c, line); hit && (!nearest || hit->distance < nearest->distance))
            nearest = hit;
    });
    return nearest;
}

void TriangleTree::visitTriangles(const BoundsTest& mayMatter, const TriangleVisitor& visit) const {
    walk(Vec3(0), mayMatter, visit);
}

} // namespace orrery
