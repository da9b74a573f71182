#pragma once

#include "recorders/c/record.h"

#include <box2d/box2d.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <vector>

namespace orrery::preload {

inline OrreryVec vecOf(const b2Vec2& vector) {
    return {vector.x, vector.y, 0};
}

inline OrreryPose poseOf(const b2Vec2& position, double angle) {
    return {vecOf(position), {0, 0, std::sin(angle / 2), std::cos(angle / 2)}};
}

inline std::span<const b2Vec2> cornersOf(const b2Shape& shape) {
    if (shape.GetType() == b2Shape::e_circle)
        return {&static_cast<const b2CircleShape&>(shape).m_p, 1};
    if (shape.GetType() == b2Shape::e_edge)
        return {&static_cast<const b2EdgeShape&>(shape).m_vertex1, 2}; // The second follows it.
    if (shape.GetType() == b2Shape::e_chain) {
        const auto& chain = static_cast<const b2ChainShape&>(shape);
        return {chain.m_vertices, static_cast<std::size_t>(chain.m_count)};
    }
    const auto& polygon = static_cast<const b2PolygonShape&>(shape);
    return {polygon.m_vertices, static_cast<std::size_t>(polygon.m_count)};
}

/// Of all that describes a body. A long chain counts by its ends.
inline std::uint64_t traitsOf(const b2Body& body) {
    std::uint64_t digest = 1;
    const auto add = [&](auto first, auto second) {
        digest = orrMix(digest, std::bit_cast<std::uint64_t>(b2Vec2(float(first), float(second))));
    };
    add(body.GetType(), 2 * body.IsBullet() + body.IsFixedRotation());
    add(body.GetMass(), body.GetInertia());
    add(body.GetLocalCenter().x, body.GetLocalCenter().y);
    add(body.GetLinearDamping(), body.GetAngularDamping());
    add(body.GetGravityScale(), 0);
    for (const b2Fixture* fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        const b2Filter& filter = fixture->GetFilterData();
        const std::span corners = cornersOf(*fixture->GetShape());
        digest = orrMix(digest, reinterpret_cast<std::uintptr_t>(fixture));
        add(fixture->GetFriction(), fixture->GetRestitution());
        add(filter.categoryBits, filter.maskBits);
        add(filter.groupIndex, fixture->IsSensor());
        add(fixture->GetShape()->m_radius, corners.size());
        for (std::size_t index = 0; index < corners.size(); index += 1 + corners.size() / 16)
            add(corners[index].x, corners[index].y);
    }
    return digest;
}

/// Fixtures of one body that are one body of the capture.
using Piece = std::vector<const b2Fixture*>;

inline bool areAlike(const b2Fixture& a, const b2Fixture& b) {
    const b2Filter &first = a.GetFilterData(), &second = b.GetFilterData();
    return a.IsSensor() == b.IsSensor() && a.GetFriction() == b.GetFriction() &&
           a.GetRestitution() == b.GetRestitution() && first.categoryBits == second.categoryBits &&
           first.maskBits == second.maskBits && first.groupIndex == second.groupIndex;
}

/// A capture gives a body one material and one filter. So fixtures that differ from the first solid one become bodies
/// of their own, which follow it. Only the solid ones of a dynamic body have to stay together. The first piece is the
/// body.
inline std::vector<Piece> piecesOf(const b2Body& body) {
    Piece fixtures;
    for (const b2Fixture* fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext())
        fixtures.push_back(fixture);
    std::ranges::reverse(fixtures); // Into the order in which they were made.
    std::ranges::stable_partition(fixtures, [](const b2Fixture* fixture) { return !fixture->IsSensor(); });
    std::vector<Piece> pieces(1);
    for (const b2Fixture* fixture : fixtures) {
        const auto home = std::ranges::find_if(pieces, [&](const Piece& piece) {
            return piece.empty() || areAlike(*piece.front(), *fixture) ||
                   (body.GetType() == b2_dynamicBody && !fixture->IsSensor());
        });
        (home == pieces.end() ? pieces.emplace_back() : *home).push_back(fixture);
    }
    return pieces;
}

/// Holds the data that its shape points to.
class PieceShape {
public:
    explicit PieceShape(const Piece& piece) {
        for (const b2Fixture* fixture : piece)
            parts_.push_back(partOf(*fixture->GetShape()));
    }

