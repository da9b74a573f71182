#pragma once

#include "engine/analysis/problem.h"
#include "engine/analysis/scan.h"

namespace orrery {

/// Looks for what is likely to be a mistake, in a scene and in its recordings up to a time.
class ProblemScan {
public:
    ProblemScan(std::shared_ptr<const Playback> playback, double until);
    ~ProblemScan();

    ScanProgress advance(TimeLimit limit = {});
    /// All that it has found so far.
    ProblemList take() const;

private:
    class WorldScan;

    std::shared_ptr<const Playback> playback_;
    double until_;
    std::vector<std::unique_ptr<WorldScan>> worlds_;
};

/// In what is recorded by now.
ProblemList findProblems(const std::shared_ptr<const Playback>& playback, double until);

} // namespace orrery
