#include "engine/capture/nodes/body_node.h"

#include "engine/capture/nodes/draft.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/capture.h"

namespace orrery::captured {
namespace {

void describeMass(Node& node, const BodyInfo& body, bool isFlat) {
    setWithin(node, attr::bodyMass, body.mass);
    std::array<double, 6> inertia = body.inertia;
    if (isFlat)
        inertia = {inertia[2], inertia[2], inertia[2]};
    const bool isStated = std::ranges::all_of(inertia, [](double entry) { return std::abs(entry) <= Range().max; }) &&
                          std::min({inertia[0], inertia[1], inertia[2]}) > 0;
    if (isStated)
        node.set(attr::bodyInertia, Numbers({inertia.begin(), inertia.end()}));
    if (body.inertia != std::array<double, 6>()) {
        node.set(attr::bodyMassOrigin, toValue(MassOrigin::Node));
        setWithin(node, attr::bodyMassOffset, body.centre);
    }
    setWithin(node, attr::bodyDamping, body.damping);
    setWithin(node, attr::bodyAngularDamping, body.angularDamping);
    setWithin(node, attr::bodyGravityFactor, body.gravityFactor);
    node.set(attr::bodyLockPosition, toValue(body.lockedPosition));
    node.set(attr::bodyLockRotation, toValue(body.lockedRotation));
}

} // namespace

void describeBody(Node& node, const BodyInfo& body, const WorldInfo& world) {
    node.set(attr::captureId, std::int64_t{body.id});
    node.set(attr::bodyType, toValue(body.type));
    node.set(attr::bodyDimensions, std::int64_t{world.isFlat ? 2 : 3});
    if (body.type == BodyType::Dynamic || body.mass > 0)
        describeMass(node, body, world.isFlat);
    setWithin(node, attr::colliderFriction, body.friction);
    setWithin(node, attr::colliderRestitution, body.restitution);
    setWithin(node, attr::colliderRollingFriction, body.rollingFriction);
    node.set(attr::colliderFrictionCombine, toValue(world.frictionRule));
    node.set(attr::colliderRestitutionCombine, toValue(world.restitutionRule));
    node.set(attr::colliderLayer, std::int64_t{body.filter.layer()});
    node.set(attr::colliderTrigger, body.isTrigger);
}

Vec4f colorOf(const BodyInfo& body) {
    constexpr std::array<Vec3f, 6> ofDynamic{{{0.85F, 0.55F, 0.25F},
                                              {0.33F, 0.58F, 0.85F},
                                              {0.8F, 0.36F, 0.33F},
                                              {0.45F, 0.7F, 0.4F},
                                              {0.62F, 0.48F, 0.8F},
                                              {0.87F, 0.76F, 0.35F}}};
    if (body.color)
        return *body.color;
    if (body.isTrigger)
        return {0.95F, 0.85F, 0.3F, 0.25F};
    if (body.type == BodyType::Dynamic)
        return {ofDynamic[body.id % ofDynamic.size()], 1};
    return body.type == BodyType::Kinematic ? Vec4f(0.3F, 0.72F, 0.7F, 1) : Vec4f(0.56F, 0.58F, 0.62F, 1);
}

} // namespace orrery::captured
