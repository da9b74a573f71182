#include "engine/physics/backends/bullet/convex_pairs.h"

#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>

namespace orrery {
namespace {

using Detector = btDiscreteCollisionDetectorInterface;

struct Collector : Detector::Result {
    std::vector<Nearness> found;

    void setShapeIdentifiersA(int /*part*/, int /*index*/) override {}
    void setShapeIdentifiersB(int /*part*/, int /*index*/) override {}
    void addContactPoint(const btVector3& normal, const btVector3& point, btScalar gap) override {
        found.push_back({point, normal, gap});
    }
};

std::vector<Nearness> detect(Detector&& detector, const PlacedConvex& a, const PlacedConvex& b) {
    Detector::ClosestPointInput input;
    input.m_transformA = a.frame;
    input.m_transformB = b.frame;
    Collector collector;
    detector.getClosestPoints(input, collector, nullptr);
    return std::move(collector.found);
}

std::vector<Nearness> detectNearest(const PlacedConvex& a, const PlacedConvex& b) {
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver depth;
    return detect(btGjkPairDetector(a.shape, b.shape, &simplex, &depth), a, b);
}

const btBoxShape* asBox(const btConvexShape* shape) {
    return shape->getShapeType() == BOX_SHAPE_PROXYTYPE ? static_cast<const btBoxShape*>(shape) : nullptr;
}

} // namespace

btVector3 PlacedConvex::farthestAlong(const btVector3& direction) const {
    return frame * shape->localGetSupportingVertex(direction * frame.getBasis());
}

btVector3 PlacedConvex::middle() const {
    if (shape->getShapeType() != CONVEX_HULL_SHAPE_PROXYTYPE)
        return frame.getOrigin();
    const auto& hull = *static_cast<const btConvexHullShape*>(shape);
    btVector3 sum(0, 0, 0);
    for (int index = 0; index < hull.getNumPoints(); ++index)
        sum += hull.getUnscaledPoints()[index];
    return frame * (sum / hull.getNumPoints());
}

std::optional<Nearness> nearestBetween(const PlacedConvex& a, const PlacedConvex& b) {
    const std::vector<Nearness> found = detectNearest(a, b);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<Nearness> contactsBetween(const PlacedConvex& a, const PlacedConvex& b) {
    if (asBox(a.shape) && asBox(b.shape))
        return detect(btBoxBoxDetector(asBox(a.shape), asBox(b.shape)), a, b);
    return detectNearest(a, b);
}

} // namespace orrery
