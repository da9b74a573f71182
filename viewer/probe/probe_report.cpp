#include "viewer/probe/probe_report.h"

#include "engine/core/text.h"
#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/layer_settings.h"
#include "viewer/commands/keymap.h"
#include "viewer/probe/sighting.h"
#include "viewer/qt_text.h"

#include <ranges>

namespace orrery {
namespace {

QString metres(double distance) {
    return toQt(formatNumber(distance, 3) + " m");
}

ReportRow skippedRow(const Probe& probe, const Query& query, const Skipped& skipped) {
    const Playback& playback = *probe.workspace().playback();
    ReportRow row = rowFor(ReportRow::Kind::Skipped, playback, skipped.target, skipped.distance);
    if (isOwn(playback.occurrences(), skipped.target, probe.carrier())) {
        row.detail = toSentence("it carries the probe, and " + reasonOf(playback, query, skipped));
        return row;
    }
    row.cure = cureFor(probe, skipped);
    row.detail = toSentence(row.cure ? reasonOf(playback, query, skipped) : explain(playback, query, skipped));
    return row;
}

ReportRow surfaceRow(const Playback& playback, const SeenSurface& surface) {
    ReportRow row = rowFor(ReportRow::Kind::Surface, playback, surface.occurrence, surface.depth);
    const Node& node = *playback.occurrences()[surface.occurrence].node;
    const Material* material = playback.scene().materials().find(node.get(attr::material));
    row.detail = !material                ? "Default material"
                 : material->name.empty() ? QString("Material %1").arg(numberOf(material->id))
                                          : toQt("Material " + material->name);
    if (surface.body == noIndex)
        row.detail += "  ·  no collider";
    else if (surface.body != surface.occurrence)
        row.detail += toQt("  ·  part of " + playback.occurrences()[surface.body].node->name);
    if (!surface.disagreement.empty())
        row.warning = toSentence(surface.disagreement);
    return row;
}

/// Also warns on each hit that the eye cannot see, if the probe is the ray that the eye looks along.
void addSurfaces(Report& report, const Probe& probe, const Query& query, const Line& sight) {
    const auto moment = probe.workspace().moment();
    const auto seen = surfacesSeen(*moment, sight, probe.workspace().shownWorld());
    if (traitsOf(query.kind).form == QueryTraits::Form::Point && query.origin == sight.origin)
        for (ReportRow& row : report.rows)
            if (row.kind == ReportRow::Kind::Hit && std::ranges::count(seen, row.occurrence, &SeenSurface::body) == 0)
                row.warning = "Its collider is here, but nothing of it is drawn here.";
    for (const SeenSurface& surface : seen | std::views::take(mostRowsOfAKind))
        report.rows.push_back(surfaceRow(*moment->playback, surface));
    report.totals[static_cast<std::size_t>(ReportRow::Kind::Surface)] = seen.size();
}

/// A query passes triggers and leaves what it starts in by design, so they count only if nothing solid is near.
enum class Blame : std::uint8_t { Remote, ByDesign, Likely, Certain };

Blame blameOf(const Skipped& skipped, double reach) {
    if (skipped.distance > 2 * reach)
        return Blame::Remote;
    switch (skipped.reason) {
    case SkipReason::Trigger:
    case SkipReason::StartedInside: return Blame::ByDesign;
    case SkipReason::LayerMask:
    case SkipReason::Terrain:
    case SkipReason::NotReported: return skipped.distance <= reach ? Blame::Certain : Blame::Likely;
    case SkipReason::OtherWorld:
    case SkipReason::Character:
    case SkipReason::TooFar:
    case SkipReason::NoCollider: break;
    }
    return Blame::Likely;
}

} // namespace

ReportRow rowFor(ReportRow::Kind kind, const Playback& playback, std::size_t occurrence, double distance) {
    return {kind, occurrence, toQt(playback.pathOf(occurrence)), metres(distance)};
}

ReportRow hitRow(const Playback& playback, const Query& query, const Hit& hit, std::size_t carrier) {
    ReportRow row = rowFor(ReportRow::Kind::Hit, playback, hit.target, hit.distance);
    const QueryTraits& traits = traitsOf(query.kind);
    if (traits.isCast())
        row.detail =
            toQt(fmt::format("Point {}\nNormal {}\n", formatVector(hit.point, 3), formatVector(hit.normal, 3)));
    row.detail += toQt(fmt::format("World {}  ·  layer {}", playback.nameOf(playback.worldOf(hit.target)),
                                   describeLayer(playback.scene().settings(), hit.layer)));
    if (isOwn(playback.occurrences(), hit.target, carrier)) {
        row.warning = "This is what carries the probe. Keep it on a layer that the mask leaves out.";
        row.cure = cureForOwnBody(playback, hit.layer);
    } else if (traits.isCast() && traits.form != QueryTraits::Form::Point && hit.distance == 0) {
        row.warning = "The shape overlaps it from the start.";
    }
    return row;
}

Report reportOf(Probe& probe) {
    if (!probe.isAimed())
        return {.headline = "Why did it miss?",
                .explanation = withShortcut("With the Probe tool", "tool.probe") +
                               ", click in the viewport to cast from the eye, Shift+click to "
                               "cast straight down, or drag from one point to another.\n\nFor a ground check, select "
                               "a node and " +
                               howToRun("probe.down") + ". Pin it to see every miss on the timeline."};
    const auto moment = probe.workspace().moment();
    const ProbeQuery asked = probe.asked();
    const Result<QueryResult>& result = probe.result();
    const QString when = toQt(" at " + formatNumber(moment->tableau.time.value_or(0), 3) + " s");
    const Verdict verdict = verdictOf(*moment, asked, result, probe.carrier());
    Report report{ProbeOutcome::Failed, "No answer" + when, verdict.text};
    if (result) {
        report.outcome = result->hits.empty() ? ProbeOutcome::Miss : ProbeOutcome::Hit;
        report.headline =
            result->hits.empty() ? "Miss" + when + toQt(inWorld(*moment->playback, asked.world)) : "Hit" + when;
        report.totals = {result->hits.size(), result->skipped.size()};
        for (const Hit& hit : result->hits | std::views::take(mostRowsOfAKind))
            report.rows.push_back(hitRow(*moment->playback, asked.query, hit, probe.carrier()));
        for (const Skipped& skipped : result->skipped | std::views::take(mostRowsOfAKind))
            report.rows.push_back(skippedRow(probe, asked.query, skipped));
    }
    if (const auto& near = verdict.nearMiss)
        report.rows.push_back(rowFor(ReportRow::Kind::Near, *moment->playback, near->body, near->gap));
    if (const auto sight = probe.sight())
        addSurfaces(report, probe, asked.query, *sight);
    return report;
}

bool isOwn(const Occurrences& occurrences, std::size_t occurrence, std::size_t carrier) {
    const std::size_t body = coveringBody(occurrences, carrier);
    return occurrence == carrier || (body != noIndex && coveringBody(occurrences, occurrence) == body);
}

std::string reasonOf(const Playback& playback, const Query& query, const Skipped& skipped) {
    const std::string explanation = explain(playback, query, skipped);
    return explanation.substr(0, explanation.rfind("; "));
}

const Skipped* culpritOf(const Occurrences& occurrences, const Query& query, const QueryResult& result,
                         std::size_t carrier) {
    const double reach = traitsOf(query.kind).isCast() ? courseOf(query).value_or(Course()).length : infinity;
    const Skipped* culprit = nullptr;
    for (const Skipped& skipped : result.skipped)
        if (!isOwn(occurrences, skipped.target, carrier) &&
            (!culprit || blameOf(skipped, reach) > blameOf(*culprit, reach)))
            culprit = &skipped;
    return culprit;
}

std::string inWorld(const Playback& playback, std::size_t world) {
    return " in " + (world == noIndex ? "every world" : playback.nameOf(world));
}

Verdict verdictOf(const Moment& moment, const ProbeQuery& asked, const Result<QueryResult>& result,
                  std::size_t carrier) {
    if (!result)
        return {toSentence(result.error().message)};
    const Playback& playback = *moment.playback;
    const auto nameOf = [&](std::size_t occurrence) { return playback.occurrences()[occurrence].node->name; };
    const bool isCast = traitsOf(asked.query.kind).isCast();
    if (!result->hits.empty()) {
        const Hit& first = result->hits.front();
        const std::size_t more = result->hits.size() - 1;
        return {toQt(fmt::format("It {} {}{}{}.", isCast ? "hits" : "overlaps", nameOf(first.target),
                                 isCast ? fmt::format(" after {} m", formatNumber(first.distance, 3)) : "",
                                 more > 0 ? fmt::format(", and {} more", more) : ""))};
    }
    if (const Skipped* culprit = culpritOf(playback.occurrences(), asked.query, *result, carrier))
        return {
            toQt(fmt::format("It skips {}: {}.", nameOf(culprit->target), reasonOf(playback, asked.query, *culprit)))};

    Verdict verdict{isCast ? "Nothing lies along it." : "Nothing overlaps it.",
                    nearMissOf(moment, asked, coveringBody(playback.occurrences(), carrier))};
    if (verdict.nearMiss)
        verdict.text +=
            toQt(fmt::format(" It misses {} by {} m.", nameOf(verdict.nearMiss->body),
                             formatNumber(std::max(verdict.nearMiss->gap, 1e-4), verdict.nearMiss->gap < 0.1 ? 4 : 2)));
    return verdict;
}

} // namespace orrery
