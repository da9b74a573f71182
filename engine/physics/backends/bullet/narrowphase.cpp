#include "engine/physics/backends/bullet/bullet_engine.h"
#include "engine/physics/backends/bullet/conversions.h"

#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

namespace orrery::bullet {
namespace {

using rigid::Piece;
using rigid::Search;
using rigid::Separation;

/// The core of a piece, about an origin and in units of a size, since Bullet's tolerances are fixed.
class Core final : public btConvexInternalShape {
public:
    Core(const Piece& piece, const Vec3& origin, double size) : piece_(piece.moved(-origin)), scale_(1 / size) {
        m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
        m_collisionMargin = 0;
    }

    btVector3 localGetSupportingVertexWithoutMargin(const btVector3& direction) const override {
        return toBullet(piece_.furthest(fromBullet(direction)) * scale_);
    }
    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* directions, btVector3* vertices,
                                                           int count) const override {
        for (int index = 0; index < count; ++index)
            vertices[index] = localGetSupportingVertexWithoutMargin(directions[index]);
    }
    void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override { inertia.setZero(); }
    const char* getName() const override { return "Core"; }

private:
    Piece piece_;
    double scale_;
};

std::optional<Separation> nearest(const Piece& a, const Piece& b, const Search& search) {
    const Core first(a, a.middle, search.size);
    const Core second(b, a.middle, search.size);
    const btTransform& here = btTransform::getIdentity();
    btGjkEpaSolver2::sResults results{};
    if (!btGjkEpaSolver2::Distance(&first, here, &second, here, toBullet(search.guess), results) ||
        !(results.distance > 1e-9))
        return std::nullopt;
    return Separation{.normal = rigid::unit(fromBullet(results.normal)),
                      .point = a.middle + fromBullet(results.witnesses[1]) * search.size};
}

std::optional<Vec3> wayOut(const Piece& a, const Piece& b, const Search& search) {
    const Core first(a, a.middle, search.size);
    const Core second(b, a.middle, search.size);
    const btTransform& here = btTransform::getIdentity();
    btGjkEpaSolver2::sResults results{};
    if (!btGjkEpaSolver2::Penetration(&first, here, &second, here, toBullet(search.guess), results, false))
        return std::nullopt;
    return rigid::unit(fromBullet(results.normal));
}

/// The widest slab that lies on a face of either box.
Separation partFaces(const Piece& a, const Piece& b) {
    const Mat3 turn = transpose(b.axes) * a.axes;
    const Mat3 spread(abs(turn[0]), abs(turn[1]), abs(turn[2]));
    const Vec3 inB = (a.middle - b.middle) * b.axes;
    const Vec3 inA = inB * turn;
    const Vec3 gapsOfB = abs(inB) - b.extents - spread * a.extents;
    const Vec3 gapsOfA = abs(inA) - a.extents - b.extents * spread;
    Separation best;
    for (int axis = 0; axis < 3; ++axis) {
        if (gapsOfB[axis] > best.gap)
            best = {gapsOfB[axis], inB[axis] < 0 ? -b.axes[axis] : b.axes[axis]};
        if (gapsOfA[axis] > best.gap)
            best = {gapsOfA[axis], inA[axis] < 0 ? -a.axes[axis] : a.axes[axis]};
    }
    return best;
}

btTransform transformOf(const Mat3& axes, const Vec3& origin) {
    return btTransform(btMatrix3x3(toBullet(axes[0]), toBullet(axes[1]), toBullet(axes[2])).transpose(),
                       toBullet(origin));
}

/// Bullet's test knows only boxes that overlap, so the first is moved until it does so a little.
std::optional<Separation> separateBoxes(const Piece& a, const Piece& b, const Search& search) {
    struct Collector : btDiscreteCollisionDetectorInterface::Result {
        void setShapeIdentifiersA(int /*part*/, int /*index*/) override {}
        void setShapeIdentifiersB(int /*part*/, int /*index*/) override {}
        void addContactPoint(const btVector3& normal, const btVector3& /*point*/, btScalar /*gap*/) override {
            found = {.normal = fromBullet(normal)};
        }
        std::optional<Separation> found;
    };

    const Separation faces = partFaces(a, b);
    if (faces.gap > search.enough)
        return faces;
    const btBoxShape first(toBullet(a.extents / search.size));
    const btBoxShape second(toBullet(b.extents / search.size));
    const Vec3 shift = faces.normal * -std::max(faces.gap + 1e-4 * search.size, 0.0);
    btDiscreteCollisionDetectorInterface::ClosestPointInput input;
    input.m_transformA = transformOf(a.axes, Vec3(0));
    input.m_transformB = transformOf(b.axes, (b.middle - a.middle - shift) / search.size);
    Collector collector;
    btBoxBoxDetector(&first, &second).getClosestPoints(input, collector, nullptr);
    if (!collector.found)
        return std::nullopt;
    return rigid::gapAlong(collector.found->normal, a, b) > faces.gap ? *collector.found : faces;
}

} // namespace

Separation separate(const Piece& a, const Piece& b, const Search& search) {
    if (a.core == Piece::Core::Box && b.core == Piece::Core::Box)
        if (const auto slab = separateBoxes(a, b, search))
            return *slab;
    return rigid::separateBy({nearest, wayOut}, a, b, search);
}

} // namespace orrery::bullet
