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
    Core first(a, a.middle, search.size);
    const Core second(b, a.middle, search.size);
    const btTransform& here = btTransform::getIdentity();
    btGjkEpaSolver2::sResults results{};
    // Cores that only just touch have no depth to find, unless one has a margin.
    for (const double margin : {0.0, 0.01}) {
        first.setMargin(margin);
        if (btGjkEpaSolver2::Penetration(&first, here, &second, here, toBullet(search.guess), results, margin > 0) &&
            results.distance < -1e-7)
            return rigid::unit(fromBullet(results.normal));
    }
    return std::nullopt;
}

btTransform transformOf(const Mat3& axes, const Vec3& origin) {
    return btTransform(btMatrix3x3(toBullet(axes[0]), toBullet(axes[1]), toBullet(axes[2])).transpose(),
                       toBullet(origin));
}

/// Bullet's test knows only boxes that overlap, so the first is moved until it does so a little.
std::optional<Separation> separateBoxes(const Piece& a, const Piece& b, const Search& search) {
    const Separation faces = rigid::partFaces(a, b);
    if (faces.gap > search.enough)
        return faces;
    rigid::Overlap overlap;
    overlapBoxes(a.moved(faces.normal * -std::max(faces.gap + 1e-4 * search.size, 0.0)), b, search.size, overlap);
    if (overlap.corners.empty())
        return std::nullopt;
    return rigid::gapAlong(overlap.normal, a, b) > faces.gap ? Separation{.normal = overlap.normal} : faces;
}

} // namespace

void overlapBoxes(const Piece& a, const Piece& b, double size, rigid::Overlap& overlap) {
    struct Collector : btDiscreteCollisionDetectorInterface::Result {
        explicit Collector(rigid::Overlap& given) : found(given) {}
        void setShapeIdentifiersA(int /*part*/, int /*index*/) override {}
        void setShapeIdentifiersB(int /*part*/, int /*index*/) override {}
        void addContactPoint(const btVector3& normal, const btVector3& point, btScalar gap) override {
            found.normal = fromBullet(normal);
            found.corners.add({fromBullet(point), gap});
        }
        rigid::Overlap& found;
    } collector(overlap);

    const btBoxShape first(toBullet(a.extents * (1 / size)));
    const btBoxShape second(toBullet(b.extents * (1 / size)));
    btDiscreteCollisionDetectorInterface::ClosestPointInput input;
    input.m_transformA = transformOf(a.axes, Vec3(0));
    input.m_transformB = transformOf(b.axes, (b.middle - a.middle) * (1 / size));
    btBoxBoxDetector(&first, &second).getClosestPoints(input, collector, nullptr);
    for (auto& [point, gap] : overlap.corners) {
        point = a.middle + point * size;
        gap *= size;
    }
}

Separation separate(const Piece& a, const Piece& b, const Search& search) {
    if (a.core == Piece::Core::Box && b.core == Piece::Core::Box)
        if (const auto slab = separateBoxes(a, b, search))
            return *slab;
    return rigid::separateBy({nearest, wayOut}, a, b, search);
}

} // namespace orrery::bullet
