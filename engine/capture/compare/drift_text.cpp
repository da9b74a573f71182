#include "engine/capture/compare/drift_text.h"

#include "engine/core/text.h"

namespace orrery {

std::string formatDistance(double metres) {
    if (metres == 0)
        return "0";
    if (metres < 1e-6)
        return fmt::format("{:.1e} m", metres);
    if (metres < 0.00995)
        return fmt::format("{:.2g} mm", 1000 * metres);
    return metres < 0.9995 ? fmt::format("{:.3g} cm", 100 * metres) : formatNumber(metres, 2) + " m";
}

std::string_view nameOf(DriftReport::Difference::Kind kind) {
    constexpr auto names = std::to_array<std::string_view>(
        {"step_length", "only_a", "only_b", "not_finite_a", "not_finite_b", "apart", "a_ends", "b_ends"});
    return names[static_cast<std::size_t>(kind)];
}

std::string describe(const DriftReport& drift, const DriftReport::Difference& difference, BodyNaming naming) {
    using enum DriftReport::Difference::Kind;
    const Pairing& pairing = *drift.pairing;
    const std::string when = fmt::format("at {} s (step {})", formatNumber(difference.time), difference.step);
    std::string body;
    if (difference.pair != noIndex) {
        const Pairing::Pair& pair = pairing.pairs[difference.pair];
        body = naming == BodyNaming::Path ? pairing.pathOf(pair) : pairing.nameOf(pair);
    }
    const auto sideFor = [&](DriftReport::Difference::Kind own) {
        return difference.kind == own ? pairing.own.name : pairing.other.name;
    };
    switch (difference.kind) {
    case StepLength:
        return fmt::format("the step lasts {} ms, but {} ms in {}, {}",
                           formatNumber(1000 * difference.stepLengths.first, 6),
                           formatNumber(1000 * difference.stepLengths.second, 6), pairing.other.name, when);
    case OnlyOwn:
    case OnlyOther: return fmt::format("{} is only in {} {}", body, sideFor(OnlyOwn), when);
    case OwnLost:
    case OtherLost: return fmt::format("{} is not finite in {} {}", body, sideFor(OwnLost), when);
    case OwnEnds:
    case OtherEnds: return fmt::format("{} ends {}, and the other goes on", sideFor(OwnEnds), when);
    case Apart: break;
    }
    return fmt::format("{} is {} off {}", body, formatDistance(difference.distance), when);
}

std::string describeLikeness(const DriftReport& drift) {
    const double worst = drift.worst().distance;
    return fmt::format("{} from {} to {} s", worst == 0 ? "the same" : "within " + formatDistance(worst),
                       formatNumber(drift.from), formatNumber(drift.until));
}

} // namespace orrery
