#include "engine/analysis/findings.h"

#include "engine/core/text.h"

namespace orrery {

void Findings::add(const Finding& finding) {
    if (!known_.emplace(finding.kind, finding.subject).second)
        return;
    if (std::ranges::count(problems_.listed, finding.kind, &Problem::kind) == ProblemList::mostOfAKind) {
        ++problems_.unlisted[static_cast<std::size_t>(finding.kind)];
        return;
    }
    const PlayedWorld& world = playback_.worlds[world_];
    const auto& subjects = finding.kind == ProblemKind::WeakServo ? world.joints : world.bodies;
    Problem problem{.kind = finding.kind,
                    .node = placeOf(playback_, subjects[finding.subject]),
                    .other = placeOf(playback_, finding.other == noIndex ? noIndex : world.bodies[finding.other]),
                    .world = playback_.nameOf(world_),
                    .time = world.def->timeOf(finding.step),
                    .remedy = finding.remedy};
    problem.cause = problem.node.name + ' ' + finding.cause;
    if (finding.other != noIndex)
        problem.cause += ' ' + problem.other.name;
    problems_.listed.push_back(std::move(problem));
}

std::string formatAmount(double amount, std::string_view unit) {
    constexpr std::array<std::string_view, 6> prefixes{"µ", "m", "", "k", "M", "G"};
    if (!(amount > 0 && amount < 1e12))
        return fmt::format("{:.3g} {}", amount, unit);
    const bool takesLarge = !unit.starts_with('m');
    const double power =
        std::clamp(std::floor(std::log10(amount * (amount < 1 ? 10 : 1)) / 3), -2.0, takesLarge ? 3.0 : 0.0);
    const double scaled = amount / std::pow(1000, power);
    const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(scaled))), 0, 3);
    return fmt::format("{} {}{}", formatNumber(scaled, decimals), prefixes[static_cast<std::size_t>(power + 2)], unit);
}

std::string formatLength(double metres) {
    if (metres < 0.01)
        return formatNumber(metres * 1000, 1) + " mm";
    return metres < 1 ? formatNumber(metres * 100, 1) + " cm" : formatNumber(metres, 2) + " m";
}

Problem::Place placeOf(const Playback& playback, std::size_t occurrence) {
    if (occurrence == noIndex)
        return {};
    return {playback.occurrences().pathOf(occurrence), playback.pathOf(occurrence)};
}

} // namespace orrery
