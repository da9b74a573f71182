#pragma once

#include "viewer/probe/cures.h"
#include "viewer/probe/near_miss.h"

/// A probe's result in words.
namespace orrery {

struct ReportRow {
    enum class Kind : std::uint8_t { Hit, Skipped, Near, Surface };

    Kind kind = Kind::Hit;
    std::size_t occurrence = 0;
    QString path;
    QString distance;
    QString detail;
    QString warning;
    std::optional<Cure> cure;
};

struct Report {
    ProbeOutcome outcome = ProbeOutcome::Absent;
    QString headline;
    QString explanation;
    std::vector<ReportRow> rows;         // By kind, and then nearest first.
    std::array<std::size_t, 4> totals{}; // By kind. Long lists are cut short in `rows`.
};

inline constexpr std::ptrdiff_t mostRowsOfAKind = 24;

ReportRow rowFor(ReportRow::Kind kind, const Playback& playback, std::size_t occurrence, double distance);
ReportRow hitRow(const Playback& playback, const Query& query, const Hit& hit, std::size_t carrier);
Report reportOf(Probe& probe);

/// Whether an occurrence is the carrier, or belongs to the same body. A probe is not meant to hit that.
bool isOwn(const Occurrences& occurrences, std::size_t occurrence, std::size_t carrier);
/// The engine's explanation without its advice.
std::string reasonOf(const Playback& playback, const Query& query, const Skipped& skipped);
/// What a query was most likely meant to hit, of all that it skipped and that is not its own.
const Skipped* culpritOf(const Occurrences& occurrences, const Query& query, const QueryResult& result,
                         std::size_t carrier);
/// Such as " in /Moon", to follow a miss. For `noIndex`, in every world.
std::string inWorld(const Playback& playback, std::size_t world);

struct Verdict {
    QString text;                     // What was hit, or why nothing was.
    std::optional<NearMiss> nearMiss; // Of a miss without a culprit.
};

Verdict verdictOf(const Moment& moment, const ProbeQuery& asked, const Result<QueryResult>& result,
                  std::size_t carrier);

} // namespace orrery
