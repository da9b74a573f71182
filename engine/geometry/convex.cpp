#include "engine/geometry/convex.h"

namespace orrery {
namespace {

/// Half a unit long, or zero.
Vec3 halfUnit(const Vec3& direction) {
    const double size = length(direction);
    return size > 0 ? direction / (2 * size) : Vec3(0);
}

Vec3 furthestVertex(std::span<const Vec3f> vertices, const Vec3& direction) {
    Vec3 furthest(0);
    double most = -infinity;
    for (const Vec3f& vertex : vertices) {
        if (const double along = dot(Vec3(vertex), direction); along > most) {
            most = along;
            furthest = vertex;
        }
    }
    return furthest;
}

} // namespace

Convex Convex::of(const ColliderPart& part, const Pose& body) {
    const Shape& shape = part.shape;
    const Bounds& box = shape.mesh->bounds();
    const Placement frame = part.meshPlacement(body);
    const Vec3 scale = abs(shape.meshScale);
    Convex convex;
    convex.origin_ = convex.middle_ = frame.pose.position;
    convex.linear_ = frame.linear();
    convex.size_ = largest(scale * glm::max(abs(box.min), abs(box.max)));
    switch (shape.type) {
    case ShapeType::Box: convex.core_ = Core::Box; break;
    case ShapeType::Cylinder: convex.core_ = Core::Cylinder; break;
    case ShapeType::Cone: convex.core_ = Core::Cone; break;
    case ShapeType::Sphere:
    case ShapeType::Ellipsoid:
    case ShapeType::Capsule:
        convex.halfStraight_ = shape.type == ShapeType::Capsule ? box.max.y - 0.5 : 0;
        if (scale == Vec3(scale.x))
            convex.radius_ = scale.x / 2;
        else
            convex.core_ = Core::Capsule;
        break;
    case ShapeType::None:
    case ShapeType::Pyramid:
    case ShapeType::Prism:
    case ShapeType::Torus:
    case ShapeType::Plane:
    case ShapeType::Mesh:
        convex.core_ = Core::Hull;
        convex.vertices_ = shape.mesh->vertices.items();
        Vec3 sum(0);
        for (const Vec3f& vertex : convex.vertices_)
            sum += vertex;
        convex.middle_ = frame.apply(sum / std::max(static_cast<double>(convex.vertices_.size()), 1.0));
    }
    return convex;
}

Convex Convex::point(const Vec3& point) {
    Convex convex;
    convex.origin_ = convex.middle_ = point;
    return convex;
}

Convex Convex::triangle(const Vec3& a, const Vec3& b, const Vec3& c) {
    Convex convex;
    convex.core_ = Core::Triangle;
    convex.linear_ = {a, b, c};
    convex.middle_ = (a + b + c) / 3.0;
    convex.size_ = largest(glm::max(abs(a), glm::max(abs(b), abs(c))));
    return convex;
}

Convex Convex::moved(const Vec3& offset) const {
    Convex convex = *this;
    convex.origin_ += offset;
    convex.middle_ += offset;
    return convex;
}

Convex Convex::grown(double margin) const {
    Convex convex = *this;
    convex.radius_ += margin;
    return convex;
}

Vec3 Convex::furthest(const Vec3& direction) const {
    return origin_ + linear_ * furthestUnscaled(direction * linear_);
}

Vec3 Convex::furthestUnscaled(const Vec3& direction) const {
    const Vec3 side = mix(Vec3(1), Vec3(-1), lessThan(direction, Vec3(0)));
    const auto rim = [&](double y) { return halfUnit({direction.x, 0, direction.z}) + Vec3(0, y, 0); };
    switch (core_) {
    case Core::Segment: return {0, side.y * halfStraight_, 0};
    case Core::Triangle: return unitAxis(direction.x == largest(direction) ? 0 : direction.y >= direction.z ? 1 : 2);
    case Core::Box: return side / 2.0;
    case Core::Capsule: return halfUnit(direction) + Vec3(0, side.y * halfStraight_, 0);
    case Core::Cylinder: return rim(side.y / 2);
    case Core::Cone: return dot(rim(-0.5), direction) > direction.y / 2 ? rim(-0.5) : Vec3(0, 0.5, 0);
    case Core::Hull: break;
    }
    return furthestVertex(vertices_, direction);
}

Bounds Convex::bounds() const {
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        bounds.min[axis] = -reach(-unitAxis(axis));
        bounds.max[axis] = reach(unitAxis(axis));
    }
    return bounds;
}

std::optional<Vec3> Convex::faceNormal() const {
    return core_ == Core::Triangle ? normalOf(linear_[0], linear_[1], linear_[2]) : std::nullopt;
}

std::optional<Vec3> normalOf(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Mat3 sides(b - a, c - b, a - c);
    const Vec3 squares(dot(sides[0], sides[0]), dot(sides[1], sides[1]), dot(sides[2], sides[2]));
    const int longest = squares.x == largest(squares) ? 0 : squares.y >= squares.z ? 1 : 2;
    const Vec3& base = sides[longest];
    const Vec3& next = sides[(longest + 1) % 3];
    const Vec3 normal = cross(base, next - base * (dot(next, base) / squares[longest]));
    const double size = length(normal);
    return size > 1e-15 * squares[longest] ? std::optional(normal / size) : std::nullopt;
}

} // namespace orrery
