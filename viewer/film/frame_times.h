#pragma once

#include <cstddef>

namespace orrery {

/// Evenly spaced times in seconds. The end is one of them if it is a whole number of steps from the start.
struct ImageTimes {
    double start = 0;
    double end = 0;
    double step = 1;

    std::size_t count() const;
    double at(std::size_t index) const;
    double last() const { return at(count() - 1); }
};

} // namespace orrery
