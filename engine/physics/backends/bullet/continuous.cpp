#include "engine/physics/backends/bullet/continuous.h"

#include "engine/physics/backends/bullet/convex_pairs.h"
#include "engine/physics/backends/bullet/terrain_shape.h"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/Gimpact/btBoxCollision.h>

#include <algorithm>

namespace orrery {
namespace {

/// A body's way through one step, in fractions of the step.
struct Flight {
    BulletBody* body = nullptr;
    double seconds = 0;
    btVector3 travel{0, 0, 0};
    double swing = 0; // The most that its spin moves any of its points.
    btAABB bounds;

    Flight(BulletBody& flier, double stepSeconds) : body(&flier), seconds(stepSeconds) {
        travel = flier.getLinearVelocity() * seconds;
        const double radius = flier.shape().radius();
        const bool isBall = flier.getCollisionShape()->getShapeType() == SPHERE_SHAPE_PROXYTYPE;
        swing = isBall ? 0 : flier.getAngularVelocity().length() * seconds * radius;
        flier.getAabb(bounds.m_min, bounds.m_max);
        bounds.increment_margin(std::min(swing, 2 * radius));
        bounds.m_min.setMin(bounds.m_min + travel);
        bounds.m_max.setMax(bounds.m_max + travel);
    }

    btTransform at(double fraction) const { return body->frameAfter(fraction * seconds); }
};

/// It cannot pass through anything by moving this far.
double safeStride(const BulletBody& body) {
    return std::max(body.shape().thickness() / 4, 0.001);
}

using PieceVisitor = std::function<void(const PlacedConvex&)>;

/// The convex pieces of a shape that may be in a region. Both are in the frame that `frame` leads to.
void visitPieces(const btCollisionShape& shape, const btTransform& frame, const btAABB& region,
                 const PieceVisitor& visit) {
    btAABB local;
    btTransformAabb(region.m_min, region.m_max, 0, frame.inverse(), local.m_min, local.m_max);
    if (shape.isConvex()) {
        btAABB bounds;
        shape.getAabb(frame, bounds.m_min, bounds.m_max);
        if (bounds.has_collision(region))
            visit({static_cast<const btConvexShape*>(&shape), frame});
    } else if (shape.isCompound()) {
        const auto& compound = static_cast<const btCompoundShape&>(shape);
        for (int index = 0; index < compound.getNumChildShapes(); ++index)
            visitPieces(*compound.getChildShape(index), frame * compound.getChildTransform(index), region, visit);
    } else if (const TerrainShape* terrain = TerrainShape::from(&shape)) {
        for (const CellBox& block : terrain->blocksIn(local.m_min, local.m_max)) {
            const btBoxShape box = terrain->boxOf(block);
            visit({&box, frame * terrain->frameOf(block)});
        }
    } else {
        struct Triangles : btTriangleCallback {
            const btTransform& frame;
            const PieceVisitor& visit;

            Triangles(const btTransform& meshPlacement, const PieceVisitor& visitor)
                : frame(meshPlacement), visit(visitor) {}
            void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
                btTriangleShape triangle(corners[0], corners[1], corners[2]);
                triangle.setMargin(0);
                visit({&triangle, frame});
            }
        } triangles(frame, visit);
        static_cast<const btConcaveShape&>(shape).processAllTriangles(&triangles, local.m_min, local.m_max);
    }
}

/// The pieces of one body that the other may meet, in the first one's frame.
void visitPiecesInTheWay(const Flight& own, const Flight& other, const PieceVisitor& visit) {
    btAABB region = other.bounds;
    region.increment_margin(std::min(own.swing, 2 * own.body->shape().radius()));
    region.m_min.setMin(region.m_min - own.travel);
    region.m_max.setMax(region.m_max - own.travel);
    btAABB local;
    btTransformAabb(region.m_min, region.m_max, 0, own.at(0).inverse(), local.m_min, local.m_max);
    visitPieces(*own.body->getCollisionShape(), btTransform::getIdentity(), local, visit);
}

struct Hit {
    double fraction = 1;
    btVector3 normal{0, 0, 0};
    BulletBody* other = nullptr;
};

/// Follows two pieces until they are a little deeper in each other than at the start. Going by depth, and not by the
/// first touch, lets a body slide over the seams of a floor, and pivot about a corner that has hit already.
std::optional<Hit> hitOf(const Flight& a, const PlacedConvex& pieceA, const Flight& b, const PlacedConvex& pieceB,
                         double before) {
    constexpr int patience = 64;
    const auto nearnessAt = [&](double fraction) {
        return nearestBetween({pieceA.shape, a.at(fraction) * pieceA.frame},
                              {pieceB.shape, b.at(fraction) * pieceB.frame})
            .value_or(Nearness{{0, 0, 0}, {0, 0, 0}});
    };
    const double speed = (a.travel - b.travel).length() + a.swing + b.swing;
    const double stride = safeStride(*a.body);
    const double allowance = std::clamp(stride / 8, 0.0005, 0.004);
    Nearness near = nearnessAt(0);
    const double deepest = std::min(near.gap, 0.0) - allowance;

    double clear = 0;
    double hit = 0;
    for (int count = 0; near.gap > deepest; ++count) {
        if (hit >= before)
            return std::nullopt;
        clear = hit;
        const double least = count < patience ? stride : std::max(stride, speed / patience);
        hit = std::min(hit + (std::max(near.gap, 0.0) + least) / speed, before);
        near = nearnessAt(hit);
    }
    for (int count = 0; count < patience && (hit - clear) * speed > allowance / 4; ++count) {
        const double middle = (clear + hit) / 2;
        (nearnessAt(middle).gap > deepest ? clear : hit) = middle;
    }
    return Hit{clear, nearnessAt(clear).normal, b.body};
}

void findEarlierHit(const Flight& a, const Flight& b, Hit& first) {
    if (!a.bounds.has_collision(b.bounds) || (a.travel - b.travel).length() + a.swing + b.swing < safeStride(*a.body))
        return;
    visitPiecesInTheWay(b, a, [&](const PlacedConvex& pieceB) {
        visitPiecesInTheWay(a, b, [&](const PlacedConvex& pieceA) {
            first = hitOf(a, pieceA, b, pieceB, first.fraction).value_or(first);
        });
    });
}

bool isFast(const BulletBody& body, double seconds) {
    const double speed = body.getLinearVelocity().length() + body.getAngularVelocity().length() * body.shape().radius();
    // One that has blown up is left for the caller to find.
    return body.moves() && speed * seconds > safeStride(body) && speed < 1e9;
}

} // namespace

