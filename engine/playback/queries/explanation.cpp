#include "engine/core/text.h"
#include "engine/plan/body_parts.h"
#include "engine/playback/queries/query.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/layer_settings.h"

namespace orrery {
namespace {

/// Rounded up, so that a reach of the printed figure is enough.
std::string metres(double distance) {
    return formatNumber(std::max(std::ceil(distance * 1e4 - 1e-5), 1.0) / 1e4) + " m";
}

/// How far beyond its reach a cast meets something.
double shortfallOf(const Query& query, const Skipped& skipped) {
    const auto course = courseOf(query);
    return course && traitsOf(query.kind).isCast() ? skipped.distance - course->length : 0;
}

std::string explainReach(const Query& query, const Skipped& skipped) {
    const std::string shortfall = metres(shortfallOf(query, skipped));
    if (traitsOf(query.kind).motion == QueryTraits::Motion::Line)
        return fmt::format("the line ends {} short of it; move the end that much further", shortfall);
    return fmt::format("it is {} out of reach; a maximum distance of {} would get there", shortfall,
                       metres(skipped.distance));
}

std::string explainLayer(const Playback& playback, const Query& query, const Skipped& skipped) {
    const int layer = skipped.layer;
    const double shortfall = shortfallOf(query, skipped);
    return fmt::format("it is on layer {}, which the mask leaves out; add that layer (mask 0x{:X}){}",
                       describeLayer(playback.scene().settings(), layer), query.layers.bits | 1U << layer,
                       shortfall > 1e-9 ? fmt::format(", and reach {} further", metres(shortfall)) : "");
}

std::string explainMissingCollider(const Playback& playback, const Skipped& skipped) {
    if (skipped.body == skipped.target)
        return "its collider does not cover its mesh there; enlarge the collider, or set its type to auto";
    if (skipped.body != noIndex)
        return fmt::format("the collider of {} does not cover it there; enlarge that collider, or give it a body of "
                           "its own",
                           playback.pathOf(skipped.body));
    const std::size_t body = coveringBody(playback.occurrences(), skipped.target);
    if (body != noIndex && playback.occurrences()[body].node->track(attr::bodyType))
        return fmt::format("a key sets the body type of {} to none at this time, so it is only drawn",
                           playback.pathOf(body));
    return "it has no body, so it is only drawn; give it a static body";
}

} // namespace

std::string explain(const Playback& playback, const Query& query, const Skipped& skipped) {
    switch (skipped.reason) {
    case SkipReason::OtherWorld:
        return fmt::format("it is in another world, {}; ask that world, or every world",
                           playback.nameOf(playback.worldOf(skipped.target)));
    case SkipReason::Trigger: return "it is a trigger, which no query sees; turn its trigger off to make it solid";
    case SkipReason::Character:
        return "it is a character, which no query sees; give it a child with a kinematic body to be hit";
    case SkipReason::Terrain: return "it is terrain, which overlaps and checks never report; use a cast";
    case SkipReason::LayerMask: return explainLayer(playback, query, skipped);
    case SkipReason::StartedInside:
        return "the ray starts inside it, and hits only what it enters; start outside it, or use a sphere cast";
    case SkipReason::TooFar: return explainReach(query, skipped);
    case SkipReason::NotReported:
        return "it was in the way, but the program did not report it; its own filter left it out, or it had been moved "
               "since the last step";
    case SkipReason::NoCollider: break;
    }
    return explainMissingCollider(playback, skipped);
}

} // namespace orrery
