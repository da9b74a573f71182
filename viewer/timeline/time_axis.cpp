#include "viewer/timeline/time_axis.h"

#include <QWheelEvent>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

constexpr int leftPadding = 14;
constexpr int rightPadding = 22;
constexpr double pixelsPerTimeTick = 56;
constexpr double shortestSpan = 0.05;

} // namespace

double TimeAxis::xOf(double time) const {
    return gutter + leftPadding + (time - start_) * pixelsPerSecond();
}

double TimeAxis::timeAt(double x) const {
    return start_ + (x - gutter - leftPadding) / pixelsPerSecond();
}

double TimeAxis::pixelsPerSecond() const {
    return std::max(width_ - gutter - leftPadding - rightPadding, 10) / span_;
}

std::vector<double> TimeAxis::ticks() const {
    const double step = roundStep(pixelsPerTimeTick / pixelsPerSecond());
    std::vector<double> times;
    for (auto index = std::llround(std::ceil(start_ / step - 1e-9)); double(index) * step <= start_ + span_ + 1e-9;
         ++index)
        times.push_back(double(index) * step);
    return times;
}

void TimeAxis::setWidth(int pixels) {
    width_ = pixels;
    emit changed();
}

void TimeAxis::setDuration(double duration) {
    const bool showsAll = span_ >= duration_;
    duration_ = duration;
    setView(start_, showsAll ? duration : span_);
}

void TimeAxis::showAll() {
    setView(0, duration_);
}

void TimeAxis::zoom(double factor, double aboutX) {
    const double fixed = timeAt(aboutX);
    // Keys can lie past the end, so the view may go a good way beyond it.
    const double span = std::clamp(span_ / factor, std::min(shortestSpan, duration_), 4 * duration_);
    setView(fixed - (fixed - start_) * span / span_, span);
}

void TimeAxis::pan(double pixels) {
    setView(start_ - pixels / pixelsPerSecond(), span_);
}

void TimeAxis::follow(const QWheelEvent& wheel) {
    const QPoint turn = wheel.angleDelta();
    if (wheel.modifiers().testFlag(Qt::ShiftModifier) || turn.y() == 0)
        pan((turn.x() + turn.y()) / 2.0);
    else
        zoom(std::pow(1.2, turn.y() / 120.0), wheel.position().x());
}

void TimeAxis::setView(double start, double span) {
    span_ = span;
    start_ = std::clamp(start, 0.0, std::max(duration_ - span, 0.0));
    emit changed();
}

double roundStep(double smallest) {
    const double power = std::pow(10, std::floor(std::log10(smallest)));
    for (const double factor : {1.0, 2.0, 5.0})
        if (factor * power >= smallest)
            return factor * power;
    return 10 * power;
}

} // namespace orrery
