#include "engine/physics/backends/builtin/geometry.h"

#include "engine/geometry/collider_geometry.h"
#include "engine/physics/backends/builtin/boundary.h"
#include "engine/physics/backends/builtin/collision/casts.h"
#include "engine/physics/backends/builtin/shapes.h"

namespace orrery::builtin {
namespace {

Vec offsetBetween(const Vec3& origin, const Vec3& point) {
    const Vec offset = toFixed(point - origin);
    if (largest(abs(offset)) > 2 * furthestPlace)
        leaveRange();
    return offset;
}

/// Two colliders about the origin of the second.
class Pair {
public:
    Pair(const PosedCollider& a, const PosedCollider& b)
        : shapes_{shapeOf(*a.collider), shapeOf(*b.collider)},
          frames_{{{offsetBetween(b.pose.position, a.pose.position), toFixed(a.pose.rotation).axes()},
                   {{}, toFixed(b.pose.rotation).axes()}}} {}

    PlacedShape first() const { return {*shapes_[0], frames_[0]}; }
    PlacedShape second() const { return {*shapes_[1], frames_[1]}; }

private:
    std::array<std::shared_ptr<const Shape>, 2> shapes_;
    std::array<Basis, 2> frames_;
};

Touch touchOf(Fixed distance, const Separation& slab, const PosedCollider& second) {
    return {toDouble(distance), second.pose.position + toDouble(slab.point), normalize(toDouble(slab.normal))};
}

bool areNear(const PosedCollider& a, const PosedCollider& b) {
    return a.bounds().grown(1e-3).meets(b.bounds());
}

class FixedGeometry final : public ColliderGeometry {
public:
    explicit FixedGeometry(const Collider& collider) : shape_(std::make_shared<const Shape>(solidShapeOf(collider))) {}

    const std::shared_ptr<const Shape>& shape() const { return shape_; }

    RayTrace trace(const Line& line, const Pose& body) const override {
        const double speed = length(line.direction);
        const auto [entry, startsInside] =
            castRay(offsetBetween(body.position, line.origin), toFixed(line.direction / speed),
                    {*shape_, {{}, toFixed(body.rotation).axes()}});
        if (!entry)
            return {.startsInside = startsInside};
        return {Intersection{toDouble(entry->gap) / speed, normalize(toDouble(entry->normal))}, startsInside};
    }

    bool overlaps(const PosedCollider& a, const PosedCollider& b) const override {
        if (!areNear(a, b))
            return false;
        const Pair pair(a, b);
        return overlap(pair.first(), pair.second());
    }

    std::optional<Touch> penetration(const PosedCollider& a, const PosedCollider& b) const override {
        if (!areNear(a, b))
            return std::nullopt;
        const Pair pair(a, b);
        const auto slab = deepestOverlap(pair.first(), pair.second());
        return slab ? std::optional(touchOf(std::max(-slab->gap, Fixed()), *slab, b)) : std::nullopt;
    }

    std::optional<Touch> obstruction(const PosedCollider& moving, double margin, const Vec3& direction,
                                     double maxDistance, const PosedCollider& target) const override {
        const Pair pair(moving, target);
        const auto touch =
            castShape(pair.first(), toFixed(margin), toFixed(direction), toFixedAtMost(maxDistance), pair.second());
        return touch ? std::optional(touchOf(touch->gap, *touch, target)) : std::nullopt;
    }

private:
    std::shared_ptr<const Shape> shape_;
};

} // namespace

std::shared_ptr<const ColliderGeometry> geometryOf(const Collider& collider) {
    try {
        return std::make_shared<const FixedGeometry>(collider);
    } catch (const OutOfRange&) {
        return nullptr;
    }
}

std::shared_ptr<const Shape> shapeOf(const Collider& collider) {
    const auto* own = dynamic_cast<const FixedGeometry*>(collider.geometry.get());
    return own ? own->shape() : FixedGeometry(collider).shape();
}

} // namespace orrery::builtin
