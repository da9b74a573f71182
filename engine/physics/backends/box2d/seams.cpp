#include "engine/physics/backends/box2d/seams.h"

#include "engine/physics/backends/box2d/units.h"

#include <algorithm>

namespace orrery::flat {
namespace {

const b2PolygonShape& polygonOf(const b2Fixture& fixture) {
    return *static_cast<const b2PolygonShape*>(fixture.GetShape());
}

/// Box2D lengthens the face that two polygons meet on by their skins. Here they meet only on that extension.
bool cornersGraze(const b2Contact& contact) {
    const b2Manifold& manifold = *contact.GetManifold();
    const bool isOnA = manifold.type == b2Manifold::e_faceA;
    const b2Fixture& faced = isOnA ? *contact.GetFixtureA() : *contact.GetFixtureB();
    const b2Fixture& other = isOnA ? *contact.GetFixtureB() : *contact.GetFixtureA();
    const b2PolygonShape& polygon = polygonOf(faced);
    const std::span normals(polygon.m_normals, static_cast<std::size_t>(polygon.m_count));
    const auto face = std::ranges::max_element(
        normals, {}, [&](const b2Vec2& normal) { return b2Dot(normal, manifold.localNormal); });
    const float halfLength = b2Distance(polygon.m_vertices[face - normals.begin()], manifold.localPoint);
    const b2Transform toFaced = b2MulT(faced.GetBody()->GetTransform(), other.GetBody()->GetTransform());
    const auto along = [&](int point) {
        return b2Cross(manifold.localNormal, b2Mul(toFaced, manifold.points[point].localPoint) - manifold.localPoint);
    };
    const auto [least, most] = std::minmax({along(0), along(manifold.pointCount - 1)});
    return std::max(least, -most) > halfLength + 1.5 * slop;
}

/// Of a contact between a polygon or an edge, and a circle.
bool isOnCorner(const b2Contact& contact) {
    const b2Manifold& manifold = *contact.GetManifold();
    if (contact.GetFixtureA()->GetType() != b2Shape::e_polygon)
        return manifold.type == b2Manifold::e_circles;
    const b2PolygonShape& polygon = polygonOf(*contact.GetFixtureA());
    return std::count(polygon.m_vertices, polygon.m_vertices + polygon.m_count, manifold.localPoint) > 0;
}

/// The circle is on a face, which the corner does not rise above.
bool cornerIsSunk(b2Contact& contact) {
    const b2Fixture& cornered = *contact.GetFixtureA();
    const b2Vec2 corner = cornered.GetBody()->GetWorldPoint(contact.GetManifold()->localPoint);
    for (const b2ContactEdge* edge = contact.GetFixtureB()->GetBody()->GetContactList(); edge; edge = edge->next) {
        const b2Contact& other = *edge->contact;
        if (other.GetFixtureB() != contact.GetFixtureB() || !other.IsTouching() || isOnCorner(other))
            continue;
        const b2Fixture& faced = *other.GetFixtureA();
        const b2Manifold& face = *other.GetManifold();
        const float height = b2Dot(faced.GetBody()->GetLocalPoint(corner) - face.localPoint, face.localNormal);
        if (height + cornered.GetShape()->m_radius <= faced.GetShape()->m_radius + slop)
            return true;
    }
    return false;
}

} // namespace

bool isAtSeam(b2Contact& contact) {
    const b2Shape::Type first = contact.GetFixtureA()->GetType();
    if (contact.GetFixtureB()->GetType() == b2Shape::e_polygon)
        return first == b2Shape::e_polygon && cornersGraze(contact);
    return first != b2Shape::e_circle && isOnCorner(contact) && cornerIsSunk(contact);
}

} // namespace orrery::flat
