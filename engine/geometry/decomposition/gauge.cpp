#include "engine/geometry/decomposition/gauge.h"

#include <algorithm>

namespace orrery {

HullPlanes::HullPlanes(const Mesh& hull) {
    for (const Triangle& triangle : hull.triangles)
        if (const Vec3 area = areaOf(hull, triangle); length(area) > 0)
            planes_.emplace_back(normalize(area), -dot(normalize(area), Vec3(hull.vertices[triangle.x])));
}

bool HullPlanes::contains(const Vec3& point, double margin) const {
    return std::ranges::all_of(planes_, [&](const Vec4& plane) { return dot(plane, Vec4(point, 1)) <= margin; });
}

Gauge::Gauge(const Enclosure& enclosure, double precision) : enclosure_(enclosure) {
    const Vec3 size = enclosure.surface().bounds().size();
    const double width = size.x + size.y + size.z - largest(size) - smallest(size);
    tolerance_ = precision * std::max(width, largest(size) / 20);

    constexpr std::array heights{1.5, 4.0, 10.0};
    std::size_t count = 0;
    spreadOver(enclosure.surface(), 6000, [&](const Vec3& point, const Vec3& normal) {
        const double side = enclosure.solid() || count % 2 == 0 ? 1 : -1;
        const Vec3 above = point + side * heights[count++ % heights.size()] * tolerance_ * normal;
        if (const double gap = enclosure.gapAt(above, tolerance_); gap > tolerance_)
            witnesses_.push_back({above, gap});
    });
    std::ranges::stable_sort(witnesses_, {}, [](const Witness& witness) { return witness.point.x; });
}

double Gauge::standOff(const Mesh& hull, double least, const std::function<bool(const Vec3&)>& isKnown) const {
    const double spacing = hull.bounds().radius() / 3;
    const auto measure = [&](const Vec3& point) {
        if (!isKnown || !isKnown(point))
            least = enclosure_.gapAt(point, least);
    };
    for (const Triangle& triangle : hull.triangles) {
        const Mat3 corners(hull.vertices[triangle.x], hull.vertices[triangle.y], hull.vertices[triangle.z]);
        for (int from = 0; from < 3; ++from) {
            const int to = (from + 1) % 3;
            const double side = distance(corners[from], corners[to]);
            if (triangle[from] > triangle[to] || side < 2 * least)
                continue;
            const int parts = side > 2 * spacing ? 4 : 2;
            for (int part = 1; part < parts; ++part)
                measure(mix(corners[from], corners[to], static_cast<double>(part) / parts));
        }
        const double area = length(areaOf(hull, triangle));
        if (area > least * least)
            measure(corners * Vec3(1.0 / 3));
        for (int corner = 0; corner < 3 && area > spacing * spacing; ++corner)
            measure(corners * (Vec3(1.0 / 6) + unitAxis(corner) / 2.0));
    }
    return gapOfWitnessesIn(hull, least);
}

double Gauge::gapOfWitnessesIn(const Mesh& hull, double least) const {
    const Bounds& bounds = hull.bounds();
    const HullPlanes planes(hull);
    auto witness =
        std::ranges::lower_bound(witnesses_, bounds.min.x, {}, [](const Witness& each) { return each.point.x; });
    for (; witness != witnesses_.end() && witness->point.x <= bounds.max.x; ++witness)
        if (witness->gap > least && bounds.meets({witness->point, witness->point}) && planes.contains(witness->point))
            least = witness->gap;
    return least;
}

void spreadOver(const Mesh& mesh, double count, const std::function<void(const Vec3&, const Vec3&)>& visit) {
    constexpr Vec2 stride(0.7548776662466927, 0.5698402909980532); // Its multiples fill the unit square evenly.
    const double share = surfaceAreaOf(mesh) / count;
    Vec2 spot(0.5);
    double due = share / 2;
    for (const Triangle& triangle : mesh.triangles) {
        const Vec3 area = areaOf(mesh, triangle);
        const Mat3 corners(mesh.vertices[triangle.x], mesh.vertices[triangle.y], mesh.vertices[triangle.z]);
        for (due -= length(area); due < 0; due += share) {
            spot = fract(spot + stride);
            const auto [low, high] = std::minmax(spot.x, spot.y);
            visit(corners * Vec3(low, high - low, 1 - high), normalize(area));
        }
    }
}

} // namespace orrery
