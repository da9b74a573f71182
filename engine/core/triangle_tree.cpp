#include "engine/core/triangle_tree.h"

#include <algorithm>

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

TriangleTree::TriangleTree(Points vertices, const Triangles& triangles)
    : vertices_(std::move(vertices)), triangles_(triangles.begin(), triangles.end()) {
    branches_.push_back({.end = triangles_.size()});
    for (std::size_t index = 0; index < branches_.size(); ++index)
        split(index);
}

void TriangleTree::split(std::size_t index) {
    Branch& branch = branches_[index];
    const std::size_t first = branch.first;
    const std::size_t end = branch.end;
    const std::span triangles = std::span(triangles_).subspan(first, end - first);
    for (const Triangle& triangle : triangles)
        for (int corner = 0; corner < 3; ++corner)
            branch.bounds.add(Vec3(vertices_[triangle[corner]]));
    if (triangles.size() <= leafSize)
        return;

    const Vec3 size = branch.bounds.size();
    int axis = size.y > size.x ? 1 : 0;
    axis = size.z > size[axis] ? 2 : axis;
    const std::size_t half = triangles.size() / 2;
    std::ranges::nth_element(triangles, triangles.begin() + std::ptrdiff_t(half), {}, [&](const Triangle& triangle) {
        return vertices_[triangle.x][axis] + vertices_[triangle.y][axis] + vertices_[triangle.z][axis];
    });
    branch.left = branches_.size();
    branches_.push_back({.first = first, .end = first + half});
    branches_.push_back({.first = first + half, .end = end});
}

template <class Test, class Visit>
void TriangleTree::walk(const Test& mayMatter, const Visit& visit) const {
    std::vector<std::size_t> pending{0};
    while (!pending.empty()) {
        const Branch& branch = branches_[pending.back()];
        pending.pop_back();
        if (!mayMatter(branch.bounds))
            continue;
        if (branch.left != 0) {
            pending.insert(pending.end(), {branch.left, branch.left + 1});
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
    walk(mayBeNearer, [&](const Vec3& a, const Vec3& b, const Vec3& c) {
        if (const auto hit = intersectTriangle(a, b, c, line); hit && (!nearest || hit->distance < nearest->distance))
            nearest = hit;
    });
    return nearest;
}

void TriangleTree::visitTriangles(const BoundsTest& mayMatter, const TriangleVisitor& visit) const {
    walk(mayMatter, visit);
}

} // namespace orrery
