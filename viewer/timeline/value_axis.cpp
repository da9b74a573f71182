#include "viewer/timeline/value_axis.h"

#include "viewer/timeline/time_axis.h"

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

constexpr int padding = 10;
constexpr double pixelsPerValueTick = 18;
constexpr double widestSpan = 1e13;

/// Narrower views would run out of digits.
double narrowestSpan(double middle) {
    return std::max(1e-4, std::abs(middle) * 1e-6);
}

} // namespace

double ValueAxis::yOf(double value) const {
    return height_ / 2.0 - (value - middle_) * pixelsPerUnit();
}

double ValueAxis::valueAt(double y) const {
    return middle_ + (height_ / 2.0 - y) / pixelsPerUnit();
}

double ValueAxis::pixelsPerUnit() const {
    return std::max(height_ - 2 * padding, 10) / span_;
}

std::vector<double> ValueAxis::ticks() const {
    const double step = roundStep(std::max(pixelsPerValueTick, height_ / 10.0) / pixelsPerUnit());
    std::vector<double> values;
    for (auto index = std::llround(std::ceil(valueAt(height_) / step)); double(index) * step <= valueAt(0); ++index)
        values.push_back(double(index) * step);
    return values;
}

void ValueAxis::fit(double lowest, double highest) {
    middle_ = (lowest + highest) / 2;
    span_ = highest - lowest > narrowestSpan(middle_) ? highest - lowest : std::max(2.0, std::abs(middle_));
}

void ValueAxis::zoom(double factor, double aboutY) {
    const double fixed = valueAt(aboutY);
    span_ = std::min(std::max(span_ / factor, narrowestSpan(middle_)), widestSpan);
    middle_ += fixed - valueAt(aboutY);
}

void ValueAxis::pan(double pixels) {
    middle_ += pixels / pixelsPerUnit();
}

} // namespace orrery
