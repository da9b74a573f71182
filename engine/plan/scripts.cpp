#include "engine/plan/planner.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/path_names.h"

/// The part of a Planner that says where each script runs, and what it can see there.
namespace orrery {
namespace {

bool isOfTransform(const AttributeInfo& attribute) {
    return &attribute == &attr::position || &attribute == &attr::rotation || &attribute == &attr::scale;
}

/// What methods read, and what the scripts name. Any other edit then leaves the world as it is.
std::vector<std::size_t> readableBy(std::span<const ScriptDef> scripts) {
    std::set<std::string_view> texts;
    for (const ScriptDef& script : scripts)
        texts.insert({script.source, script.parameters});
    const auto ofMethods = std::to_array<const AttributeInfo*>(
        {&attr::colliderLayer, &attr::colliderTrigger, &attr::colliderFriction, &attr::colliderRestitution,
         &attr::colliderRollingFriction, &attr::jointType, &attr::jointFollows});
    std::vector<std::size_t> rows;
    for (const AttributeInfo* attribute : attributeTable())
        if (isOfTransform(*attribute) || std::ranges::count(ofMethods, attribute) > 0 ||
            std::ranges::any_of(texts, [&](auto text) { return text.find(attribute->name) != std::string::npos; }))
            rows.push_back(attribute->row);
    return rows;
}

} // namespace

void Planner::addScripts(BehaviourFactory behaviours) {
    std::map<std::size_t, std::vector<std::size_t>> byWorld;
    for (const std::size_t index : scripted_) {
        if (const std::size_t world = worldOfScript(index); defs_[world].isCaptured())
            warn(index, "is in a captured world, where no script runs");
        else
            byWorld[world].push_back(index);
    }

    for (const auto& [world, scripted] : byWorld) {
        const WorldPlan& planned = plan_.worlds[world];
        Scripting scripting{behaviours, planned.id.root.empty() ? "" : formatPath(*scene_, planned.id.root)};
        addMembers(scripting, world);
        addDependents(scripting, world);
        for (const std::size_t index : scripted) {
            const Node& node = *occurrences_[index].node;
            scripting.scripts.push_back(
                {planned.memberAt(index), node.get(attr::scriptSource), node.get(attr::scriptParameters)});
        }
        scripting.readable = readableBy(scripting.scripts);
        for (std::size_t member = 0; member < planned.members.size(); ++member)
            scripting.members[member].values =
                valuesOf(planned.members[member], scripting, planned.members[member] == planned.root);
        // A script can make any body a trigger.
        for (std::size_t body = 0; body < planned.bodies.size(); ++body)
            defs_[world].bodies[body].field = fieldOf(*occurrences_[planned.bodies[body]].node);
        defs_[world].scripting = std::make_shared<const Scripting>(std::move(scripting));
    }
}

void Planner::addMembers(Scripting& scripting, std::size_t world) {
    WorldPlan& planned = plan_.worlds[world];
    const std::size_t root = planned.root;
    const bool isFlat = defs_[world].isFlat;
    const std::size_t end = root == noIndex ? occurrences_.size() : occurrences_[root].end;
    for (std::size_t index = root == noIndex ? 0 : root; index < end; ++index)
        if (occurrences_[index].rootFor(isFlat) == root)
            planned.members.push_back(index);

    PathNames names(occurrences_);
    for (const std::size_t index : planned.members) {
        const Occurrence& occurrence = occurrences_[index];
        const bool isForeign = occurrence.node->collides() && occurrence.isFlat != isFlat;
        const auto after = std::ranges::lower_bound(planned.members, occurrence.end);
        scripting.members.push_back({.transform = transformOf(index, world),
                                     .parent = planned.memberAt(occurrence.parent),
                                     .end = static_cast<std::size_t>(after - planned.members.begin()),
                                     .body = isForeign ? noIndex : plan_.bodyOf[index],
                                     .life = lifeOf(index, defs_[world]),
                                     .isForeign = isForeign,
                                     .name = occurrence.node->name,
                                     .pathStep = index == root ? "" : names.stepOf(index),
                                     .type = std::string(nameOf(occurrence.node->type))});
        if (occurrence.node->collides()) {
            const Material& material = scene_->materialOf(*occurrence.node);
            scripting.members.back().materialFriction = material.get(attr::friction);
            scripting.members.back().materialRestitution = material.get(attr::restitution);
        }
    }
    for (std::size_t joint = 0; joint < planned.joints.size(); ++joint)
        scripting.members[planned.memberAt(planned.joints[joint])].joint = joint;
}

/// The root is the frame that its scripts see, so its own transform is none of their business.
std::vector<ReadableValue> Planner::valuesOf(std::size_t index, const Scripting& scripting, bool isRoot) const {
    const Node& node = *occurrences_[index].node;
    std::vector<ReadableValue> values;
    for (const std::size_t row : scripting.readable) {
        const AttributeInfo& attribute = *attributeTable()[row];
        if ((node.attributes.isSet(attribute) || node.track(attribute)) && !(isRoot && isOfTransform(attribute)))
            values.push_back({row, {node.attributes.value(attribute), curveOf(node, attribute)}});
    }
    return values;
}

/// A joint's script goes with its bodies, and a script outside every root and body with the scene's loose bodies.
std::size_t Planner::worldOfScript(std::size_t index) const {
    if (const auto joint = worldsOfJoints_.find(index); joint != worldsOfJoints_.end())
        return joint->second;
    const std::size_t world = worldOf(index);
    const bool joinsFlatBodies = world == 0 && occurrences_[index].rootFor(true) == noIndex &&
                                 defs_.front().bodies.empty() && !defs_.back().bodies.empty();
    return joinsFlatBodies ? defs_.size() - 1 : world;
}

} // namespace orrery
