#include "engine/physics/contacts/piece.h"

#include <algorithm>
#include <array>
#include <functional>
#include <numbers>
#include <span>

namespace orrery::rigid {
namespace {

/// Within 45 degrees of its axis, a cylinder shows its end.
constexpr double endOn = 0.7;

double toward(double direction, double size) {
    return std::copysign(1.0, direction) * size;
}

Vec3 spreadOf(const Mat3& axes, const Vec3& extents) {
    return abs(axes[0]) * extents.x + abs(axes[1]) * extents.y + abs(axes[2]) * extents.z;
}

Vec3 onEllipsoid(const Vec3& radii, const Vec3& direction) {
    return radii * unit(radii * direction);
}

Vec3 onRim(const Vec3& extents, const Vec3& direction) {
    return onEllipsoid({extents.x, 0, extents.z}, direction);
}

template <class Item, class VectorOf>
const Item& furthestOf(std::span<const Item> items, const Vec3& direction, const VectorOf& vectorOf) {
    const Item* best = items.data();
    double most = -infinity;
    for (const Item& item : items) {
        if (const double along = dot(vectorOf(item), direction); along > most) {
            most = along;
            best = &item;
        }
    }
    return *best;
}

Vec3 furthestOf(std::span<const Vec3> points, const Vec3& direction) {
    return furthestOf(points, direction, std::identity());
}

const Hull::Face& faceOf(const Hull& hull, const Vec3& direction) {
    return furthestOf(std::span(hull.faces), direction, [](const Hull::Face& face) { return face.normal; });
}

int mainAxisOf(const Vec3& direction) {
    return axisOfLargest(abs(direction));
}

bool showsDisc(const Piece& piece, const Vec3& way) {
    return (piece.core == Piece::Core::Cylinder && std::abs(way.y) > endOn) ||
           (piece.core == Piece::Core::Cone && way.y < -endOn);
}

Feature faceOfBox(const Piece& box, const Vec3& way) {
    const int axis = mainAxisOf(way);
    Feature face;
    face.normal = box.axes[axis] * toward(partOf(way, axis), 1);
    const Vec3 centre = box.middle + face.normal * partOf(box.extents, axis);
    const Vec3 u = box.axes[(axis + 1) % 3] * partOf(box.extents, (axis + 1) % 3);
    const Vec3 v = box.axes[(axis + 2) % 3] * partOf(box.extents, (axis + 2) % 3);
    for (const Vec3& corner : {u + v, v - u, -u - v, u - v})
        face.corners.add(centre + corner);
    return face;
}

/// An octagon. If the disc leans, one corner is its furthest point.
Feature discOf(const Piece& piece, const Vec3& way) {
    const bool leans = std::max(std::abs(way.x), std::abs(way.z)) > 1e-3;
    Vec3 spoke = leans ? unit(way * piece.extents * Vec3(1, 0, 1)) : Vec3(1, 0, 0);
    Feature face;
    face.normal = piece.axes[1] * toward(way.y, 1);
    for (int corner = 0; corner < 8; ++corner) {
        face.corners.add(piece.middle + piece.axes * (Vec3(spoke.x, toward(way.y, 1), spoke.z) * piece.extents));
        spoke = Vec3(spoke.x - spoke.z, 0, spoke.x + spoke.z) / std::numbers::sqrt2;
    }
    return face;
}

} // namespace

Bounds Basis::outOf(const Bounds& box) const {
    const Vec3 centre = apply(box.centre());
    const Vec3 extents = spreadOf(axes, box.size() / 2.0);
    return {centre - extents, centre + extents};
}

Bounds Basis::into(const Bounds& box) const {
    const Vec3 centre = toLocal(box.centre());
    const Vec3 extents = spreadOf(transpose(axes), box.size() / 2.0);
    return {centre - extents, centre + extents};
}

Piece Piece::facet(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 middle = (a + b + c) / 3.0;
    return {.core = Core::Facet,
            .middle = middle,
            .axes = {a - middle, b - middle, c - middle},
            .extents = unit(cross(b - a, b == c ? Vec3(0, 0, 1) : c - a))};
}

Piece Piece::in(const Basis& frame) const {
    Piece placed = *this;
    placed.middle = frame.apply(middle);
    placed.axes = frame.axes * axes;
    if (core == Core::Facet)
        placed.extents = frame.axes * extents;
    return placed;
}

Piece Piece::moved(const Vec3& offset) const {
    Piece piece = *this;
    piece.middle += offset;
    return piece;
}

Bounds Piece::bounds() const {
    if (core == Core::Box)
        return {middle - spreadOf(axes, extents), middle + spreadOf(axes, extents)};
    Bounds box;
    for (int axis = 0; axis < 3; ++axis) {
        box.min[axis] = -reach(-unitAxis(axis));
        box.max[axis] = reach(unitAxis(axis));
    }
    return box;
}

Vec3 Piece::furthest(const Vec3& direction) const {
    const Vec3 way = direction * axes;
    Vec3 point(0);
    switch (core) {
    case Core::Facet: return middle + axes[axisOfLargest(way)];
    case Core::Segment: return middle + axes[1] * toward(way.y, straight);
    case Core::Box: point = {toward(way.x, extents.x), toward(way.y, extents.y), toward(way.z, extents.z)}; break;
    case Core::Cylinder: point = onRim(extents, way) + Vec3(0, toward(way.y, extents.y), 0); break;
    case Core::Cone:
        point = furthestOf(std::array{Vec3(0, extents.y, 0), onRim(extents, way) - Vec3(0, extents.y, 0)}, way);
        break;
    case Core::Oval: point = onEllipsoid(extents, way) + Vec3(0, toward(way.y, straight), 0); break;
    case Core::Hull: point = furthestOf(hull->vertices, way); break;
    }
    return middle + axes * point;
}

Vec3 Piece::faceTowards(const Vec3& direction) const {
    if (core == Core::Facet)
        return facetNormal() * toward(dot(facetNormal(), direction), 1);
    const Vec3 way = direction * axes;
    if (core == Core::Box)
        return axes[mainAxisOf(way)] * toward(partOf(way, mainAxisOf(way)), 1);
    if (core == Core::Hull && !hull->faces.empty())
        return axes * faceOf(*hull, way).normal;
    return showsDisc(*this, way) ? axes[1] * toward(way.y, 1) : Vec3(0);
}

Feature Piece::featureTowards(const Vec3& direction) const {
    const Vec3 way = direction * axes;
    if (core == Core::Box)
        return faceOfBox(*this, way);
    if (showsDisc(*this, way))
        return discOf(*this, way);

    Feature feature;
    const auto add = [&](const Vec3& point) { feature.corners.add(middle + axes * point); };
    if (core == Core::Facet) {
        feature.normal = faceTowards(direction);
        for (int corner = 0; corner < (axes[2] == axes[1] ? 2 : 3); ++corner)
            feature.corners.add(middle + axes[corner]);
    } else if (core == Core::Hull && !hull->faces.empty()) {
        const Hull::Face& face = faceOf(*hull, way);
        feature.normal = axes * face.normal;
        std::ranges::for_each(face.corners, add);
    } else if (core == Core::Cylinder || core == Core::Cone) {
        const Vec3 rim = onRim(extents, way);
        const Vec3 top(0, extents.y, 0);
        add(rim - top);
        add(core == Core::Cone ? top : rim + top);
    } else if (straight > 0) {
        const Vec3 side = core == Core::Oval ? onEllipsoid(extents, way) : Vec3(0);
        add(side - Vec3(0, straight, 0));
        add(side + Vec3(0, straight, 0));
    } else {
        feature.corners.add(furthest(direction));
    }
    return feature;
}

} // namespace orrery::rigid
