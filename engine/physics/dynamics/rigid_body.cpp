#include "engine/physics/dynamics/rigid_body.h"

namespace orrery::rigid {
namespace {

Vec3 freeAxes(Axes locked) {
    const auto factor = [&](int axis) { return includes(locked, axis) ? 0.0 : 1.0; };
    return {factor(0), factor(1), factor(2)};
}

} // namespace

Pose Mount::placeOf(const Pose& node) const {
    if (!isFlat)
        return {node.apply(centre), node.rotation};
    const Quat turn = node.rotation * conjugate(tilt);
    const Quat twist(turn.w, 0, 0, turn.z);
    const Quat rotation = length(twist) > 0 ? normalize(twist) : noRotation;
    return {node.position * Vec3(1, 1, 0) + rotation * centre, rotation};
}

Pose Mount::nodeAt(const Pose& place) const {
    const Vec3 position = centre == Vec3(0) ? place.position : place.apply(-centre);
    return isFlat ? Pose{{position.x, position.y, depth}, place.rotation * tilt} : Pose{position, place.rotation};
}

Build::Build(const BodyProperties& given, std::shared_ptr<const Collider> cooked, const Mount& mounted)
    : properties(given), collider(std::move(cooked)), shape(BodyShape::of(collider, mounted.tiltIfFlat())),
      mount(mounted) {
    mount.centre = Vec3(0);
    if (isDynamic()) {
        const auto& [centre, tensor, volume] = collider->mass;
        const Vec3 plane = freeAxes(mount.isFlat ? Axes::Z : Axes::None);
        const Vec3 normal = conjugate(mount.tilt) * Vec3(0, 0, 1);
        mount.centre = isFinite(centre) ? mount.tilt * centre * plane : Vec3(0);
        freeToMove = freeAxes(properties.lockedPosition) * plane;
        inertia = Inertia((mount.isFlat ? Mat3(dot(normal, tensor * normal)) : tensor) * properties.mass,
                          freeAxes(properties.lockedRotation) * freeAxes(mount.isFlat ? Axes::XY : Axes::None));
    }
    reach = shape->reachFrom(mount.centre);

    using enum Piece::Core;
    if (const Piece* piece = shape->onlyPiece()) {
        const Vec3 offset = mount.centre - piece->middle;
        const bool isRound = piece->core == Segment ||
                             (piece->core != Box && piece->core != Hull && piece->extents.x == piece->extents.z);
        isBall = piece->isBall() && length(offset) < 1e-6 * reach;
        if (isRound && length(cross(offset, piece->axes[1])) < 1e-6 * reach)
            axle = piece->axes[1];
    }
}

Basis Build::shapeFrameAt(const Pose& place) const {
    const Mat3 axes = mat3_cast(place.rotation);
    return {place.position - axes * mount.centre, axes};
}

Bounds Build::boundsAlong(const Pose& place, const Bounds& path, double swing) const {
    const Bounds now = shapeFrameAt({Vec3(0), place.rotation}).outOf(shape->bounds()).grown(swing * reach);
    return {path.min + glm::max(now.min, -reach), path.max + glm::min(now.max, reach)};
}

void RigidBody::rebuild(std::shared_ptr<const Build> newBuild) {
    const Vec3 shift = motion.place.rotation * (newBuild->mount.centre - build->mount.centre);
    motion.place.position += shift;
    if (isDynamic()) {
        Mobile before;
        Mobile after;
        build->inertia.describe(before, motion.place.rotation);
        newBuild->inertia.describe(after, motion.place.rotation);
        // Mass that it gains or loses comes and goes at its own speed.
        const double growth = newBuild->properties.mass / build->properties.mass;
        motion.velocity.angular = after.inverseInertia * (before.inertia * motion.velocity.angular) * growth;
    }
    build = std::move(newBuild);
}

const RigidBody& anchorOfTheWorld() {
    static const RigidBody anchor{
        .build = std::make_shared<const Build>(BodyProperties(), std::make_shared<const Collider>(), Mount()),
        .isNew = false};
    return anchor;
}

} // namespace orrery::rigid
