#include "engine/physics/backends/bullet/bullet_shape.h"

#include "engine/core/weak_cache.h"
#include "engine/physics/backends/bullet/conversions.h"
#include "engine/physics/backends/bullet/terrain_shape.h"

#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>

namespace orrery {
namespace {

/// Bullet's default of 4 cm makes hulls hover and rounds corners.
constexpr double widestMargin = 0.001;

double marginFor(const Vec3& size) {
    return std::min(widestMargin, 0.02 * std::max(smallest(size), 0.05 * largest(size)));
}

bool nearlyEqual(double a, double b) {
    return std::abs(a - b) <= 1e-6 * std::max(a, b);
}

std::array<Vec3, 3> cornersOf(const Triangle& triangle, const Mesh& mesh, const Placement& frame) {
    std::array corners{frame.apply(mesh.vertices[triangle.x]), frame.apply(mesh.vertices[triangle.y]),
                       frame.apply(mesh.vertices[triangle.z])};
    if (determinant(frame.stretch) < 0)
        std::swap(corners[1], corners[2]);
    return corners;
}

} // namespace

template <class Kind, class... Args>
Kind* BulletShape::make(const Args&... args) {
    return static_cast<Kind*>(shapes_.emplace_back(std::make_unique<Kind>(args...)).get());
}

std::shared_ptr<const BulletShape> BulletShape::of(const std::shared_ptr<const Collider>& collider, bool dynamic) {
    static WeakCache<BulletShape> cache;
    // A shape holds its collider, so the address is not used again while the shape can be found.
    Hasher key;
    key.add(reinterpret_cast<std::uintptr_t>(collider.get()), dynamic);
    return cache.get(key.digest(), [&] { return std::make_shared<BulletShape>(collider, dynamic); });
}

BulletShape::BulletShape(std::shared_ptr<const Collider> collider, bool dynamic) : collider_(std::move(collider)) {
    if (dynamic) {
        const Mat3& m = collider_->mass.inertia;
        btMatrix3x3 tensor(toBullet(m[0]), toBullet(m[1]), toBullet(m[2]));
        btMatrix3x3 axes;
        tensor.diagonalize(axes, 1e-9, 30);
        massFrame_ = fromBullet(btTransform(axes, toBullet(collider_->mass.centre)));
        inertia_ = {tensor[0][0], tensor[1][1], tensor[2][2]};
    }
    root_ = collider_->voxels && !dynamic ? make<TerrainShape>(*collider_) : shapeOfParts(dynamic);
    radius_ = root_->getAngularMotionDisc();
    for (const ColliderPart& part : collider_->parts)
        thickness_ = std::min(thickness_, part.convex ? smallest(abs(part.shape.size())) : 0);
}

btCollisionShape* BulletShape::shapeOfParts(bool dynamic) {
    auto* compound = make<btCompoundShape>();
    for (const ColliderPart& part : collider_->parts) {
        if (part.convex) {
            const btTransform frame = toBullet(massFrame_.inverse() * part.pose);
            btCollisionShape* solid = convexShape(part);
            compound->addChildShape(frame, solid);
            if (dynamic)
                addEnds(*compound, frame, *solid);
        } else if (dynamic) {
            addLooseTriangles(*compound, part);
        }
    }
    if (btCollisionShape* fixed = dynamic ? nullptr : fixedTriangles())
        compound->addChildShape(btTransform::getIdentity(), fixed);

    if (compound->getNumChildShapes() == 0)
        return make<btEmptyShape>();
    if (compound->getNumChildShapes() == 1 && compound->getChildTransform(0) == btTransform::getIdentity())
        return compound->getChildShape(0);
    return compound;
}

btCollisionShape* BulletShape::convexShape(const ColliderPart& part) {
    const Shape& shape = part.shape;
    const Vec3 size = abs(shape.size());
    const Vec3 scale = abs(shape.meshScale);
    const bool isRound = nearlyEqual(scale.x, scale.z);
    const bool isUniform = isRound && nearlyEqual(scale.x, scale.y);
    if ((shape.type == ShapeType::Sphere || shape.type == ShapeType::Ellipsoid) && isUniform)
        return make<btSphereShape>(size.x / 2);
    if (shape.type == ShapeType::Capsule && isUniform)
        return make<btCapsuleShape>(size.x / 2, std::max(size.y - size.x, 0.0));

    btCollisionShape* primitive = nullptr;
    if (shape.type == ShapeType::Box)
        primitive = make<btBoxShape>(toBullet(size / 2.0));
    else if (shape.type == ShapeType::Cylinder && isRound)
        primitive = make<btCylinderShape>(toBullet(size / 2.0));
    else if (shape.type == ShapeType::Cone && isRound && shape.meshScale.y > 0)
        primitive = make<btConeShape>(size.x / 2, size.y);
    if (primitive) {
        primitive->setMargin(std::min(marginFor(size), smallest(size) / 4));
        return primitive;
    }

    std::vector<Vec3> points;
    for (const Vec3f& vertex : shape.mesh->vertices)
        points.push_back(Vec3(vertex) * shape.meshScale);
    return hullShape(points, marginFor(size));
}

btCollisionShape* BulletShape::hullShape(std::span<const Vec3> points, double margin) {
    auto* hull = make<btConvexHullShape>();
    hull->setMargin(margin);
    for (const Vec3& point : points)
        hull->addPoint(toBullet(point), false);
    hull->recalcLocalAabb();
    return hull;
}

btCollisionShape* BulletShape::fixedTriangles() {
    for (const ColliderPart& part : collider_->parts) {
        if (part.convex)
            continue;
        const Placement frame = part.meshPlacement();
        for (const Triangle& triangle : part.shape.mesh->triangles) {
            const auto [a, b, c] = cornersOf(triangle, *part.shape.mesh, frame);
            if (cross(b - a, c - a) != Vec3(0))
                triangles_.addTriangle(toBullet(a), toBullet(b), toBullet(c));
        }
    }
    if (triangles_.getNumTriangles() == 0)
        return nullptr;
    // A compressed tree, and the table of inner edges, number triangles in 21 bits.
    const bool isSmall = triangles_.getNumTriangles() < 1 << 21;
    auto* mesh = make<btBvhTriangleMeshShape>(&triangles_, isSmall);
    if (isSmall)
        btGenerateInternalEdgeInfo(mesh, &innerEdges_);
    return mesh;
}

/// Bullet finds one new contact a step for each part, and a cylinder or a capsule that rolls needs one at each end.
void BulletShape::addEnds(btCompoundShape& compound, const btTransform& frame, const btCollisionShape& solid) {
    const auto add = [&](btCollisionShape* end, double distance) {
        for (const double y : {-distance, distance})
            compound.addChildShape(frame * toBullet(Pose{{0, y, 0}}), end);
    };
    if (solid.getShapeType() == CYLINDER_SHAPE_PROXYTYPE) {
        const btVector3 half = static_cast<const btCylinderShape&>(solid).getHalfExtentsWithMargin();
        const double thickness = 1.5 * solid.getMargin();
        auto* rim = make<btCylinderShape>(btVector3(half.x(), thickness, half.z()));
        rim->setMargin(solid.getMargin());
        add(rim, half.y() - thickness);
    } else if (solid.getShapeType() == CAPSULE_SHAPE_PROXYTYPE && collider_->parts.size() == 1) {
        const auto& capsule = static_cast<const btCapsuleShape&>(solid);
        add(make<btSphereShape>(capsule.getRadius()), capsule.getHalfHeight());
    }
}

/// Bullet's triangle meshes cannot be dynamic, so each triangle becomes a flat hull.
void BulletShape::addLooseTriangles(btCompoundShape& compound, const ColliderPart& part) {
    const Placement frame = part.meshPlacement(massFrame_.inverse());
    const double margin = marginFor(abs(part.shape.size()));
    for (const Triangle& triangle : part.shape.mesh->triangles)
        compound.addChildShape(btTransform::getIdentity(),
                               hullShape(cornersOf(triangle, *part.shape.mesh, frame), margin));
}

} // namespace orrery
