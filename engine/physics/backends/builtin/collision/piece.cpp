#include "engine/physics/backends/builtin/collision/piece.h"

namespace orrery::builtin {
namespace {

Fixed toward(Fixed direction, Fixed size) {
    return direction < 0 ? -size : size;
}

/// The furthest point of an ellipsoid with these radii.
Vec onEllipsoid(const Vec& radii, const Vec& direction) {
    return radii * unit(WideVec{times(radii.x, direction.x), times(radii.y, direction.y), times(radii.z, direction.z)});
}

Vec onRim(const Vec& extents, const Vec& direction) {
    return onEllipsoid({extents.x, 0, extents.z}, direction);
}

const Vec& furthestOf(const auto& points, const Vec& direction) {
    const Vec* best = &*points.begin();
    Wide most = wideDot(*best, direction);
    for (const Vec& point : points) {
        if (const Wide along = wideDot(point, direction); along > most) {
            most = along;
            best = &point;
        }
    }
    return *best;
}

} // namespace

Piece Piece::facet(const Vec& a, const Vec& b, const Vec& c) {
    const Vec middle = half(a + half(b + c));
    return {Core::Facet,
            middle,
            {{a - middle, b - middle, c - middle}},
            unit(wideCross(b - a, b == c ? Vec{0, 0, 1} : c - a))};
}

Piece Piece::in(const Basis& frame) const {
    Piece placed = *this;
    placed.middle = frame.apply(middle);
    placed.axes = frame.axes * axes;
    if (core == Core::Facet)
        placed.extents = frame.axes * extents;
    return placed;
}

Piece Piece::moved(const Vec& offset) const {
    Piece piece = *this;
    piece.middle += offset;
    return piece;
}

Vec Piece::furthest(const Vec& direction) const {
    if (core == Core::Facet)
        return middle + furthestOf(axes.columns, direction);
    if (core == Core::Segment)
        return straight == 0 ? middle : middle + axes[1] * toward(dot(axes[1], direction), straight);
    const Vec way = axes.back(direction);
    Vec point;
    if (core == Core::Box) {
        point = {toward(way.x, extents.x), toward(way.y, extents.y), toward(way.z, extents.z)};
    } else if (core == Core::Cylinder) {
        point = onRim(extents, way) + Vec{0, toward(way.y, extents.y), 0};
    } else if (core == Core::Cone) {
        const Vec tip{0, extents.y, 0};
        point = furthestOf(std::array{tip, onRim(extents, way) - tip}, way);
    } else if (core == Core::Oval) {
        point = onEllipsoid(extents, way) + Vec{0, toward(way.y, straight), 0};
    } else {
        point = furthestOf(hull->vertices, way);
    }
    return middle + axes * point;
}

Vec Piece::faceTowards(const Vec& direction) const {
    if (core == Core::Facet)
        return dot(facetNormal(), direction) < 0 ? -facetNormal() : facetNormal();
    const Vec way = axes.back(direction);
    if (hull && !hull->normals.empty())
        return axes * furthestOf(hull->normals, way);
    const Vec size = abs(way);
    const std::size_t axis = size.x == largest(size) ? 0 : size.y >= size.z ? 1 : 2;
    const bool isEnd = axis == 1 && (core == Core::Cylinder || (core == Core::Cone && way.y < 0));
    return core == Core::Box || isEnd ? axes[axis] * toward(way[axis], 1) : Vec();
}

Box Piece::bounds() const {
    if (core == Core::Box)
        return Box::about(middle, axes.spread(extents) + splat(radius));
    Box box;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        box.low[axis] = furthest(-Mat()[axis])[axis];
        box.high[axis] = furthest(Mat()[axis])[axis];
    }
    return box.grown(radius);
}

} // namespace orrery::builtin
