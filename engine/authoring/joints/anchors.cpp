#include "engine/authoring/joints/anchors.h"

#include "engine/core/portable_math.h"
#include "engine/plan/body_parts.h"

namespace orrery {
namespace {

/// Of a body's shapes in some frame, or just its origin.
Bounds shapesIn(const Pose& frame, const Tableau& start, std::size_t body) {
    Bounds bounds;
    for (const Surface& surface : start.timeline->surfacesBelow(body)) {
        const Placement& placement = start.placements[surface.occurrence];
        if (coveringBody(start.timeline->occurrences(), surface.occurrence) == body)
            bounds.add(surface.shape.boundsAt({frame.inverse() * placement.pose, placement.stretch}));
    }
    if (bounds.isEmpty())
        bounds.add(frame.inverse().apply(start.placements[body].pose.position));
    return bounds;
}

/// Turns Z onto a direction, and keeps Y upwards.
Quat aimedAlong(const Vec3& direction) {
    const double level = length(Vec2(direction.x, direction.z));
    return quatFromEuler(
        {-portable::atan2Degrees(direction.y, level), portable::atan2Degrees(direction.x, direction.z), 0});
}

/// Where the line from the middle to a point leaves the roundest thing that fills the bounds.
Vec3 surfaceTowards(const Bounds& bounds, const Vec3& point) {
    const Vec3 away = point - bounds.centre();
    const double reach = length(away / max(bounds.size() / 2.0, 1e-9));
    return reach > 1 ? bounds.centre() + away / reach : bounds.centre();
}

/// Works in the frame of the bodies' world. With the world as the other end, both bounds are those of the one body.
class AnchorFinder {
public:
    AnchorFinder(const Tableau& start, std::size_t a, std::size_t b)
        : start_(start), a_(a), b_(b), world_(start.placementOf(occurrenceOf(a).physicsRoot).pose),
          boundsA_(shapesIn(world_, start, a)), boundsB_(b == noIndex ? boundsA_ : shapesIn(world_, start, b)) {}

    NewJoint find(JointType type) const {
        switch (type) {
        case JointType::Fixed:
        case JointType::Hinge:
        case JointType::Custom: break;
        case JointType::Point: return at({pivot()});
        case JointType::Slider: return at(aimedAtA(meeting(), unitAxis(0)));
        case JointType::Spring: return at(aimedAtA(meeting(), unitAxis(1)));
        case JointType::Cone: return at(isFlat() ? Pose{pivot()} : aimedAtA(pivot(), -unitAxis(1)));
        case JointType::Distance: return tether();
        case JointType::Wheel:
            if (b_ != noIndex && isDynamic(b_) && boundsB_.radius() < boundsA_.radius())
                return AnchorFinder(start_, b_, a_).find(type);
            return at({boundsA_.centre(), aimedAlong(axle())});
        }
        return at({meeting()});
    }

private:
    const Occurrence& occurrenceOf(std::size_t body) const { return start_.timeline->occurrences()[body]; }
    bool isDynamic(std::size_t body) const { return occurrenceOf(body).node->isEver(BodyType::Dynamic); }
    bool isFlat() const { return occurrenceOf(a_).isFlat; }
    NewJoint at(const Pose& anchor) const { return {a_, b_, world_ * anchor}; }
    Vec3 top() const { return {boundsA_.centre().x, boundsA_.max.y, boundsA_.centre().z}; }
    /// The middle of their overlap, or of the gap between them.
    Vec3 meeting() const { return (max(boundsA_.min, boundsB_.min) + min(boundsA_.max, boundsB_.max)) / 2.0; }
    Vec3 pivot() const { return b_ == noIndex ? top() : meeting(); }

    Pose aimedAtA(const Vec3& anchor, const Vec3& otherwise) const {
        const Vec3 apart = (boundsA_.centre() - anchor) * Vec3(1, 1, isFlat() ? 0 : 1);
        return {anchor, aimedAlong(length(apart) > 1e-6 * boundsA_.radius() ? apart : otherwise)};
    }

    NewJoint tether() const {
        Vec3 hook = top() + Vec3(0, boundsA_.radius() > 0 ? 2 * largest(boundsA_.size()) : 1, 0);
        if (b_ != noIndex)
            hook = isDynamic(b_) ? surfaceTowards(boundsB_, boundsA_.centre())
                                 : clamp(boundsA_.centre(), boundsB_.min, boundsB_.max);
        Vec3 end = surfaceTowards(boundsA_, hook);
        if (b_ != noIndex && distance(hook, end) < 0.05 * boundsA_.radius()) { // They touch.
            hook = boundsB_.centre();
            end = boundsA_.centre();
        }
        NewJoint joint = at({hook});
        if (const Placement& body = start_.placements[a_]; !body.isFlat())
            joint.attachment = body.toLocal({world_.apply(end)}).origin;
        return joint;
    }

    /// The level axis along which the wheel's size is the odd one out. A ball's lies across what it carries.
    Vec3 axle() const {
        const auto sizeOf = [&](std::size_t body) {
            return shapesIn(start_.placements[body].pose, start_, body).size();
        };
        const auto axisOf = [&](std::size_t body, int axis) {
            return conjugate(world_.rotation) * start_.placements[body].pose.rotation * unitAxis(axis);
        };
        const auto isLevel = [](const Vec3& direction) { return std::abs(direction.y) < 0.7; };
        // The wheels on both sides of a car then turn the same way.
        const auto alike = [](const Vec3& direction) {
            return direction.z + 0.5 * direction.x < 0 ? -direction : direction;
        };
        if (isFlat())
            return unitAxis(2);
        const Vec3 size = sizeOf(a_);
        for (int axis = 0; axis < 3; ++axis) {
            const double first = size[(axis + 1) % 3];
            const double second = size[(axis + 2) % 3];
            if (std::abs(size[axis] - first) > 3 * std::abs(second - first) + 0.01 * first && isLevel(axisOf(a_, axis)))
                return alike(axisOf(a_, axis));
        }
        Vec3 across = unitAxis(2);
        double narrowest = infinity;
        const Vec3 carried = b_ == noIndex ? Vec3(infinity) : sizeOf(b_);
        for (const int axis : {2, 1, 0}) {
            if (carried[axis] < narrowest && isLevel(axisOf(b_, axis))) {
                narrowest = carried[axis];
                across = axisOf(b_, axis);
            }
        }
        return alike(across);
    }

    const Tableau& start_;
    std::size_t a_;
    std::size_t b_;
    Pose world_;
    Bounds boundsA_;
    Bounds boundsB_;
};

} // namespace

NewJoint newJointFor(const JointKind& kind, const Tableau& start, std::size_t a, std::size_t b) {
    return AnchorFinder(start, a, b).find(kind.type);
}

} // namespace orrery
