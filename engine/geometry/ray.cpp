#include "engine/geometry/ray.h"

#include "engine/core/triangle_tree.h"
#include "engine/geometry/collider_geometry.h"
#include "engine/geometry/pieces.h"

namespace orrery {
namespace {

/// The stretch of a line inside a convex solid.
struct Span {
    double enter = -infinity;
    double leave = infinity;
    Vec3 normal{0}; // At `enter`.

    static Span none() { return {infinity, -infinity}; }
    bool isEmpty() const { return enter > leave; }

    Span within(const Span& other) const {
        const Span& later = other.enter > enter ? other : *this;
        const Span both{later.enter, std::min(leave, other.leave), later.normal};
        return both.isEmpty() ? none() : both;
    }

    /// For pieces of one convex solid.
    Span joined(const Span& other) const {
        const Span& earlier = other.enter < enter ? other : *this;
        return {earlier.enter, std::max(leave, other.leave), earlier.normal};
    }
};

Span slab(const Line& line, int axis, double half) {
    const double speed = line.direction[axis];
    if (speed == 0)
        return std::abs(line.origin[axis]) <= half ? Span{} : Span::none();
    const double side = speed > 0 ? 1 : -1;
    return {(-side * half - line.origin[axis]) / speed, (side * half - line.origin[axis]) / speed,
            -side * unitAxis(axis)};
}

/// A ball of diameter 1. Solving from the nearest point keeps small, distant ones exact.
Span ball(const Vec3& origin, const Vec3& direction) {
    const double speedSquared = dot(direction, direction);
    if (speedSquared == 0)
        return dot(origin, origin) <= 0.25 ? Span{} : Span::none();
    const double nearest = -dot(origin, direction) / speedSquared;
    const Vec3 closest = origin + nearest * direction;
    const double room = 0.25 - dot(closest, closest);
    if (room < 0)
        return Span::none();
    const double half = std::sqrt(room / speedSquared);
    return {nearest - half, nearest + half, closest - half * direction};
}

Span cylinder(const Line& line, double halfHeight) {
    const Vec3 flat(1, 0, 1);
    return ball(line.origin * flat, line.direction * flat).within(slab(line, 1, halfHeight));
}

Span capsule(const Line& line, double halfStraight) {
    const Vec3 cap(0, halfStraight, 0);
    return ball(line.origin - cap, line.direction)
        .joined(ball(line.origin + cap, line.direction))
        .joined(cylinder(line, halfStraight));
}

Span cone(const Line& line) {
    // The double cone x² + z² <= (y / 2)² about the tip; the slab then leaves its lower half.
    const double nearest = -dot(line.origin, line.direction) / dot(line.direction, line.direction);
    const Vec3 weights(1, -0.25, 1);
    const Vec3 start = line.at(nearest) - Vec3(0, 0.5, 0);
    const double a = dot(weights * line.direction, line.direction);
    const double b = dot(weights * start, line.direction);
    const double c = dot(weights * start, start);
    const double discriminant = b * b - a * c;
    if (discriminant < 0 && a >= 0)
        return Span::none();

    const double q = -(b + std::copysign(std::sqrt(std::max(discriminant, 0.0)), b));
    const double first = q == 0 ? 0 : std::min(q / a, c / q);
    const double second = q == 0 ? 0 : std::max(q / a, c / q);
    Span span{first, second};
    if (a < 0)
        span = line.direction.y > 0 ? Span{-infinity, first} : Span{second, infinity};
    const Vec3 gradient = weights * (start + span.enter * line.direction);
    span = {span.enter + nearest, span.leave + nearest, length(gradient) > 1e-12 ? gradient : Vec3(0, 1, 0)};
    return span.within(slab(line, 1, 0.5));
}

std::optional<Span> closedForm(const Shape& shape, const Line& line) {
    switch (shape.type) {
    case ShapeType::Box: return slab(line, 0, 0.5).within(slab(line, 1, 0.5)).within(slab(line, 2, 0.5));
    case ShapeType::Sphere:
    case ShapeType::Ellipsoid: return ball(line.origin, line.direction);
    case ShapeType::Capsule: return capsule(line, shape.mesh->bounds().max.y - 0.5);
    case ShapeType::Cylinder: return cylinder(line, 0.5);
    case ShapeType::Cone: return cone(line);
    case ShapeType::None:
    case ShapeType::Pyramid:
    case ShapeType::Prism:
    case ShapeType::Torus:
    case ShapeType::Plane:
    case ShapeType::Mesh: break;
    }
    return std::nullopt;
}

/// In the frame of the part's mesh.
RayTrace tracePart(const ColliderPart& part, const Line& line) {
    if (const auto span = closedForm(part.shape, line)) {
        if (span->isEmpty() || span->leave <= 0)
            return {};
        if (span->enter < 0)
            return {.startsInside = true};
        return {Intersection{span->enter, span->normal}};
    }
    const auto hit = part.shape.mesh->intersect(line);
    const auto isBehindToo = [&] { return part.shape.mesh->intersect({line.origin, -line.direction}).has_value(); };
    if (hit && part.convex && dot(hit->normal, line.direction) > 0 && isBehindToo())
        return {.startsInside = true};
    return {hit};
}

/// The first face by which a line goes into solid voxels.
RayTrace traceChunk(const Mesh& chunk, const Line& line) {
    if (!entryDistance(chunk.bounds(), line))
        return {};
    for (double from = 0; const auto hit = chunk.intersect({line.at(from), line.direction});) {
        from += hit->distance;
        if (dot(hit->normal, line.direction) < 0)
            return {Intersection{from, hit->normal}};
        from += 1e-9 * (1 + from);
    }
    return {};
}

} // namespace

RayTrace trace(const Line& line, const Collider& collider, const Pose& body) {
    const Pose back = body.inverse();
    const Vec3 padding(1e-9);
    const Bounds padded{collider.bounds.min - padding, collider.bounds.max + padding};
    const Line local{back.apply(line.origin), back.rotation * line.direction};
    if (collider.parts.empty() || !entryDistance(padded, local))
        return {};
    if (collider.geometry)
        return collider.geometry->trace(line, body);

    RayTrace result{.startsInside = solidCellAt(collider, local.at(-1e-9)) && solidCellAt(collider, local.at(1e-9))};
    for (const ColliderPart& part : collider.parts) {
        const Placement frame = part.meshPlacement(body);
        const Line inMesh = frame.toLocal(line);
        const RayTrace own = collider.voxels ? traceChunk(*part.shape.mesh, inMesh) : tracePart(part, inMesh);
        result.startsInside |= own.startsInside;
        if (own.entry && (!result.entry || own.entry->distance < result.entry->distance)) {
            const Vec3 normal = frame.pose.rotation * normalize(own.entry->normal / frame.scale());
            result.entry = Intersection{own.entry->distance, dot(normal, line.direction) > 0 ? -normal : normal};
        }
    }
    return result;
}

} // namespace orrery