void holdBackFastBodies(std::span<BulletBody* const> bodies, Collisions& collisions, double seconds) {
    const auto isTerrain = [](const BulletBody* body) {
        return TerrainShape::from(body->getCollisionShape()) != nullptr;
    };
    const auto isContinuous = [](const BulletBody* body) { return body->isDynamic() && body->properties().continuous; };
    if (std::ranges::none_of(bodies, isTerrain) && std::ranges::none_of(bodies, isContinuous))
        return;
    std::vector<Flight> fast;
    for (BulletBody* body : bodies)
        if (isFast(*body, seconds))
            fast.emplace_back(*body, seconds);

    for (BulletBody* body : bodies) {
        if (!body->isDynamic() || !(isContinuous(body) || isFast(*body, seconds)))
            continue;
        const Flight flight(*body, seconds);
        Hit first;
        if (isFast(*body, seconds))
            for (BulletBody* other : collisions.bodiesIn(flight.bounds.m_min, flight.bounds.m_max))
                if ((isContinuous(body) || isTerrain(other)) && collisions.canCollide(*body, *other))
                    findEarlierHit(flight, {*other, seconds}, first);
        if (isContinuous(body))
            for (const Flight& other : fast)
                if (flight.bounds.has_collision(other.bounds) && collisions.canCollide(*body, *other.body))
                    findEarlierHit(flight, other, first);
        if (!first.other)
            continue;
        // A dynamic body waits with it for the rest of the step. A kinematic one cannot, and shoves it along.
        const bool waits = first.other->isDynamic();
        const double shove = waits ? 0 : first.normal.dot(first.other->getLinearVelocity()) * seconds;
        body->holdBack(first.fraction, first.normal * shove * (1 - first.fraction));
        if (waits)
            first.other->holdBack(first.fraction, {0, 0, 0});
    }
}

} // namespace orrery
