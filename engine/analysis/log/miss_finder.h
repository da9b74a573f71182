#pragma once

#include "engine/analysis/script_log.h"

namespace orrery {

/// Looks for where the nearest run of misses starts after or before a time, among what is recorded.
class MissFinder {
public:
    /// No nodes means all.
    MissFinder(std::shared_ptr<const Playback> playback, std::vector<std::size_t> nodes, double time, bool forwards);

    /// Returns whether it has finished.
    bool advance(TimeLimit limit = {});
    /// Of the way to the end of the timeline that it is heading for.
    double shareSearched() const;
    const std::optional<LogRow>& found() const { return found_; }

private:
    void consider(const LogRow& row);

    std::shared_ptr<const Playback> playback_;
    LogFilter filter_;
    double time_;
    double end_;
    bool forwards_;
    double reached_; // The far end of the stretch that is being scanned.
    std::optional<LogScan> scan_;
    std::optional<LogRow> found_;
};

/// All of that at once.
std::optional<LogRow> adjacentMiss(std::shared_ptr<const Playback> playback, std::vector<std::size_t> nodes,
                                   double time, bool forwards);

} // namespace orrery
