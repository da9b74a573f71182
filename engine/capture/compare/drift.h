#pragma once

#include "engine/capture/compare/pairing.h"
#include "engine/core/progress.h"

namespace orrery {

/// How far two sides are apart, as far as they have been compared. Times and steps are those of the first. The distance
/// of a body is that of its origins, or if that is more, the arc that a turn takes its far end through, at most 1 m
/// out.
struct DriftReport {
    struct Difference {
        enum class Kind : std::uint8_t {
            StepLength,
            OnlyOwn,
            OnlyOther,
            OwnLost, // Its state is not finite.
            OtherLost,
            Apart,
            OwnEnds,
            OtherEnds
        };

        Kind kind = Kind::Apart;
        std::int64_t step = 0;
        double time = 0;
        std::size_t pair = noIndex; // None for a step's length or an end.
        double distance = 0;
        std::pair<double, double> stepLengths;
    };
    /// The worst of a stretch of time.
    struct Sample {
        double time = 0;
        double distance = 0;
        std::size_t pair = noIndex;
    };

    std::shared_ptr<const Pairing> pairing;
    double tolerance = 0;
    double from = 0;
    double until = 0;
    bool isWhole = false;
    std::optional<Difference> first;
    std::optional<Difference> parting; // The first of a body that both have.
    std::vector<Sample> samples;       // About a thousand at most, in order.
    std::vector<std::size_t> unpaired; // The pairs of bodies that exist in that time, and that one side never has.
    std::optional<Error> stop;         // Of a world that did not get to the end.

    Sample worstUntil(double time) const;
    Sample worst() const { return worstUntil(infinity); }
};

struct DriftOptions {
    std::optional<double> until; // By default, as far as both go.
    /// In metres. By default nothing between two captures, and else a centimetre.
    std::optional<double> tolerance;
    /// Hears now and then of what it has found so far, on the working thread.
    std::function<void(const DriftReport&)> meanwhile;
};

/// The times of each side that a comparison needs. Request them of their simulations.
std::pair<double, double> timesNeeded(const ComparedRun& own, const ComparedRun& other, const DriftOptions& options);
/// Compares at each step of the first side, and waits for both to be recorded.
Result<DriftReport> measureDrift(ComparedRun own, ComparedRun other, const DriftOptions& options = {},
                                 const Progress& progress = {});

} // namespace orrery
