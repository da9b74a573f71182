#include "engine/physics/backends/builtin/admission.h"

#include "engine/core/portable_math.h"
#include "engine/physics/backends/builtin/boundary.h"
#include "engine/physics/backends/builtin/geometry.h"
#include "engine/physics/backends/builtin/shapes.h"

#include <numbers>

namespace orrery::builtin {
namespace {

/// Of one kilogram: about that of a cube of 1 mm. Anything smaller turns as slowly as that does.
constexpr double leastInertia = 1e-7;
constexpr double heaviest = 1e9;

Vec freeAxes(Axes locked) {
    const auto factor = [&](int axis) { return Fixed(includes(locked, axis) ? 0 : 1); };
    return {factor(0), factor(1), factor(2)};
}

Fixed keptInAStep(double rate, const WorldSettings& settings) {
    return toFixed(portable::exp2(-rate * settings.stepSeconds * std::numbers::log2e));
}

double largestEntry(const Mat3& m) {
    return orrery::largest(glm::max(abs(m[0]), glm::max(abs(m[1]), abs(m[2]))));
}

void addInertia(Build& build, const Mat3& inertia, const Mount& mount) {
    if (mount.isFlat) {
        const Vec3 axle = conjugate(mount.tilt) * Vec3(0, 0, 1);
        build.inverseInertia[2].z = toFixed(1 / std::max(dot(axle, inertia * axle), leastInertia));
        return;
    }
    const bool isTooSmall = !(determinant(inertia) > 0 && largestEntry(inverse(inertia)) * leastInertia <= 1);
    const Mat3 usable = isTooSmall ? inertia + Mat3(leastInertia) : inertia;
    build.inverseInertia = toFixed(inverse(usable));
    const Mat3 proportions = usable / largestEntry(usable);
    if (build.freeToTurn == splat(1) && largestEntry(proportions - Mat3(1)) > 1e-6)
        build.lopsidedInertia = toFixed(proportions);
}

Quat aboutZ(const Quat& rotation) {
    const Quat twist(rotation.w, 0, 0, rotation.z);
    return length(twist) > 0 ? normalize(twist) : noRotation;
}

Joint::Kind kindOf(const JointDef& joint) {
    switch (joint.form()) {
    case JointForm::Weld: break;
    case JointForm::Ball: return Joint::Kind::Point;
    case JointForm::Turning: return Joint::Kind::Hinge;
    case JointForm::Sliding: return joint.mainAxis().spring ? Joint::Kind::Spring : Joint::Kind::Slider;
    }
    return Joint::Kind::Fixed;
}

/// The rotation that a joint's frames have in a flat world, after any about Z. Its Z axis is the joint's.
Quat flatFrame(JointForm form, const Quat& frame) {
    const Vec3 axis = frame * Vec3(0, 0, 1);
    if (form != JointForm::Sliding)
        return axis.z < -1e-3 ? Quat(0, 1, 0, 0) : noRotation;
    const Vec2 along = length(Vec2(axis)) > 1e-3 ? Vec2(axis) : Vec2(frame * Vec3(1, 0, 0));
    return quatFromEuler({0, 90, portable::atan2Degrees(along.y, along.x)});
}

} // namespace

Mount Mount::of(const BodyProperties& properties, const Collider& collider, const Pose& start, bool isFlat) {
    const Vec3 centre = properties.type == BodyType::Dynamic ? collider.mass.centre : Vec3(0);
    return isFlat ? Mount{start.rotation * centre * Vec3(1, 1, 0), start.rotation, start.position.z, true}
                  : Mount{centre};
}

Placing Mount::placingOf(const Pose& node) const {
    const Quat rotation = isFlat ? aboutZ(node.rotation * conjugate(tilt)) : node.rotation;
    const Placing placing{toFixed(node.position * Vec3(1, 1, isFlat ? 0 : 1) + rotation * centre), toFixed(rotation)};
    if (largest(abs(placing.position)) > furthestPlace)
        leaveRange();
    return placing;
}

Pose Mount::poseOf(const Placing& placing) const {
    const Quat rotation = toDouble(placing.rotation);
    return {toDouble(placing.position) - rotation * centre + Vec3(0, 0, depth), rotation * tilt};
}

Pose Mount::inBody(const Pose& inNode) const {
    return Pose{-centre, tilt} * inNode;
}

Build buildOf(const BodyProperties& properties, const Collider& collider, const Mount& mount,
              const WorldSettings& settings) {
    using enum Build::Kind;
    Build build{.kind = properties.type == BodyType::Dynamic  ? Dynamic
                        : properties.type == BodyType::Static ? Static
                                                              : Kinematic,
                .centre = toFixed(mount.centre),
                .freeToMove = freeAxes(properties.lockedPosition) * freeAxes(mount.isFlat ? Axes::Z : Axes::None),
                .freeToTurn = freeAxes(properties.lockedRotation) * freeAxes(mount.isFlat ? Axes::XY : Axes::None),
                .rootOfFriction = sqrt(toFixed(properties.friction)),
                .restitution = toFixed(properties.restitution),
                .velocityKept = keptInAStep(properties.damping, settings),
                .spinKept = keptInAStep(properties.angularDamping, settings),
                .layerBit = 1U << properties.layer,
                .carrier = static_cast<Index>(properties.carrier),
                .isContinuous = properties.continuous};
    for (int layer = 0; layer < layerCount; ++layer)
        build.ignoredLayers |= settings.layers.ignores(properties.layer, layer) ? 1U << layer : 0;
    if (!properties.trigger)
        build.shape =
            mount.isFlat ? std::make_shared<const Shape>(flatShapeOf(collider, mount.tilt)) : shapeOf(collider);
    if (build.shape && build.shape->isEmpty())
        build.shape = nullptr;
    if (build.kind == Dynamic) {
        if (!(properties.mass <= heaviest))
            leaveRange();
        build.mass = std::max(toFixed(properties.mass), Fixed::fromBits(1));
        addInertia(build, collider.mass.inertia, mount);
    }
    return build;
}

Joint jointOf(const JointDef& properties, const Mount& a, const Mount& b, double mass) {
    Pose inA = a.inBody(properties.inA);
    Pose inB = b.inBody(properties.inB);
    if (a.isFlat) {
        const Quat frame = flatFrame(properties.form(), inB.rotation);
        inA = {inA.position * Vec3(1, 1, 0), aboutZ(inA.rotation * conjugate(inB.rotation)) * frame};
        inB = {inB.position * Vec3(1, 1, 0), frame};
    }
    const JointAxis& axis = properties.mainAxis();
    const Spring spring = axis.spring.value_or(Spring());
    Joint joint{.kind = kindOf(properties),
                .a = static_cast<Index>(properties.a),
                .b = static_cast<Index>(properties.b),
                .inA = {toFixed(inA.position), toFixed(inA.rotation)},
                .inB = {toFixed(inB.position), toFixed(inB.rotation)},
                .collides = properties.collides,
                .motorStrength = toFixedAtMost(axis.motorStrength / mass),
                .stiffness = toFixedAtMost(spring.stiffness / mass),
                .damping = toFixedAtMost(spring.damping / mass)};
    if (axis.isLimited())
        joint.limits = std::minmax({toFixedAtMost(axis.limits.min), toFixedAtMost(axis.limits.max)});
    return joint;
}

} // namespace orrery::builtin
