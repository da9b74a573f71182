#include "viewer/script_log/log_report.h"

#include "engine/core/text.h"
#include "engine/physics/zero_direction.h"
#include "engine/plan/body_parts.h"
#include "engine/playback/queries/text.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/edits.h"
#include "engine/scene/layer_settings.h"
#include "viewer/qt_text.h"
#include "viewer/script_log/log_focus.h"

#include <bit>
#include <ranges>

namespace orrery {
namespace {

constexpr std::size_t longestSummary = 400;
constexpr std::size_t longestText = 4000;

QString shortened(std::string_view text, std::size_t most) {
    return text.size() > most ? toQt(text.substr(0, most)) + "…" : toQt(text);
}

/// The layer of a mask that has just one.
std::optional<int> onlyLayerOf(const LayerMask& mask) {
    return std::has_single_bit(mask.bits) ? std::optional(std::countr_zero(mask.bits)) : std::nullopt;
}

bool isOfProgram(const Playback& playback, const LogRow& row) {
    return playback.worlds[row.world].def->isCaptured();
}

/// A program's hit on what its capture lacks has the root in its place.
bool isUnrecorded(const Playback& playback, const LogRow& row, const Hit& hit) {
    return isOfProgram(playback, row) && hit.target == playback.worlds[row.world].root;
}

/// With advice, unless the reason alone is wanted. Another engine's queries may see triggers.
std::string whySkipped(const Playback& playback, const LogRow& row, const Skipped& skipped, bool advises) {
    if (isOfProgram(playback, row) && skipped.reason == SkipReason::Trigger)
        return "it is a trigger, which this query leaves out";
    const Query& query = row.entry->query->query;
    return advises ? explain(playback, query, skipped) : reasonOf(playback, query, skipped);
}

/// As the script gave it.
QString describe(const Playback& playback, const LogRow& row) {
    const Query& query = row.entry->query->query;
    const Course course = courseOf(query).value_or(Course());
    const std::string place =
        traitsOf(query.kind).isCast() ? fmt::format("of {} m from", formatNumber(course.length, 3)) : "at";
    std::string layers = query.layers == LayerMask() ? "every layer" : fmt::format("mask 0x{:X}", query.layers.bits);
    if (const auto layer = onlyLayerOf(query.layers))
        layers = "layer " + describeLayer(playback.scene().settings(), *layer);
    const QString tag = row.text().empty() ? QString() : " “" + tagOf(row) + "”";
    return kindOfQuery(playback, row) + tag +
           toQt(fmt::format(" {} ({}) for {}.", place, formatVector(query.origin, 2), layers));
}

/// The query is the script's, so only the scene can give way.
std::optional<Cure> scriptCureFor(const Playback& playback, const Query& query, const Skipped& skipped) {
    const auto layer = onlyLayerOf(query.layers);
    if (skipped.reason != SkipReason::LayerMask || !layer)
        return sceneCureFor(playback, skipped);
    const NodeId id = playback.occurrences()[skipped.target].node->id;
    return Cure{toQt("Move it to layer " + describeLayer(playback.scene().settings(), *layer)),
                {},
                [id, wanted = std::int64_t{*layer}](const Scene& scene) {
                    return setAttribute(scene, id, attr::colliderLayer, wanted);
                }};
}

/// A recording knows of colliders alone.
void addUncovered(QueryResult& result, const Moment& moment, const LogRow& row) {
    const auto again = runQuery(moment, placedQueryOf(moment, row).query, row.world);
    if (!again)
        return;
    std::ranges::copy_if(again->skipped, std::back_inserter(result.skipped), [&](const Skipped& skipped) {
        return skipped.reason == SkipReason::NoCollider &&
               !isOwn(moment.playback->occurrences(), skipped.target, row.node);
    });
    std::ranges::stable_sort(result.skipped, {}, &Skipped::distance);
}

void addQuery(Report& report, const Playback& playback, const LogRow& row, const Moment* moment) {
    auto [query, result] = queryOf(playback, row);
    if (moment)
        addUncovered(result, *moment, row);
    const Occurrences& occurrences = playback.occurrences();
    const bool isCaptured = isOfProgram(playback, row);
    const std::string own = isCaptured ? "the body that the query is for" : "the script's own body";
    const Skipped* culprit = result.hits.empty() ? culpritOf(occurrences, query, result, row.node) : nullptr;
    const bool hasCulprit = culprit != nullptr;
    if (hasCulprit) { // It comes first, where its reason and its cure are in sight.
        const auto place = result.skipped.begin() + (culprit - result.skipped.data());
        std::rotate(result.skipped.begin(), place, place + 1);
    }
    report.explanation = describe(playback, row);
    report.totals = {result.hits.size(), result.skipped.size()};
    for (const Hit& hit : result.hits | std::views::take(mostRowsOfAKind)) {
        report.rows.push_back(hitRow(playback, query, hit, noIndex));
        if (isUnrecorded(playback, row, hit))
            report.rows.back().warning = "The capture does not have what was hit.";
        else if (isOwn(occurrences, hit.target, row.node))
            report.rows.back().warning = toSentence("this is " + own);
    }
    for (const Skipped& skipped : result.skipped | std::views::take(mostRowsOfAKind)) {
        const bool isItsOwn = isOwn(occurrences, skipped.target, row.node);
        ReportRow& added =
            report.rows.emplace_back(rowFor(ReportRow::Kind::Skipped, playback, skipped.target, skipped.distance));
        added.cure = isItsOwn || isCaptured ? std::nullopt : scriptCureFor(playback, query, skipped);
        added.detail = toSentence((isItsOwn ? "it is " + own + ", and " : "") +
                                  whySkipped(playback, row, skipped, !isItsOwn && !added.cure));
    }
    if (hasZeroDirection(query)) {
        report.explanation += "\nIts direction is zero, so it goes nowhere.";
    } else if (moment && result.hits.empty() && !hasCulprit) {
        const Verdict verdict = verdictOf(*moment, {placedQueryOf(*moment, row).query, row.world}, result, row.node);
        report.explanation += '\n' + verdict.text;
        if (const auto& near = verdict.nearMiss)
            report.rows.push_back(rowFor(ReportRow::Kind::Near, playback, near->body, near->gap));
    }
}

} // namespace

QString tagOf(const LogRow& row) {
    return row.isQuery() ? shortened(row.text(), longestSummary).simplified() : QString();
}

QString kindOfQuery(const Playback& playback, const LogRow& row) {
    const QueryKind kind = row.entry->query->query.kind;
    if (!isOfProgram(playback, row))
        return toQt(luaNameOf(kind));
    if (!traitsOf(kind).isCast())
        return "Overlap";
    return traitsOf(kind).form == QueryTraits::Form::Point ? "Ray" : "Sweep";
}

QString summaryOf(const Playback& playback, const LogRow& row) {
    if (row.kind == LogRow::Kind::Full && isOfProgram(playback, row))
        return "This step has too many entries, and the last are left out";
    if (row.kind == LogRow::Kind::Full)
        return toQt(
            fmt::format("The log of world {} is full, and leaves out what follows", playback.nameOf(row.world)));
    if (!row.isQuery())
        return shortened(row.text(), longestSummary).replace('\t', "   ").replace('\n', " ¶ ");

    const auto [query, result] = queryOf(playback, row);
    const auto nameOf = [&](std::size_t occurrence) { return playback.occurrences()[occurrence].node->name; };
    const bool isCast = traitsOf(query.kind).isCast();
    if (!result.hits.empty())
        return toQt(fmt::format("{} {}{}{}", isCast ? "Hits" : "Overlaps",
                                isUnrecorded(playback, row, result.hits.front()) ? "something unrecorded"
                                                                                 : nameOf(result.hits.front().target),
                                isCast ? fmt::format(" after {} m", formatNumber(result.hits.front().distance, 3)) : "",
                                result.hits.size() > 1 ? fmt::format(", and {} more", result.hits.size() - 1) : ""));
    if (const Skipped* culprit = culpritOf(playback.occurrences(), query, result, row.node))
        return toQt(fmt::format("Misses {}: {}", nameOf(culprit->target), whySkipped(playback, row, *culprit, false)));
    if (hasZeroDirection(query))
        return "Misses: its direction is zero";
    return isCast ? "Misses: no collider lies along it" : "Misses: no collider overlaps it";
}

Report reportOf(const Playback& playback, const LogRow& row, const Moment* moment) {
    using enum ProbeOutcome;
    constexpr std::array<std::pair<const char*, ProbeOutcome>, 5> titles{
        {{"Printed", Absent}, {"Hit", Hit}, {"Miss", Miss}, {"Log full", Failed}, {"Error", Miss}}};
    const auto& [title, outcome] = titles[static_cast<std::size_t>(row.kind)];
    Report report{outcome, toQt(fmt::format("{} at {} s{}", title, formatNumber(row.time, 3),
                                            row.kind == LogRow::Kind::Miss ? inWorld(playback, row.world) : ""))};
    if (row.isQuery()) {
        addQuery(report, playback, row, moment);
    } else if (row.kind == LogRow::Kind::Full && isOfProgram(playback, row)) {
        report.explanation = toQt(fmt::format("The log leaves out {} of this step. Later steps may be cut short too.",
                                              formatCount(row.step->unlogged, "entry", "entries")));
    } else if (row.kind == LogRow::Kind::Full) {
        const std::size_t count =
            unloggedCount(playback.worlds[row.world], playback.scene().settings().get(attr::duration));
        report.explanation = toQt(fmt::format("The scripts go on, and the log leaves out {}. Print or query less "
                                              "to see beyond this.",
                                              formatCount(count, "entry", "entries")));
    } else {
        report.explanation = shortened(row.text(), longestText);
    }
    return report;
}

} // namespace orrery
