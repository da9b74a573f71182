#include "app/cli/drift_report.h"

#include "app/cli/progress_line.h"
#include "app/cli/terminal.h"
#include "engine/capture/compare/drift_text.h"
#include "engine/core/text.h"

namespace orrery::cli {
namespace {

OrderedJson pathJson(const DriftReport& drift, std::size_t pair) {
    return pair == noIndex ? OrderedJson() : OrderedJson(drift.pairing->pathOf(drift.pairing->pairs[pair]));
}

OrderedJson differenceJson(const DriftReport& drift, const std::optional<DriftReport::Difference>& difference) {
    if (!difference)
        return {};
    return {{"kind", nameOf(difference->kind)},
            {"step", difference->step},
            {"time", jsonNumber(difference->time)},
            {"path", pathJson(drift, difference->pair)},
            {"distance", difference->kind == DriftReport::Difference::Kind::Apart ? jsonNumber(difference->distance)
                                                                                  : OrderedJson()}};
}

OrderedJson sampleJson(const DriftReport& drift, const DriftReport::Sample& sample) {
    return {{"time", jsonNumber(sample.time)},
            {"distance", jsonNumber(sample.distance)},
            {"path", pathJson(drift, sample.pair)}};
}

/// Those of the pairs that only one side has.
std::vector<std::size_t> onlyIn(const DriftReport& drift, bool isOwn) {
    std::vector<std::size_t> pairs = drift.unpaired;
    std::erase_if(pairs, [&](std::size_t pair) { return (drift.pairing->pairs[pair].own != noIndex) != isOwn; });
    return pairs;
}

void printUnpaired(const DriftReport& drift, bool isOwn) {
    constexpr std::size_t mostNamed = 5;
    const std::vector<std::size_t> pairs = onlyIn(drift, isOwn);
    std::vector<std::string> paths;
    for (const std::size_t pair : std::span(pairs).first(std::min(pairs.size(), mostNamed)))
        paths.push_back(drift.pairing->pathOf(drift.pairing->pairs[pair]));
    if (!paths.empty())
        printLine("Only in {}: {}{}", (isOwn ? drift.pairing->own : drift.pairing->other).name, fmt::join(paths, ", "),
                  pairs.size() > mostNamed ? fmt::format(" and {} more", pairs.size() - mostNamed) : "");
}

/// Up to 0.1, 0.2, 0.5, 1 and so on seconds after the start, from the first in which anything is apart.
void printGrowth(const DriftReport& drift) {
    printLine("{:>10}  {:>9}  {}", "Up to", "Worst", "Body");
    for (double decade = 0.1;; decade *= 10) {
        for (const double factor : {1, 2, 5}) {
            const bool isLast = drift.from + factor * decade > drift.until - 1e-6;
            const double time = isLast ? drift.until : drift.from + factor * decade;
            if (const DriftReport::Sample worst = drift.worstUntil(time); worst.pair != noIndex)
                printLine("{:>8} s  {:>9}  {}", formatNumber(time, 3), formatDistance(worst.distance),
                          drift.pairing->pathOf(drift.pairing->pairs[worst.pair]));
            if (isLast)
                return;
        }
    }
}

} // namespace

Result<DriftReport> measureOnStages(const ComparedRun& own, Stage& ownStage, const ComparedRun& other,
                                    Stage* otherStage, const DriftOptions& options) {
    const auto [ownTime, otherTime] = timesNeeded(own, other, options);
    ownStage.request(ownTime);
    if (otherStage)
        otherStage->request(otherTime);
    return measureDrift(own, other, options, ProgressLine().progress());
}

OrderedJson driftJson(const DriftReport& drift) {
    OrderedJson json{{"from", jsonNumber(drift.from)},
                     {"until", jsonNumber(drift.until)},
                     {"tolerance", jsonNumber(drift.tolerance)},
                     {"first", differenceJson(drift, drift.first)},
                     {"parting", differenceJson(drift, drift.parting)},
                     {"worst", sampleJson(drift, drift.worst())},
                     {"stopped", drift.stop ? OrderedJson(drift.stop->message) : OrderedJson()}};
    for (const bool isOwn : {true, false}) {
        OrderedJson& paths = json[isOwn ? "only_a" : "only_b"] = OrderedJson::array();
        for (const std::size_t pair : onlyIn(drift, isOwn))
            paths.push_back(pathJson(drift, pair));
    }
    OrderedJson& samples = json["distances"] = OrderedJson::array();
    for (const DriftReport::Sample& sample : drift.samples)
        samples.push_back(sampleJson(drift, sample));
    return json;
}

void printDrift(const DriftReport& drift) {
    if (!drift.first) {
        printLine("{} and {} are {}", drift.pairing->own.name, drift.pairing->other.name, describeLikeness(drift));
    } else {
        printLine("First difference{}: {}", drift.tolerance > 0 ? " over " + formatDistance(drift.tolerance) : "",
                  describe(drift, *drift.first, BodyNaming::Path));
        if (drift.parting && (drift.parting->pair != drift.first->pair || drift.parting->step != drift.first->step))
            printLine("Of the bodies that both have: {}", describe(drift, *drift.parting, BodyNaming::Path));
        printUnpaired(drift, true);
        printUnpaired(drift, false);
        if (drift.worst().pair != noIndex)
            printGrowth(drift);
    }
    if (drift.stop)
        printLine("Compared no further: {}", drift.stop->message);
}

} // namespace orrery::cli
