#pragma once

#include "engine/geometry/collider.h"

#include <btBulletCollisionCommon.h>

namespace orrery {

/// A collider as Bullet needs it: about its centre of mass, along its principal axes.
class BulletShape {
public:
    /// It never changes, so every world that asks for the same one shares it.
    static std::shared_ptr<const BulletShape> of(const std::shared_ptr<const Collider>& collider, bool dynamic);

    BulletShape(std::shared_ptr<const Collider> collider, bool dynamic);

    btCollisionShape* shape() const { return root_; }
    /// Bullet's frame for the body, inside the node's.
    const Pose& massPose() const { return massFrame_; }
    const btVector3& inertiaPerKilogram() const { return inertia_; }
    /// About Bullet's frame.
    double radius() const { return radius_; }
    /// Of its thinnest part.
    double thickness() const { return thickness_; }

private:
    btCollisionShape* shapeOfParts(bool dynamic);
    btCollisionShape* convexShape(const ColliderPart& part);
    btCollisionShape* hullShape(std::span<const Vec3> points, double margin);
    btCollisionShape* fixedTriangles();
    void addEnds(btCompoundShape& compound, const btTransform& frame, const btCollisionShape& solid);
    void addLooseTriangles(btCompoundShape& compound, const ColliderPart& part);

    template <class Kind, class... Args>
    Kind* make(const Args&... args);

    std::shared_ptr<const Collider> collider_;
    Pose massFrame_;
    btVector3 inertia_{0, 0, 0};
    double radius_ = 0;
    double thickness_ = infinity;
    btTriangleMesh triangles_;
    btTriangleInfoMap innerEdges_;
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    btCollisionShape* root_ = nullptr;
};

} // namespace orrery
