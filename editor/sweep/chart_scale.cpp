#include "editor/sweep/chart_scale.h"

#include "engine/sweep/measure.h"
#include "viewer/qt_text.h"
#include "viewer/timeline/time_axis.h"

namespace orrery {

ChartScale ChartScale::around(const Range& range) {
    if (range.min > range.max)
        return {};
    const Range held{std::clamp(range.min, -1e100, 1e100), std::clamp(range.max, -1e100, 1e100)};
    const double size = std::max(std::abs(held.min), std::abs(held.max));
    const double margin =
        held.max - held.min > size * 1e-5 + 1e-12 ? (held.max - held.min) * 0.06 : std::max(size / 10, 1e-3);
    return {{held.min - margin, held.max + margin}};
}

ChartScale ChartScale::of(const Variable& variable, bool hasCells) {
    const auto& interval = variable.interval();
    if (!interval)
        return {.range = {-0.5, static_cast<double>(variable.count()) - 0.5}, .listed = &variable};
    const double last = hasCells ? variable.valueAt(variable.count() - 1).get<double>() : interval->to;
    const auto [low, high] = std::minmax(interval->from, last);
    const double half = hasCells ? std::abs(*interval->step) / 2 : 0;
    return low - half < high && hasCells ? ChartScale{{low - half, high + half}} : around({low, high});
}

std::vector<ChartScale::Tick> ChartScale::ticks(double spacing) const {
    const double least = spacing / std::max(std::abs(pixelsPerUnit()), 1e-200);
    const double step = listed ? std::ceil(least) : roundStep(least);
    std::vector<Tick> found;
    for (double index = std::ceil(range.min / step); index * step <= range.max && found.size() < 100; ++index) {
        const double value = index == 0 ? 0 : index * step;
        found.push_back({value, listed ? toQt(briefText(listed->valueAt(static_cast<std::size_t>(value))))
                                       : QString::number(value, 'g', 7)});
    }
    return found;
}

} // namespace orrery
