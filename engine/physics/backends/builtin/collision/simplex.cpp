#include "engine/physics/backends/builtin/collision/simplex.h"

namespace orrery::builtin {
namespace {

using Corner = Simplex::Corner;

Simplex made(std::initializer_list<Corner> corners, const Vec& normal, const Vec& onSecond) {
    Simplex simplex{
        .distance = std::max(dot(corners.begin()->point, normal), Fixed()), .normal = normal, .onSecond = onSecond};
    for (const Corner& corner : corners)
        simplex.corners.add(corner);
    return simplex;
}

Simplex ofPoint(const Corner& a) {
    return made({a}, unit(a.point), a.onSecond);
}

Simplex ofSegment(const Corner& a, const Corner& b) {
    const Vec side = b.point - a.point;
    const Wide along = -wideDot(a.point, side);
    const Wide whole = wideDot(side, side);
    if (along <= 0 || along >= whole)
        return ofPoint(along <= 0 ? a : b);
    // Cross products are exact, so the normal is square to the side however near zero lies to it.
    const Vec normal = unit(wideCross(side, unit(wideCross(a.point, side))));
    return made({a, b}, normal, a.onSecond + (b.onSecond - a.onSecond) * quotient(along, whole));
}

Simplex ofTriangle(const Corner& a, const Corner& b, const Corner& c) {
    const std::array corners{a, b, c};
    const Vec normal = unit(wideCross(b.point - a.point, c.point - a.point));
    std::array<Wide, 3> weights{};
    Simplex nearest;
    for (std::size_t index = 0; index < 3; ++index) {
        const Corner& from = corners[(index + 1) % 3];
        const Corner& to = corners[(index + 2) % 3];
        weights[index] = areaOf(from.point, to.point, normal);
        if (weights[index] > 0)
            continue;
        const Simplex edge = ofSegment(from, to);
        if (edge.corners.size() == 2 && normal != Vec())
            return edge;
        if (edge.distance < nearest.distance)
            nearest = edge;
    }
    if (!nearest.corners.empty())
        return nearest;
    const Wide whole = sum(sum(weights[0], weights[1]), weights[2]);
    return made({a, b, c}, wideDot(a.point, normal) < 0 ? -normal : normal,
                a.onSecond + (b.onSecond - a.onSecond) * quotient(weights[1], whole) +
                    (c.onSecond - a.onSecond) * quotient(weights[2], whole));
}

Simplex ofTetrahedron(const Simplex& base, const Corner& tip) {
    Simplex nearest;
    for (std::size_t index = 0; index < 3; ++index) {
        const Corner& from = base.corners[(index + 1) % 3];
        const Corner& to = base.corners[(index + 2) % 3];
        const Vec normal = unit(wideCross(from.point - tip.point, to.point - tip.point));
        const Wide inward = wideDot(base.corners[index].point - tip.point, normal);
        const Wide zeroSide = -wideDot(tip.point, normal);
        if ((inward > 0 && zeroSide >= 0) || (inward < 0 && zeroSide <= 0))
            continue;
        if (const Simplex face = ofTriangle(from, to, tip); face.distance < nearest.distance)
            nearest = face;
    }
    return nearest.corners.empty() ? Simplex{.distance = 0, .onSecond = base.onSecond} : nearest;
}

} // namespace

Simplex Simplex::with(const Corner& corner) const {
    switch (corners.size()) {
    case 0: return ofPoint(corner);
    case 1: return ofSegment(corners[0], corner);
    case 2: return ofTriangle(corners[0], corners[1], corner);
    default: return ofTetrahedron(*this, corner);
    }
}

} // namespace orrery::builtin
