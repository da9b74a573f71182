#include "engine/analysis/accidents/words.h"

#include "engine/analysis/findings.h"
#include "engine/core/text.h"

namespace orrery {
namespace {

/// How an accident of one kind is told. The cause follows the subject's path.
struct Telling {
    std::string cause;
    std::string remedy;
    std::array<std::string_view, 2> figures;
};

Telling tellingOf(const Accident& accident, const PlayedWorld& world, const std::string& other,
                  const std::string& anvil) {
    using enum ProblemKind;
    const auto [first, second] = accident.figures;
    const std::string worst = formatNumber(world.def->timeOf(accident.worstStep), 2);
    if (accident.kind == Crushing)
        return {
            fmt::format("is crushed by {} against {} with up to {}, and gives way by {}", other, anvil,
                        formatAmount(first, "N"), formatLength(second)),
            world.def->bodies[accident.other].isEver(BodyType::Dynamic)
                ? "bring their masses closer together, or limit the force that presses on it"
                : "nothing resists keys or a script: end that move sooner, or make it with a motor of limited force",
            {"force", "depth"}};
    if (accident.kind == EnergyGain)
        return {fmt::format("gains {} from nowhere{}, and reaches {}", formatAmount(first, "J"),
                            other.empty() ? "" : " against " + other, formatAmount(second, "m/s")),
                "look for a deep overlap, a stretched joint or a restitution above 1 there, or take shorter steps",
                {"energy", "speed"}};
    if (accident.kind == JointApart)
        return {fmt::format("comes apart from {} by up to {}, for {} s", other, formatLength(first),
                            formatNumber(second, 2)),
                "look for what holds or moves its bodies against it, or bring their masses closer together",
                {"gap", "seconds"}};
    if (accident.kind == Teleport)
        return {fmt::format("is teleported by {}, and lands {} inside {}", formatLength(second), formatLength(first),
                            other),
                "test the place with an overlap query first, or choose one that is free",
                {"depth", "distance"}};
    if (accident.kind == Penetration)
        return {fmt::format("sinks up to {} into {}{}", formatLength(first), other,
                            second > 0 ? fmt::format(", for {} s", formatNumber(second, 2)) : ""),
                second > 0 ? "look for what holds it there: a joint, a lock, a script or a much heavier body"
                           : "turn on continuous collision for it, or take shorter steps",
                {"depth", "seconds"}};
    if (accident.kind == Jitter)
        return {fmt::format("shakes back and forth {} times a second, at up to {} by {} s", formatNumber(second, 0),
                            formatAmount(first, "m/s"), worst),
                "lower the gains of what drives it, or take shorter steps",
                {"speed", "frequency"}};
    const auto others = static_cast<std::size_t>(second) - 1;
    return {fmt::format("still trembles at {} at the end{}, though nothing drives it", formatAmount(first, "m/s"),
                        others == 0 ? "" : " with " + formatCount(others, "other body", "other bodies")),
            "give it damping or rolling friction, less restitution, or a simpler collider",
            {"speed", "bodies"}};
}

} // namespace

Problem problemOf(const Accident& accident, const Playback& playback, std::size_t world) {
    const PlayedWorld& played = playback.worlds[world];
    const auto bodyAt = [&](std::size_t body) {
        return placeOf(playback, body == noIndex ? noIndex : played.bodies[body]);
    };
    Problem problem{.kind = accident.kind,
                    .node = accident.kind == ProblemKind::JointApart
                                ? placeOf(playback, played.joints[accident.subject])
                                : bodyAt(accident.subject),
                    .other = bodyAt(accident.other),
                    .world = playback.nameOf(world),
                    .time = played.def->timeOf(accident.step),
                    .worstTime = played.def->timeOf(accident.worstStep),
                    .severity = accident.severity};
    Telling telling = tellingOf(accident, played, problem.other.name, bodyAt(accident.anvil).name);
    problem.cause = problem.node.name + ' ' + telling.cause;
    problem.remedy = std::move(telling.remedy);
    problem.figures = {{telling.figures[0], accident.figures[0]}, {telling.figures[1], accident.figures[1]}};
    return problem;
}

} // namespace orrery
