#include "viewer/playhead.h"

#include <algorithm>
#include <cmath>

namespace orrery {

Playhead::Playhead() {
    ticker_.setInterval(16);
    ticker_.setTimerType(Qt::PreciseTimer);
    connect(&ticker_, &QTimer::timeout, this, [this] { advance(static_cast<double>(clock_.restart()) / 1000); });
}

Playhead::Range Playhead::range() const {
    return range_.value_or(Range{0, duration_});
}

double Playhead::nearestFrame(double time) const {
    return std::round(time * fps_) / fps_;
}

void Playhead::seek(double time) {
    time = std::clamp(time, 0.0, duration_);
    if (time == time_)
        return;
    time_ = time;
    emit moved();
}

void Playhead::step(int frames) {
    setPlaying(false);
    seek(nearestFrame(time_ + frames / fps_));
}

void Playhead::setPlaying(bool playing) {
    if (playing == isPlaying())
        return;
    if (playing) {
        if (time_ < range().start || time_ >= range().end)
            seek(range().start);
        clock_.start();
        ticker_.start();
    } else {
        ticker_.stop();
        if (time_ < range().end)
            seek(nearestFrame(time_));
    }
    emit changed();
}

void Playhead::advance(double seconds) {
    const auto [start, end] = range();
    const double next = std::min(time_ + seconds * speed_, std::max(horizon_, time_));
    if (next < end) {
        seek(next);
    } else if (loops_) {
        seek(start + std::fmod(next - end, end - start));
    } else {
        seek(end);
        setPlaying(false);
    }
}

void Playhead::setSpeed(double speed) {
    speed_ = speed;
    emit changed();
}

void Playhead::setLoops(bool loops) {
    loops_ = loops;
    emit changed();
}

void Playhead::setRange(const std::optional<Range>& range) {
    range_.reset();
    if (range) {
        const Range inside{std::max(range->start, 0.0), std::min(range->end, duration_)};
        if (inside.start < inside.end && inside.end - inside.start < duration_)
            range_ = inside;
    }
    emit changed();
}

void Playhead::setTimeline(double duration, double fps) {
    if (duration == duration_ && fps == fps_)
        return;
    duration_ = duration;
    fps_ = fps;
    setRange(std::optional(range_));
    seek(time_);
}

} // namespace orrery
