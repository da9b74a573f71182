#pragma once

#include "engine/analysis/quantities.h"

namespace orrery {

/// Finds which subjects are worst: those with the highest peak of a size, or else the widest swing of any part.
class RankingScan {
public:
    RankingScan(std::shared_ptr<const Playback> playback, const Plotted& plotted, std::vector<PlotSubject> subjects,
                double until);

    ScanProgress advance(TimeLimit limit = {});
    /// All of them, worst so far first.
    std::vector<PlotSubject> take() const;

private:
    std::vector<PlotSubject> subjects_;
    QuantityScan scan_;
    std::vector<Range> ranges_; // For each part of each subject.
};

} // namespace orrery
