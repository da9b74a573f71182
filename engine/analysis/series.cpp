#include "engine/analysis/series.h"

#include <utility>

namespace orrery {
namespace {

constexpr std::int64_t blockSize = 128;

} // namespace

void Series::append(std::span<const float> values) {
    for (const float value : values) {
        if (size() % blockSize == 0)
            blocks_.emplace_back();
        values_.push_back(value);
        include(blocks_.back(), size() - 1);
    }
}

float Series::operator[](std::int64_t step) const {
    return step >= 0 && step < size() ? values_[static_cast<std::size_t>(step)]
                                      : std::numeric_limits<float>::quiet_NaN();
}

std::optional<double> Series::valueAt(double step) const {
    const auto whole = static_cast<std::int64_t>(step);
    const double from = (*this)[whole];
    const double to = (*this)[whole + 1];
    if (!std::isfinite(from))
        return std::nullopt;
    return std::isfinite(to) ? std::lerp(from, to, step - static_cast<double>(whole)) : from;
}

std::vector<Series::Stretch> Series::outline(double first, double last, int columns) const {
    const auto perColumn = std::max(static_cast<std::int64_t>((last - first) / std::max(columns, 1)), std::int64_t{1});
    const std::int64_t begin = static_cast<std::int64_t>(std::max(first, 0.0)) / perColumn * perColumn;
    const std::int64_t end = std::min(static_cast<std::int64_t>(std::ceil(last)) + 1, size());
    std::vector<Stretch> stretches;
    bool isInGap = true;
    for (std::int64_t step = begin; step < end; step += perColumn) {
        const auto [lowest, highest] = peaksOf(step, std::min(step + perColumn, end));
        if (std::exchange(isInGap, lowest < 0) && !isInGap)
            stretches.emplace_back();
        if (isInGap)
            continue;
        const auto add = [&](std::int64_t at) { stretches.back().emplace_back(static_cast<double>(at), (*this)[at]); };
        add(std::min(lowest, highest));
        if (lowest != highest)
            add(std::max(lowest, highest));
    }
    return stretches;
}

void Series::include(Peaks& peaks, std::int64_t step) const {
    const float value = (*this)[step];
    if (!std::isfinite(value))
        return;
    if (peaks.lowest < 0 || value < (*this)[peaks.lowest])
        peaks.lowest = step;
    if (peaks.highest < 0 || value > (*this)[peaks.highest])
        peaks.highest = step;
}

Series::Peaks Series::peaksOf(std::int64_t first, std::int64_t end) const {
    Peaks peaks;
    while (first < end) {
        if (first % blockSize != 0 || first + blockSize > end) {
            include(peaks, first++);
            continue;
        }
        const Peaks& block = blocks_[static_cast<std::size_t>(first / blockSize)];
        include(peaks, block.lowest);
        include(peaks, block.highest);
        first += blockSize;
    }
    return peaks;
}

} // namespace orrery
