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

Feature faceOfBox(const Piece& box, const Vec& direction) {
    const Vec size = abs(direction);
    const std::size_t axis = size.x == largest(size) ? 0 : size.y >= size.z ? 1 : 2;
    Feature face{.normal = direction[axis] < 0 ? -box.axes[axis] : box.axes[axis]};
    const Vec centre = box.middle + face.normal * box.extents[axis];
    const Vec u = box.axes[(axis + 1) % 3] * box.extents[(axis + 1) % 3];
    const Vec v = box.axes[(axis + 2) % 3] * box.extents[(axis + 2) % 3];
    for (const Vec& corner : {u + v, v - u, -u - v, u - v})
        face.corners.add(centre + corner);
    return face;
}

/// An octagon. If the disc leans, one corner is its furthest point.
Feature disc(const Piece& piece, const Vec& direction) {
    const bool leans = std::max(abs(direction.x), abs(direction.z)) > ratio(1, 200);
    Vec spoke = leans ? unit(Vec{direction.x * piece.extents.x, 0, direction.z * piece.extents.z}) : Vec{1, 0, 0};
    Feature face{.normal = direction.y < 0 ? -piece.axes[1] : piece.axes[1]};
    constexpr Fixed diagonal = Fixed::fromBits(3'037'000'500);
    for (int corner = 0; corner < 8; ++corner) {
        face.corners.add(piece.middle + piece.axes * (Vec{spoke.x, toward(direction.y, 1), spoke.z} * piece.extents));
        spoke = Vec{spoke.x - spoke.z, 0, spoke.x + spoke.z} * diagonal;
    }
    return face;
}

Feature faceOfHull(const Piece& piece, const Vec& direction) {
    const auto best = std::ranges::max_element(piece.hull->faces, {},
                                               [&](const Hull::Face& face) { return wideDot(face.normal, direction); });
    Feature face{.normal = piece.axes * best->normal};
    for (const Vec& corner : best->corners)
        face.corners.add(piece.middle + piece.axes * corner);
    return face;
}

Feature facetTowards(const Piece& facet, const Vec& direction) {
    Feature face{.normal = dot(facet.facetNormal(), direction) < 0 ? -facet.facetNormal() : facet.facetNormal()};
    for (std::size_t corner = 0; corner < (facet.axes[2] == facet.axes[1] ? 2 : 3); ++corner)
        face.corners.add(facet.middle + facet.axes[corner]);
    return face;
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

Feature Piece::featureTowards(const Vec& direction) const {
    if (core == Core::Facet)
        return facetTowards(*this, direction);
    const Vec way = axes.back(direction);
    if (core == Core::Box)
        return faceOfBox(*this, way);
    if (core == Core::Hull && !hull->faces.empty())
        return faceOfHull(*this, way);
    if ((core == Core::Cylinder && abs(way.y) > ratio(7, 10)) || (core == Core::Cone && way.y < ratio(-7, 10)))
        return disc(*this, way);

    Feature feature;
    const auto add = [&](const Vec& point) { feature.corners.add(middle + axes * point); };
    if (core == Core::Cylinder || core == Core::Cone) {
        const Vec rim = onRim(extents, way);
        const Vec top{0, extents.y, 0};
        add(rim - top);
        add(core == Core::Cone ? top : rim + top);
    } else if (straight > 0) {
        const Vec side = core == Core::Oval ? onEllipsoid(extents, way) : Vec();
        add(side - Vec{0, straight, 0});
        add(side + Vec{0, straight, 0});
    } else {
        feature.corners.add(furthest(direction));
    }
    return feature;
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
