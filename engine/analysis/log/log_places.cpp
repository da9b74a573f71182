#include "engine/analysis/log/log_places.h"

namespace orrery {

LogPlace LogPlace::of(const LogRow& row) {
    return {row.time,
            static_cast<std::uint32_t>(row.world),
            static_cast<std::uint32_t>(row.step->step),
            static_cast<std::uint32_t>(row.entry ? row.entry - row.step->log.data() : 0),
            row.kind,
            row.isQuery() && !row.text().empty()};
}

std::optional<LogRow> LogPlace::rowIn(const Playback& playback) const {
    const PlayedWorld& played = playback.worlds[world];
    const auto scripts = scriptsOfStep(played, step);
    if (!scripts)
        return std::nullopt;
    if (kind == LogRow::Kind::Full)
        return LogRow{kind, time, world, noIndex, 0, scripts};
    if (const auto& error = scripts->error; error && kind == LogRow::Kind::Error)
        return LogRow{kind, time, world, played.members[error->member], error->line, scripts};
    if (entry >= scripts->log.size())
        return std::nullopt;
    return logRowOf(playback, world, scripts, scripts->log[entry]);
}

ScanProgress LogPlaceScan::advance(TimeLimit limit) {
    ScanProgress progress{};
    do {
        progress = scan_.advance(TimeLimit::after({}));
        for (const LogRow& row : scan_.take()) {
            if (count_ == most)
                return ScanProgress::Finished;
            ++count_;
            places_.push_back(LogPlace::of(row));
        }
    } while (progress == ScanProgress::OutOfTime && !limit.hasPassed());
    return progress;
}

} // namespace orrery
