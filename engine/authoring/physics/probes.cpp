#include "engine/authoring/physics/probes.h"

#include "engine/authoring/checks.h"
#include "engine/authoring/create.h"
#include "engine/authoring/references.h"
#include "engine/authoring/spaces.h"
#include "engine/authoring/structure.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/probe.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/edits.h"

namespace orrery {
namespace {

using Entries = std::vector<AttributeSet::Entry>;

Result<ProbeWorld> worldChoice(const Playback& playback, std::size_t parent, std::size_t world) {
    if (world == noIndex)
        return ProbeWorld::All;
    const bool isFlat = playback.worlds[world].id.isFlat;
    if (playback.registry.worldAround(parent, isFlat) != world)
        return fail("a pinned probe looks in every world or in its own; move it into {} first", playback.nameOf(world));
    return isFlat ? ProbeWorld::Own2D : ProbeWorld::Own;
}

/// The attributes with which a child of `parent` makes the query. Its rotation takes the form of `like`.
Result<Entries> attributesFor(const Moment& moment, std::size_t parent, const ProbeQuery& asked, const Value& like) {
    const Placement frame = moment.tableau.placementOf(parent);
    if (frame.isFlat())
        return fail("{} has a scale of zero, so a probe cannot be placed in it", moment.playback->pathOf(parent));
    const auto world = worldChoice(*moment.playback, parent, asked.world);
    ORRERY_TRY(world);
    const Query& query = asked.query;
    const Quat rotation = asked.turns ? conjugate(frame.pose.rotation) * query.rotation : query.rotation;
    return Entries{{&attr::position, tidied(inverse(frame.linear()) * (query.origin - frame.pose.position))},
                   {&attr::rotation, rotationLike(like, rotation)},
                   {&attr::probeKind, toValue(query.kind)},
                   {&attr::probeDirection, tidied(conjugate(query.rotation) * query.direction)},
                   {&attr::probeTurns, asked.turns},
                   {&attr::probeReach, query.maxDistance},
                   {&attr::probeRadius, query.radius},
                   {&attr::probeHalfHeight, query.halfHeight},
                   {&attr::probeHalfExtents, query.halfExtents},
                   {&attr::probeMask, std::int64_t{query.layers.bits}},
                   {&attr::probeWorld, toValue(*world)}};
}

std::size_t parentFor(const Playback& playback, const ProbeQuery& asked, std::size_t carrier) {
    return carrier != noIndex || asked.world == noIndex ? carrier : playback.worlds[asked.world].root;
}

/// Makes a node the probe of one path. What has keys keeps them.
Status settle(Node& node, const Moment& moment, std::size_t parent, ProbeQuery asked) {
    const Playback& playback = *moment.playback;
    if (!worldChoice(playback, parent, asked.world))
        asked.world = playback.worldOf(parent);
    const auto entries = attributesFor(moment, parent, asked, node.attributes.value(attr::rotation));
    ORRERY_TRY(entries);
    for (const auto& [attribute, value] : *entries)
        if (!node.track(*attribute))
            node.set(*attribute, value);
    node.set(attr::onlyPath, onlyPathFor(playback.scene(), playback.occurrences().pathOf(parent)));
    return {};
}

} // namespace

Result<Edited> pinProbe(const Moment& moment, const ProbeQuery& asked, std::size_t carrier) {
    const Playback& playback = *moment.playback;
    const std::size_t parent = parentFor(playback, asked, carrier);
    Node node(carrier == noIndex ? "Probe" : playback.occurrences()[carrier].node->name + " probe", NodeType::Probe);
    ORRERY_TRY(settle(node, moment, parent, asked));
    return addNode(playback.scene(), std::move(node), playback.occurrences().pathOf(parent));
}

Result<Scene> aimProbe(const Moment& moment, std::size_t probe, const ProbeQuery& asked, const Keying& keying) {
    const Occurrence& occurrence = moment.playback->occurrences()[probe];
    const Value like = editableValue(*occurrence.node, attr::rotation, keying.time);
    const auto before = attributesFor(moment, occurrence.parent, queryOfProbe(moment, probe), like);
    const auto after = attributesFor(moment, occurrence.parent, asked, like);
    ORRERY_TRY(before);
    ORRERY_TRY(after);
    SceneBuilder draft(moment.playback->scene());
    for (std::size_t index = 0; index < after->size(); ++index)
        if (const auto& [attribute, value] = (*after)[index]; value != (*before)[index].value)
            setValue(draft, occurrence.node->id, *attribute, value, keying);
    return draft.freeze();
}

Result<Edited> attachProbe(const Moment& moment, std::size_t probe, std::size_t carrier) {
    const Playback& playback = *moment.playback;
    const ProbeQuery asked = queryOfProbe(moment, probe);
    const std::size_t parent = parentFor(playback, asked, carrier);
    const Path path = playback.occurrences().pathOf(probe);
    // A probe that is moved off its only path would be deleted.
    const auto freed = setAttribute(playback.scene(), path.back(), attr::onlyPath, Integers());
    ORRERY_TRY(freed);
    const auto moved =
        reparent(*freed, {&path, 1}, playback.occurrences().pathOf(parent), noIndex, moment.tableau.time.value_or(0));
    ORRERY_TRY(moved);
    SceneBuilder draft(moved->scene);
    Node& node = draft.edit(path.back());
    node.attributes.reset(attr::scale);
    ORRERY_TRY(settle(node, moment, parent, asked));
    return finish(draft, moved->selection);
}

} // namespace orrery
