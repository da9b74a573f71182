#pragma once

#include "engine/io/settable.h"
#include "engine/sweep/request.h"

namespace orrery {

/// A value of the scene, and what trials may set it to.
class Variable {
public:
    static Result<Variable> of(const Scene& scene, const Variation& variation);

    const std::string& name() const { return name_; }
    const Settable& settable() const { return settable_; }
    /// Nothing for a list.
    const std::optional<Interval>& interval() const { return interval_; }
    bool isWhole() const { return settable_.type() == ValueType::Integer; }

    /// How many values it has. Zero for an interval without a step, and more than `mostTrials` for too many.
    std::size_t count() const;
    Json valueAt(std::size_t choice) const;
    /// The number that lies so far along its interval, with no more digits than are needed to tell it from others.
    double along(double share) const;

private:
    std::string name_;
    Settable settable_;
    std::optional<Interval> interval_;
    std::vector<Json> listed_;
};

/// To so many digits, counting from the first that `scale` has. A sum such as 0.1 + 0.2 then is what one would type.
double roundedAtScale(double number, double scale, int digits);

} // namespace orrery
