#include "engine/analysis/stated_problems.h"

#include "engine/analysis/findings.h"
#include "engine/analysis/principal_inertia.h"
#include "engine/analysis/scan.h"
#include "engine/footage/playing/casting.h"
#include "engine/plan/body_parts.h"
#include "engine/world/scripts/script_step.h"
#include "engine/world/scripts/scripting.h"

namespace orrery {
namespace {

struct Remedy {
    std::string_view words; // Of the warning.
    std::string_view advice;
};

constexpr auto remedies = std::to_array<Remedy>({
    {"without its capture", "keep it below the top of its capture, and import that again"},
    {"in a captured world", "fork the capture, and change the fork"},
    {"in two worlds", "put both bodies and the joint under one physics root"},
    {"the world of its bodies", "move the joint under the physics root of its bodies"},
    {"no body.type", "choose a body.type, or clear those settings"},
    {"joint.a", "choose a body as joint.a"},
    {"joint.b", "choose a body as joint.b, or clear it to join to the world"},
    {"to itself", "choose another body as joint.b, or clear it to join to the world"},
    {"no dynamic body", "make one of its bodies dynamic"},
    {"pushes nothing", "move it under a dynamic body"},
    {"no shape", "give it or a child a shape, or choose a collider.type such as box"},
    {"of another world", "move it out from under that body, or give both the same body.dimensions"},
    {"keys only say", "make it kinematic to follow its keys, or remove them"},
    {"bones are not below", "move the body to a node that holds both the mesh and its bones"},
    {"backend", "choose a backend that is installed, or clear the setting"},
});

std::string remedyFor(std::string_view warning) {
    const auto found = std::ranges::find_if(
        remedies, [&](const Remedy& remedy) { return warning.find(remedy.words) != std::string_view::npos; });
    return std::string(found == remedies.end() ? "change or remove what has no effect" : found->advice);
}

Problem problemOf(const Playback& playback, std::size_t index, const Recording::Failure& failure) {
    const PlayedWorld& world = playback.worlds[index];
    Problem problem{.kind = ProblemKind::Stopped,
                    .node = placeOf(playback, world.root),
                    .world = playback.nameOf(index),
                    .time = world.recordedUntil(),
                    .cause = playback.failureOf(index).value_or(Error()).message,
                    .remedy = "shorten the duration, lower physics_hz, use fewer bodies, or try another backend"};
    if (const auto error = failure.scripts ? failure.scripts->error : std::nullopt) {
        problem.kind = ProblemKind::ScriptError;
        problem.node = placeOf(playback, world.members[error->member]);
        problem.remedy = "correct the script, or remove it";
    } else if (failure.body != noIndex) {
        problem.kind = ProblemKind::NonFinite;
        problem.node = placeOf(playback, world.bodies[failure.body]);
        problem.remedy = "lower the speed, gravity, push or stiffness that acts on it";
    }
    return problem;
}

/// Empty if nothing is. A flat body only turns about Z.
std::string whatIsWrongWith(const Mat3& tensor, bool isFlat) {
    if (isFlat)
        return tensor[2].z > 0 ? "" : fmt::format("its moment about Z, {:.4g} kg·m², is not above zero", tensor[2].z);
    const auto inertia = PrincipalInertia::of(tensor);
    if (inertia.isPositive() && inertia.formsATriangle())
        return {};
    const auto shown = [&](double moment) { return std::abs(moment) <= 1e-12 * inertia.moments.z ? 0 : moment; };
    return fmt::format("its principal moments are {:.4g}, {:.4g} and {:.4g} kg·m², and {}", shown(inertia.moments.x),
                       shown(inertia.moments.y), inertia.moments.z,
                       inertia.isPositive() ? "the largest is more than the other two together"
                                            : "not all are above zero");
}

} // namespace

std::vector<Problem> setupProblems(const Playback& playback) {
    std::vector<Problem> problems;
    for (const auto& [occurrence, kind, text] : playback.flaws) {
        const Problem::Place node = placeOf(playback, occurrence);
        problems.push_back(
            {.kind = kind == Flaw::Kind::JointAcrossWorlds ? ProblemKind::JointAcrossWorlds : ProblemKind::Setup,
             .node = node,
             .world = playback.nameOf(playback.worldOf(occurrence)),
             .cause = node.name + ' ' + text,
             .remedy = remedyFor(text)});
    }
    for (const std::string& warning : playback.warnings)
        if (std::ranges::find(problems, warning, &Problem::cause) == problems.end())
            problems.push_back({.cause = warning, .remedy = remedyFor(warning)});
    return problems;
}

std::vector<Problem> inertiaProblems(const Playback& playback) {
    std::vector<Problem> problems;
    for (std::size_t index = 0; index < playback.worlds.size(); ++index) {
        const PlayedWorld& world = playback.worlds[index];
        for (const std::size_t body : world.bodies) {
            const Node& node = *playback.occurrences()[body].node;
            const auto tensor = node.isEver(BodyType::Dynamic) ? statedInertiaOf(node) : std::nullopt;
            const std::string wrong = tensor ? whatIsWrongWith(*tensor, world.def->isFlat) : "";
            if (wrong.empty())
                continue;
            const Problem::Place place = placeOf(playback, body);
            problems.push_back({.kind = ProblemKind::ImpossibleInertia,
                                .node = place,
                                .world = playback.nameOf(index),
                                .cause = fmt::format("{} has an impossible inertia: {}", place.name, wrong),
                                .remedy = "correct its body.inertia, or clear that to use the collider's"});
        }
    }
    return problems;
}

std::vector<Problem> lostProblems(const Playback& playback, double until) {
    std::vector<Problem> problems;
    for (std::size_t index = 0; index < playback.worlds.size(); ++index) {
        const PlayedWorld& world = playback.worlds[index];
        if (!world.casting)
            continue;
        for (std::size_t number = 0; const captured::Body* body : world.casting->findBodies()) {
            const std::size_t occurrence = world.bodies[number++];
            if (!body || body->lost.empty() || body->lost.front().first > world.def->firstStepFrom(until))
                continue;
            const std::int64_t step = body->lost.front().first;
            const Problem::Place place = placeOf(playback, occurrence);
            problems.push_back(
                {.kind = ProblemKind::NonFinite,
                 .node = place,
                 .world = playback.nameOf(index),
                 .time = world.def->timeOf(step),
                 .cause = fmt::format("{} has a pose or a velocity that is not finite (NaN) from step {}; "
                                      "it is shown where it was last",
                                      place.name, step),
                 .remedy = "look at its contacts, joints and mass in the step before, and at what the "
                           "program does to it then"});
        }
    }
    return problems;
}

std::vector<Problem> stopProblems(const Playback& playback, double until) {
    std::vector<Problem> problems;
    for (std::size_t index = 0; index < playback.worlds.size(); ++index)
        if (const PlayedWorld& world = playback.worlds[index]; stopsBefore(world, until))
            problems.push_back(
                problemOf(playback, index, world.run->recording().failure().value_or(Recording::Failure())));
    return problems;
}

} // namespace orrery
