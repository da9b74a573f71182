#pragma once

#include "engine/analysis/script_log.h"

namespace orrery {

/// Where a row of the log is. Unlike the row, it keeps no step of a capture in memory.
struct LogPlace {
    double time = 0;
    std::uint32_t world = 0;
    std::uint32_t step = 0;
    std::uint32_t entry = 0;
    LogRow::Kind kind = LogRow::Kind::Print;
    bool isTagged = false;

    static LogPlace of(const LogRow& row);
    /// Of the playback that it was found in. Nothing if a capture can no longer be read.
    std::optional<LogRow> rowIn(const Playback& playback) const;
    bool operator==(const LogPlace&) const = default;
};

/// A `LogScan` that gives places, and finishes once it has given the most.
class LogPlaceScan {
public:
    static constexpr std::size_t most = 2'000'000;

    LogPlaceScan(std::shared_ptr<const Playback> playback, double until, LogFilter filter = {})
        : scan_(std::move(playback), until, std::move(filter)) {}

    ScanProgress advance(TimeLimit limit = {});
    /// What it has found since the last call.
    std::vector<LogPlace> take() { return std::exchange(places_, {}); }

private:
    LogScan scan_;
    std::size_t count_ = 0;
    std::vector<LogPlace> places_;
};

} // namespace orrery
