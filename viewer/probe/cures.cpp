#include "viewer/probe/cures.h"

#include "engine/authoring/create.h"
#include "engine/core/text.h"
#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/edits.h"
#include "engine/scene/hierarchy/recorded.h"
#include "engine/scene/layer_settings.h"
#include "viewer/probe/sighting.h"
#include "viewer/qt_text.h"

namespace orrery {
namespace {

/// The next whole centimetre that is clearly more.
double justOver(double metres) {
    return std::floor(metres * 100 + 1.5) / 100;
}

Cure widerMask(const Playback& playback, int layer) {
    return {toQt(fmt::format("Add layer {} to the mask", describeLayer(playback.scene().settings(), layer))),
            [layer](ProbeQuery& asked) { asked.query.layers.bits |= 1U << layer; }};
}

Cure longerReach(double distance) {
    const double reach = justOver(distance);
    return {toQt(fmt::format("Extend the reach to {} m", formatNumber(reach))),
            [reach](ProbeQuery& asked) { aimAlong(asked.query, asked.query.direction, reach); }};
}

/// A pinned probe cannot single out a world other than its own.
Cure otherWorld(const Playback& playback, std::size_t body, bool isPinned) {
    const std::size_t world = isPinned ? noIndex : playback.worldOf(body);
    return {isPinned ? "Look in all worlds" : toQt("Look in " + playback.nameOf(world)),
            [world](ProbeQuery& asked) { asked.world = world; }};
}

std::optional<Cure> earlierStart(const Moment& moment, const Query& query, std::size_t body) {
    const auto course = courseOf(query);
    const Collider* collider = moment.colliderOf(body);
    if (!course || !collider)
        return std::nullopt;
    const Line& line = course->line;
    const double outside = 3 * collider->bounds.radius();
    const auto entry = entryInto(moment, body, {line.at(-outside), line.direction});
    if (!entry)
        return std::nullopt;
    const double back = justOver(outside - *entry);
    return Cure{toQt(fmt::format("Start {} m further back", formatNumber(back))), [line, back](ProbeQuery& asked) {
                    asked.query.origin -= back * line.direction;
                    aimAlong(asked.query, asked.query.direction, asked.query.maxDistance + back);
                }};
}

Cure solidInsteadOfTrigger(NodeId id) {
    return {"Make it solid", {}, [id](const Scene& scene) {
                return setAttribute(scene, id, attr::colliderTrigger, false);
            }};
}

Cure staticBody(NodeId id) {
    return {"Give it a static body", {}, [id](const Scene& scene) {
                return addFittedBody(scene, {&id, 1}, BodyType::Static);
            }};
}

} // namespace

std::optional<Cure> cureForOwnBody(const Playback& playback, int layer) {
    if (layer == 0)
        return std::nullopt;
    return Cure{toQt(fmt::format("Take layer {} out of the mask", describeLayer(playback.scene().settings(), layer))),
                [layer](ProbeQuery& asked) { asked.query.layers.bits &= ~(1U << layer); }};
}

std::optional<Cure> sceneCureFor(const Playback& playback, const Skipped& skipped) {
    const NodeId node = playback.occurrences()[skipped.target].node->id;
    if (recordedAs(playback.scene(), node) != Recorded::No)
        return std::nullopt;
    if (skipped.reason == SkipReason::Trigger)
        return solidInsteadOfTrigger(node);
    if (skipped.reason == SkipReason::NoCollider && coveringBody(playback.occurrences(), skipped.target) == noIndex)
        return staticBody(node);
    return std::nullopt;
}

std::optional<Cure> cureFor(const Probe& probe, const Skipped& skipped) {
    const auto moment = probe.workspace().moment();
    const Playback& playback = *moment->playback;
    const std::size_t target = skipped.target;
    switch (skipped.reason) {
    case SkipReason::OtherWorld: return otherWorld(playback, target, probe.pinned() != noIndex);
    case SkipReason::LayerMask: return widerMask(playback, skipped.layer);
    case SkipReason::StartedInside: return earlierStart(*moment, probe.asked().query, target);
    case SkipReason::TooFar: return longerReach(skipped.distance);
    case SkipReason::Trigger:
    case SkipReason::Character:
    case SkipReason::Terrain:
    case SkipReason::NotReported:
    case SkipReason::NoCollider: break;
    }
    return sceneCureFor(playback, skipped);
}

} // namespace orrery
