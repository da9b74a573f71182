#include "engine/playback/script_effects.h"

#include "engine/plan/properties.h"
#include "engine/timeline/path_placement.h"
#include "engine/world/reshaping.h"
#include "engine/world/scripts/altered_def.h"

namespace orrery {
namespace {

command::Alter changeOf(const ScriptStep& scripts, const Alterations::value_type& alteration, double coasting) {
    const auto& [member, property] = alteration.first;
    command::Alter change{member, property, alteration.second};
    const auto drift = std::ranges::lower_bound(scripts.drifts, member, {}, &Drift::member);
    if (coasting == 0 || drift == scripts.drifts.end() || drift->member != member)
        return change;
    const Pose moved = BodyState{{}, drift->velocity, drift->spin}.poseAfter(coasting, Vec3(0));
    if (property == Property::Position)
        change.value = valueAs<Vec3>(change.value) + moved.position;
    else if (property == Property::Rotation)
        change.value = moved.rotation * valueAs<Quat>(change.value);
    return change;
}

std::vector<command::Alter> changesAt(const PlayedWorld& world, double time, double coasting) {
    std::vector<command::Alter> changes;
    if (const auto scripts = scriptsAt(world, time); scripts && scripts->alterations)
        for (const auto& alteration : *scripts->alterations)
            changes.push_back(changeOf(*scripts, alteration, coasting));
    return changes;
}

/// Any 3D or 2D world around the occurrence can have it as a member.
Transform transformOf(const Playback& playback, std::size_t occurrence, double time, double coasting) {
    const Occurrence& place = playback.occurrences()[occurrence];
    Transform transform = transformAt(*place.node, time + coasting);
    const auto worldOf = [&](bool isFlat) { return playback.registry.worldAround(occurrence, isFlat); };
    for (const std::size_t index : std::set{worldOf(false), worldOf(true)}) {
        const PlayedWorld& world = playback.worlds[index];
        const auto scripts = scriptsAt(world, time);
        if (!scripts || !scripts->alterations)
            continue;
        const auto read = [&]<class T>(Property property, T& value) {
            const auto found = scripts->alterations->find({world.memberAt(occurrence), property});
            if (found != scripts->alterations->end())
                value = valueAs<T>(changeOf(*scripts, *found, coasting).value);
        };
        read(Property::Position, transform.position);
        read(Property::Rotation, transform.rotation);
    }
    return transform;
}

} // namespace

std::shared_ptr<const ScriptStep> scriptsAt(const PlayedWorld& world, double time) {
    if (!world.def->scripting)
        return nullptr;
    const Recording& recording = world.run->recording();
    const std::int64_t step = std::min(static_cast<std::int64_t>(world.def->stepAt(time)), recording.lastStep());
    return recording.scripts(step);
}

std::shared_ptr<const WorldDef> defAt(const PlayedWorld& world, double time, double coasting) {
    const std::vector<command::Alter> changes = changesAt(world, time, coasting);
    if (changes.empty())
        return world.def;
    const auto altered = std::make_shared<AlteredDef>(*world.def);
    for (const command::Alter& change : changes)
        altered->apply(change);
    return {altered, &altered->def()};
}

std::shared_ptr<const Colliders> collidersAt(const PlayedWorld& world, Time time) {
    auto cooked = world.run->recording().colliders();
    if (!cooked)
        return nullptr;
    const auto reshapes = [&](const Alterations::value_type& alteration) {
        return !world.def->scripting->members[alteration.first.first].dependents.empty();
    };
    const auto scripts = time ? scriptsAt(world, *time) : nullptr;
    const bool isAltered = scripts && scripts->alterations && std::ranges::any_of(*scripts->alterations, reshapes);
    return collidersAt(isAltered ? *defAt(world, *time) : *world.def, std::move(cooked), time);
}

AlteredNodes alteredNodesAt(const Playback& playback, double time, double coasting) {
    AlteredNodes altered;
    for (const PlayedWorld& world : playback.worlds) {
        for (const auto& [member, property, value] : changesAt(world, time, coasting)) {
            const std::size_t occurrence = world.members[member];
            Node& node = altered.try_emplace(occurrence, *playback.occurrences()[occurrence].node).first->second;
            node.setUnkeyed(attributeOf(property, node.type), value);
        }
    }
    return altered;
}

Placement placementAt(const Playback& playback, std::size_t occurrence, double time,
                      std::span<const SimulatedPose> simulated, double coasting) {
    return placementAlong(
        playback.occurrences(), occurrence, simulated,
        [&](std::size_t index) { return transformOf(playback, index, time, coasting); }, playback.timeline->shifts());
}

std::set<std::size_t> alteredBy(const Playback& playback, double time,
                                std::initializer_list<const AttributeInfo*> attributes) {
    std::set<std::size_t> occurrences;
    for (const PlayedWorld& world : playback.worlds)
        for (const command::Alter& change : changesAt(world, time, 0))
            if (const std::size_t occurrence = world.members[change.member];
                std::ranges::count(attributes,
                                   &attributeOf(change.property, playback.occurrences()[occurrence].node->type)) > 0)
                occurrences.insert(occurrence);
    return occurrences;
}

} // namespace orrery
