#include "engine/world/step_clock.h"

#include <algorithm>
#include <cmath>

namespace orrery {

void StepClock::append(double seconds) {
    // A sixtieth in single precision is a sixtieth, or its steps would drift away from the timeline's frames.
    const double whole = std::round(1 / seconds);
    const double rate = std::abs(whole * seconds - 1) < 2e-7 ? whole : 1 / seconds;
    if (lastStep_ == 0)
        paces_.back().stepsPerSecond = rate;
    else if (rate != paces_.back().stepsPerSecond)
        paces_.push_back({lastStep_, timeOf(lastStep_), rate});
    ++lastStep_;
}

const StepClock::Pace& StepClock::paceFrom(std::int64_t step) const {
    return *(std::ranges::upper_bound(paces_.begin() + 1, paces_.end(), step, {}, &Pace::first) - 1);
}

double StepClock::timeOf(std::int64_t step) const {
    const Pace& pace = paceFrom(step);
    return pace.time + static_cast<double>(step - pace.first) / pace.stepsPerSecond;
}

double StepClock::lengthOf(std::int64_t step) const {
    return 1 / paceFrom(step - 1).stepsPerSecond;
}

double StepClock::stepAt(double time) const {
    const Pace& pace = *(std::ranges::upper_bound(paces_.begin() + 1, paces_.end(), time, {}, &Pace::time) - 1);
    return std::clamp(static_cast<double>(pace.first) + (time - pace.time) * pace.stepsPerSecond, 0.0,
                      static_cast<double>(lastStep_));
}

double StepClock::stepsPerSecond() const {
    return paces_.size() == 1 ? paces_.front().stepsPerSecond : static_cast<double>(lastStep_) / timeOf(lastStep_);
}

} // namespace orrery
