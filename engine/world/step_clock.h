#pragma once

#include <cstdint>
#include <vector>

namespace orrery {

/// When the steps of another program's world were taken. Each has a length of its own.
class StepClock {
public:
    /// Above zero.
    void append(double seconds);

    std::int64_t lastStep() const { return lastStep_; }
    /// Later steps are as long as the last.
    double timeOf(std::int64_t step) const;
    /// Of the step that leads to this one.
    double lengthOf(std::int64_t step) const;
    /// Fractional between steps, and never after the last.
    double stepAt(double time) const;
    /// Over all steps.
    double stepsPerSecond() const;

private:
    /// Steps of one rate, from `first` on.
    struct Pace {
        std::int64_t first = 0;
        double time = 0;
        double stepsPerSecond = 60;
    };

    const Pace& paceFrom(std::int64_t step) const;

    std::vector<Pace> paces_{Pace()};
    std::int64_t lastStep_ = 0;
};

} // namespace orrery
