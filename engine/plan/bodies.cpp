#include "engine/core/text.h"
#include "engine/plan/body_parts.h"
#include "engine/plan/planner.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/character_mass.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/transform.h"

/// The part of a Planner that describes bodies, and the pushes on them.
namespace orrery {

BodyProperties Planner::propertiesOf(std::size_t index) {
    const Node& node = *occurrences_[index].node;
    const Material& material = occurrences_.scene().materialOf(node);
    const Lineage::InWorld& own = lineages_[index].in(occurrences_[index].isFlat);
    BodyType type = own.moves || node.track(attr::bodyType) || node.get(attr::captureMoves) ? BodyType::Kinematic
                                                                                            : BodyType::Static;
    if (node.isSimulated() && !node.track(attr::bodyType))
        type = node.get(attr::bodyType);
    const auto surface = [&](const Attribute<double>& own, const Attribute<double>& ofMaterial) {
        return node.attributes.isSet(own) ? node.get(own) : material.get(ofMaterial);
    };
    BodyProperties properties{.type = type,
                              .mass = 0,
                              .friction = surface(attr::colliderFriction, attr::friction),
                              .restitution = surface(attr::colliderRestitution, attr::restitution),
                              .rollingFriction = node.get(attr::colliderRollingFriction),
                              .layer = static_cast<int>(node.get(attr::colliderLayer)),
                              .trigger = node.get(attr::colliderTrigger),
                              .carrier = own.carrier == noIndex ? noIndex : plan_.bodyOf[own.carrier],
                              .groups = groupsNamed(index, attr::colliderGroups),
                              .ignored = groupsNamed(index, attr::colliderIgnores),
                              .frictionRule = node.get(attr::colliderFrictionCombine),
                              .restitutionRule = node.get(attr::colliderRestitutionCombine)};
    if (node.isEver(BodyType::Dynamic)) {
        properties.mass = node.get(attr::bodyMass);
        properties.gravityFactor = node.get(attr::bodyGravityFactor);
        properties.damping = node.get(attr::bodyDamping);
        properties.angularDamping = node.get(attr::bodyAngularDamping);
        properties.lockedPosition = node.get(attr::bodyLockPosition);
        properties.lockedRotation = node.get(attr::bodyLockRotation);
        properties.continuous = node.get(attr::bodyCcd);
    }
    return properties;
}

std::vector<int> Planner::groupsNamed(std::size_t index, const Attribute<std::string>& names) {
    const Node& node = *occurrences_[index].node;
    if (!node.attributes.isSet(names))
        return {};
    auto& known = groups_[worldOf(index)];
    std::vector<int> numbers;
    for (const auto& name : splitLines(node.get(names)))
        numbers.push_back(
            known.try_emplace({lineages_[index].ownerOfGroups, std::string(name)}, static_cast<int>(known.size()))
                .first->second);
    return numbers;
}

MotionDef Planner::motionOf(const Node& node) const {
    return {.density = node.get(attr::bodyDensity),
            .velocity = keyed(node, attr::bodyVelocity),
            .spin = radians(node.get(attr::bodyAngularVelocity)),
            .startsAsleep = node.get(attr::bodyAsleep),
            .stepHeight = node.get(attr::characterStepHeight),
            .maxSlope = node.get(attr::characterMaxSlope),
            .characterMass = node.isEver(BodyType::Character) ? characterMassOf(node) : 0};
}

FieldDef Planner::fieldOf(const Node& node) const {
    return {keyed(node, attr::triggerWind),
            node.get(attr::triggerOwnGravity) ? std::optional(keyed(node, attr::triggerGravity)) : std::nullopt};
}

void Planner::addBody(std::size_t index) {
    const Node& node = *occurrences_[index].node;
    const std::size_t world = worldOf(index);
    WorldDef& def = defs_[world];
    const double spawn = lineages_[index].spawn;
    BodyDef body{.transform = transformOf(index, world),
                 .type = keyed(node, attr::bodyType),
                 .properties = propertiesOf(index),
                 .collider = colliderRecipe(poser_, index, spawn),
                 .life = lifeOf(index, def),
                 .motion = node.isSimulated() ? motionOf(node) : MotionDef(),
                 .field = node.get(attr::colliderTrigger) ? fieldOf(node) : FieldDef()};
    body.collider.setBodyStretch(def.place(body.transform, spawn).stretch);
    body.collider.geometry = def.backend.geometry;
    body.properties.continuous = body.properties.continuous && !def.isCaptured(); // Another engine promises nothing.
    animateCollider(index, body);
    if (def.isCaptured() ? node.isMovedByPhysics() : node.isSimulated())
        body.slot = def.transforms[body.transform].slot = def.slotCount++;
    if (!def.isCaptured())
        warnAbout(index, body);
    plan_.bodyOf[index] = def.bodies.size();
    def.bodies.push_back(std::move(body));
    plan_.worlds[world].bodies.push_back(index);
}

void Planner::warnAbout(std::size_t index, const BodyDef& body) {
    const Node& node = *occurrences_[index].node;
    if (!isFitted(body.collider.type) && body.collider.sources.empty() && body.sources.empty() && !body.isTerrain() &&
        !joined_.contains(index))
        warn(index, "has a body but no shape, so it collides with nothing");
    const bool isAlwaysSimulated = body.slot != noIndex && body.properties.type != BodyType::Kinematic;
    const auto changes = [&](const AttributeInfo& attribute) {
        return node.track(attribute) && node.track(attribute)->keys.size() > 1;
    };
    if (isAlwaysSimulated && node.isEver(BodyType::Dynamic) && (changes(attr::position) || changes(attr::rotation)))
        warn(index, "is dynamic, so its position and rotation keys only say where it starts");
    else if (isAlwaysSimulated && node.track(attr::position))
        warn(index, "is a character, so its position keys only say where it starts");
    if (const std::size_t other = lineages_[index].in(!occurrences_[index].isFlat).carrier;
        other != noIndex && !isAlwaysSimulated &&
        (occurrences_[index].physicsRoot == noIndex || other > occurrences_[index].physicsRoot))
        warn(index, "is drawn with a body of another world, but collides where it starts");
    if (body.slot == noIndex)
        return;
    const auto isOutside = [&](std::size_t bone) { return bone < index || bone >= occurrences_[index].end; };
    for (const Surface* shape : shapesOf(index))
        if (std::ranges::any_of(bonesOf(*plan_.timeline, shape->occurrence), isOutside))
            warn(index, "has a skin whose bones are not below it, so the shape stays behind when the body moves");
}

void Planner::addPush(std::size_t index) {
    if (!occurrences_.isChosen(index))
        return;
    const std::size_t body = coveringBody(occurrences_, index);
    if (body == noIndex || !occurrences_[body].node->isEver(BodyType::Dynamic))
        return warn(index, "is not below a dynamic body, so it pushes nothing");
    const std::size_t world = worldOf(body);
    if (defs_[world].isCaptured())
        return warn(index, "is in a captured world, where nothing is simulated");
    const std::int64_t step = defs_[world].firstStepFrom(occurrences_[index].node->get(attr::pushTime));
    if (lifeOf(index, defs_[world]).contains(step))
        defs_[world].pushes.push_back(
            {transformOf(index, world), plan_.bodyOf[body], step, occurrences_[index].node->get(attr::pushImpulse)});
}

} // namespace orrery
