#include "engine/io/importer/gltf/physics/assembly.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/transform.h"

#include <numbers>

namespace orrery::gltf {
namespace {

/// For a body whose file gives no mass: that of water.
constexpr double usualDensity = 1000;
/// How much more than its largest finite moment of inertia stands for an infinite one.
constexpr double immovable = 1e6;
/// Seconds for which a kinematic body keeps its velocity.
constexpr double longestDrift = 3600;

void setInertia(const Assembly& assembly, Node& body, const Mat3& tensor) {
    const Vec3 moments = assembly.tidied({tensor[0].x, tensor[1].y, tensor[2].z});
    Vec3 products(tensor[1].x, tensor[2].x, tensor[2].y);
    products = assembly.tidied(mix(products, Vec3(0), lessThan(abs(products), Vec3(1e-13 * largest(moments)))));
    body.set(attr::bodyInertia, Numbers({moments.x, moments.y, moments.z, products.x, products.y, products.z}));
}

void setCentre(const Assembly& assembly, Node& body, const Vec3& centre) {
    body.set(attr::bodyMassOrigin, toValue(MassOrigin::Node));
    body.set(attr::bodyMassOffset, assembly.tidied(centre));
}

void setMass(const Assembly& assembly, Node& body, double mass) {
    body.set(attr::bodyMass, std::max(assembly.tidied(Vec3(mass)).x, attr::bodyMass.range.min));
}

void setWeight(const Assembly& assembly, Node& body, const MotionTerms& motion) {
    if (motion.mass == infinity)
        body.set(attr::bodyLockPosition, toValue(Axes::XYZ));
    else if (motion.mass)
        setMass(assembly, body, *motion.mass);
    else if (motion.type == BodyType::Dynamic)
        body.set(attr::bodyDensity, usualDensity);
    if (motion.centre)
        setCentre(assembly, body, *motion.centre);
    if (!motion.moments)
        return;
    const glm::bvec3 isInfinite = isinf(*motion.moments);
    if (all(isInfinite))
        return body.set(attr::bodyLockRotation, toValue(Axes::XYZ));
    const Vec3 finite = mix(*motion.moments, Vec3(0), isInfinite);
    const Mat3 axes = mat3_cast(motion.principalAxes);
    setInertia(assembly, body,
               axes * diagonal(mix(finite, Vec3(immovable * largest(finite)), isInfinite)) * transpose(axes));
}

/// A kinematic body follows its keys, so its velocities become those. Both are in the frame of the model.
void keepMoving(Assembly& assembly, NodeId id, const Vec3& velocity, const Vec3& spin) {
    const Placement& parent = assembly.tree.placementOf(assembly.tree.parentOf(id));
    Node& body = assembly.edit(id);
    if (velocity != Vec3(0)) {
        const Vec3 start = body.get(attr::position);
        Track& track = body.editTrack(attr::position);
        track.put({0, start});
        track.put({longestDrift, start + longestDrift * assembly.tidied(inverse(parent.linear()) * velocity)});
        tidy(track);
    }
    if (length(spin) < 1e-6)
        return;
    constexpr int quarters = 4;
    const Vec3 axis = normalize(conjugate(parent.pose.rotation) * spin);
    Channel turning{id, {&attr::rotation}};
    for (int count = 0; count <= quarters; ++count)
        turning.track.put({std::numbers::pi / 2 * count / length(spin),
                           rotationAbout(axis, 90.0 * count) * body.get(attr::rotation)});
    Node clip(body.name + " spin", NodeType::Clip);
    clip.set(attr::clipPlays, true);
    clip.set(attr::clipLoops, true);
    clip.channels.push_back(std::move(turning));
    assembly.draft.addNode(std::move(clip), assembly.draft.top());
}

} // namespace

void addMotion(Assembly& assembly, NodeId id, const MotionTerms& motion) {
    Node& body = assembly.edit(id);
    if (body.type != NodeType::Mob)
        return;
    // In glTF an animation overrules physics.
    const bool isAnimated = assembly.tree.isAnimated(id) && !assembly.description.isOwn;
    const BodyType type = isAnimated && motion.type == BodyType::Dynamic ? BodyType::Kinematic : motion.type;
    body.set(attr::bodyType, toValue(type));
    if (type == BodyType::Static)
        return;
    setWeight(assembly, body, motion);
    body.set(attr::bodyGravityFactor,
             std::clamp(motion.gravityFactor, attr::bodyGravityFactor.range.min, attr::bodyGravityFactor.range.max));

    const Quat frame = motion.isInNodeSpace ? assembly.tree.placementOf(id).pose.rotation : noRotation;
    if (type == BodyType::Dynamic) {
        body.set(attr::bodyVelocity, assembly.tidied(frame * motion.velocity));
        body.set(attr::bodyAngularVelocity, assembly.tidied(degrees(frame * motion.spin)));
        if (motion.mass == infinity && motion.velocity != Vec3(0))
            assembly.warn(id, "an infinite mass stays where it is, whatever its velocity");
    } else if (!isAnimated) {
        keepMoving(assembly, id, frame * motion.velocity, frame * motion.spin);
    }
}

Weight weightOf(const Assembly& assembly, NodeId id) {
    const Node& body = assembly.edit(id);
    ColliderRecipe recipe{.dynamic = true,
                          .sources = assembly.bodies.at(id).sources,
                          .massOffset = body.get(attr::bodyMassOffset),
                          .isMassOffsetAbsolute = body.get(attr::bodyMassOrigin) == MassOrigin::Node};
    recipe.setBodyStretch(assembly.tree.placementOf(id).stretch);
    const MassDistribution matter = cook(recipe)->mass;
    const double fromDensity = body.get(attr::bodyDensity) * matter.volume;
    const double mass = fromDensity > 0 ? fromDensity : body.get(attr::bodyMass);
    const Numbers& given = body.get(attr::bodyInertia);
    return {mass, matter.centre,
            given.empty()
                ? matter.inertia * mass
                : Mat3(given[0], given[3], given[4], given[3], given[1], given[5], given[4], given[5], given[2])};
}

void shareWeight(Assembly& assembly, NodeId id) {
    const Weight whole = weightOf(assembly, id);
    const std::vector<NodeId>& pieces = assembly.bodies.at(id).pieces;
    const double share = 1 / static_cast<double>(pieces.size() + 1);
    Node& body = assembly.edit(id);
    body.attributes.reset(attr::bodyDensity);
    setMass(assembly, body, whole.mass * share);
    setCentre(assembly, body, inverse(assembly.tree.placementOf(id).stretch) * whole.centre);
    setInertia(assembly, body, whole.inertia * share);
    for (const NodeId piece : pieces)
        for (const auto& [attribute, value] : body.attributes.entries())
            if (attribute->section == attr::bodyType.section)
                assembly.edit(piece).set(*attribute, value);
}

} // namespace orrery::gltf
