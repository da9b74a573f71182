#include "engine/io/export/thinner.h"

#include <utility>

namespace orrery::exporting {

void Thinner::add(double time, const Vec4& value) {
    const Sample previous = std::exchange(last_, {time, value});
    if (curve_.times.empty())
        return keep(last_);
    const auto slopeTo = [&](const Vec4& end) { return (end - kept_.value) / (time - kept_.time); };
    if (const Vec4 slope = slopeTo(value); clamp(slope, lowest_, highest_) != slope)
        keep(previous);
    lowest_ = max(lowest_, slopeTo(value - tolerance_));
    highest_ = min(highest_, slopeTo(value + tolerance_));
}

Curve Thinner::finish() && {
    if (curve_.times.size() == 1 && distance(last_.value, kept_.value) <= tolerance_)
        return Curve::constant(kept_.value);
    keep(last_);
    return std::move(curve_);
}

void Thinner::keep(const Sample& sample) {
    curve_.add(sample.time, sample.value);
    kept_ = sample;
    lowest_ = Vec4(-infinity);
    highest_ = Vec4(infinity);
}

} // namespace orrery::exporting
