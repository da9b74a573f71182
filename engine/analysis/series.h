#pragma once

#include "engine/core/math.h"

#include <optional>
#include <span>
#include <vector>

namespace orrery {

/// A value for each step from 0 on, or NaN where there is none.
class Series {
public:
    /// Points of step and value.
    using Stretch = std::vector<Vec2>;

    void append(std::span<const float> values);

    std::int64_t size() const { return std::ssize(values_); }
    /// NaN past the end too.
    float operator[](std::int64_t step) const;
    /// Interpolated between steps.
    std::optional<double> valueAt(double step) const;
    /// What to draw between two steps in so many columns: the lowest and the highest value of each, in their order, so
    /// that no peak is lost. A new stretch begins after each gap.
    std::vector<Stretch> outline(double first, double last, int columns) const;

private:
    /// Steps, or -1 while it has no value.
    struct Peaks {
        std::int64_t lowest = -1;
        std::int64_t highest = -1;
    };

    void include(Peaks& peaks, std::int64_t step) const;
    Peaks peaksOf(std::int64_t first, std::int64_t end) const;

    std::vector<float> values_;
    std::vector<Peaks> blocks_;
};

} // namespace orrery
