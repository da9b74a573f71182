#include "viewer/film/frame_times.h"

#include "engine/core/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace orrery {

std::size_t ImageTimes::count() const {
    constexpr double pastEveryLimit = 1e15;
    return static_cast<std::size_t>(std::clamp((end - start) / step + 1e-9, 0.0, pastEveryLimit)) + 1;
}

/// Rounded to 15 digits, the third step of 0.1 is the same time as a typed 0.3.
double ImageTimes::at(std::size_t index) const {
    const double time = start + static_cast<double>(index) * step;
    return start == end ? start : parseNumber(fmt::format("{:.15g}", time)).value_or(time);
}

} // namespace orrery
