#include "engine/inspection/inspection.h"

#include "engine/analysis/scan.h"
#include "engine/playback/script_effects.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/path_names.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/stage/moment_readings.h"
#include "engine/world/reshaping.h"

namespace orrery {
namespace {

void readBody(const Moment& moment, std::size_t occurrence, Inspection& report) {
    const Playback& playback = *moment.playback;
    if (!playback.bodyDefOf(occurrence))
        return;
    const auto def = defAt(playback.worlds[playback.worldOf(occurrence)], report.time.value_or(0));
    const BodyDef& body = def->bodies[playback.bodyOf[occurrence]];
    const BodyType type =
        def->typeAt(body, report.time ? static_cast<std::int64_t>(def->stepAt(*report.time)) : body.life.first);
    const BodyState* state = moment.stateOf(occurrence);
    if (type == BodyType::Dynamic)
        report.mass = body.massWith(*cook(recipeAt(*def, body, report.time)));
    if (state && type == BodyType::Dynamic)
        report.contactForce = state->contactForce;
    if (state && type == BodyType::Character)
        report.grounded = state->grounded;
}

std::vector<NamedContact> named(const Playback& playback, std::span<const BodyContact> contacts) {
    PathNames names(playback.occurrences());
    std::vector<NamedContact> all;
    for (const BodyContact& contact : contacts)
        all.push_back({contact, std::string(names.of(contact.other))});
    return all;
}

} // namespace

Result<Inspection> inspectionOf(const Moment& moment, const Path& path, ContactReader* contactReader) {
    auto attributes = attributesOf(moment, path);
    ORRERY_TRY(attributes);
    const std::size_t occurrence = moment.playback->occurrences().find(path);
    const BodyState* state = moment.stateOf(occurrence);
    Inspection report{.path = formatPath(moment.playback->scene(), path),
                      .node = nodeAt(path),
                      .time = moment.tableau.time,
                      .world = moment.playback->nameOf(moment.playback->worldOf(occurrence)),
                      .attributes = *std::move(attributes),
                      .exists = path.empty() || moment.tableau.appearances[occurrence].exists,
                      .pose = moment.tableau.placementOf(occurrence).pose,
                      .velocity = moment.velocityOf(occurrence),
                      .sleeping = state && state->sleeping,
                      .extent = visibleExtent(moment.tableau, occurrence),
                      .joint = jointReadingOf(moment, occurrence)};
    readBody(moment, occurrence, report);
    if (const auto contacts = contactReader ? contactReader->at(moment) : std::nullopt)
        report.contacts = named(*moment.playback, *contacts);
    return report;
}

Status checkWorldsOf(const Playback& playback, std::size_t occurrence, double time) {
    const auto isRelated = [&](std::size_t body) {
        return occurrence == noIndex ||
               std::max(body, occurrence) < playback.occurrences()[std::min(body, occurrence)].end;
    };
    for (std::size_t index = 0; index < playback.worlds.size(); ++index) {
        const PlayedWorld& world = playback.worlds[index];
        const auto failure = playback.failureOf(index);
        if (!failure || !stopsBefore(world, time))
            continue;
        const auto isScripted = [&](std::size_t node) {
            return isRelated(node) && std::ranges::binary_search(world.members, node);
        };
        if (std::ranges::any_of(world.bodies, isRelated) || std::ranges::count(world.joints, occurrence) > 0 ||
            std::ranges::any_of(alteredBy(playback, time, {&attr::position, &attr::rotation}), isScripted))
            return fail(*failure);
    }
    return {};
}

} // namespace orrery
