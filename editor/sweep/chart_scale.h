#pragma once

#include "engine/sweep/variable.h"

#include <QString>

namespace orrery {

/// Maps one axis of a chart to pixels.
struct ChartScale {
    struct Tick {
        double value = 0;
        QString text;
    };

    Range range{0, 1};
    double start = 0; // The pixels of the range's ends.
    double end = 1;
    const Variable* listed = nullptr; // If its values are the places in this one's list.

    /// With a margin.
    static ChartScale around(const Range& range);
    /// With cells, each value of a grid has the same room, and there is no margin.
    static ChartScale of(const Variable& variable, bool hasCells);

    double pixelOf(double value) const { return start + (value - range.min) * pixelsPerUnit(); }
    double pixelsPerUnit() const { return (end - start) / (range.max - range.min); }
    /// At least so many pixels apart.
    std::vector<Tick> ticks(double spacing) const;
};

} // namespace orrery