    OrreryShape shape() const {
        const bool isPlain = parts_.size() == 1 && parts_[0].pose.position.x == 0 && parts_[0].pose.position.y == 0;
        return isPlain ? parts_[0].shape : orreryCompound(parts_.data(), parts_.size());
    }

private:
    /// A polygon's skin is left out, as it is by Box2D's rays.
    OrreryPart partOf(const b2Shape& shape) {
        const std::span corners = cornersOf(shape);
        if (shape.GetType() == b2Shape::e_circle)
            return {orrerySphere(shape.m_radius), poseOf(corners[0], 0)};
        const bool isPolygon = shape.GetType() == b2Shape::e_polygon;
        if (isPolygon && isUprightBox(corners)) {
            const b2Vec2 size = b2Abs(corners[2] - corners[0]);
            return {orreryBox(size.x, size.y, b2Min(size.x, size.y)), poseOf(0.5F * (corners[0] + corners[2]), 0)};
        }
        std::vector<float>& points = points_.emplace_back();
        for (const b2Vec2& corner : corners)
            points.insert(points.end(), {corner.x, corner.y, 0});
        return {isPolygon ? orreryHull(points.data(), corners.size(), 0) : orreryChain(points.data(), corners.size())};
    }

    static bool isUprightBox(std::span<const b2Vec2> corners) {
        for (std::size_t index = 0; index < corners.size(); ++index)
            if (const b2Vec2 side = corners[(index + 1) % corners.size()] - corners[index]; side.x != 0 && side.y != 0)
                return false;
        return corners.size() == 4;
    }

    std::vector<OrreryPart> parts_;
    std::vector<std::vector<float>> points_;
};

inline OrreryBody describePiece(const b2Body& from, const Piece& piece, const OrreryShape& shape, bool isFirst) {
    OrreryBody body = orreryDefaultBody(nullptr, shape, 0);
    if (from.GetType() != b2_staticBody)
        body.type = from.GetType() == b2_dynamicBody && isFirst ? OrreryDynamic : OrreryKinematic;
    if (body.type == OrreryDynamic) {
        body.mass = from.GetMass() > 0 ? from.GetMass() : 1;
        body.centre = vecOf(from.GetLocalCenter());
        const double inertia = from.GetInertia() - from.GetMass() * from.GetLocalCenter().LengthSquared();
        if (from.IsFixedRotation() || !(inertia > 1e-6 * from.GetInertia()))
            body.locks = 1U << OrreryAboutZ;
        else
            body.inertia[0] = body.inertia[1] = body.inertia[2] = inertia;
        body.isContinuous = from.IsBullet();
        body.damping = from.GetLinearDamping();
        body.angularDamping = from.GetAngularDamping();
        body.gravityFactor = from.GetGravityScale();
    }
    if (!piece.empty()) {
        const b2Fixture& fixture = *piece.front();
        const b2Filter& filter = fixture.GetFilterData();
        body.name = fixture.IsSensor() ? "Sensor" : nullptr;
        body.isTrigger = fixture.IsSensor();
        body.friction = fixture.GetFriction();
        body.restitution = fixture.GetRestitution();
        body.layers = filter.categoryBits;
        body.mask = filter.maskBits;
        body.family = filter.groupIndex < 0 ? static_cast<std::uint32_t>(-filter.groupIndex) : 0;
    }
    return body;
}

inline OrreryState stateOf(const b2Body& body) {
    return {&body,
            poseOf(body.GetPosition(), body.GetAngle()),
            vecOf(body.GetLinearVelocity()),
            {0, 0, body.GetAngularVelocity()},
            body.GetType() == b2_dynamicBody && !body.IsAwake()};
}

} // namespace orrery::preload
