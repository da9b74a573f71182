#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include <limits>
#include <optional>

namespace orrery {

/// The time that the window shows. Moving it never changes the scene.
class Playhead : public QObject {
    Q_OBJECT
public:
    struct Range {
        double start = 0;
        double end = 0;
    };

    Playhead();

    double time() const { return time_; }
    double duration() const { return duration_; }
    double fps() const { return fps_; }
    double speed() const { return speed_; }
    bool isPlaying() const { return ticker_.isActive(); }
    bool loops() const { return loops_; }
    /// What plays: the whole timeline, unless a range is set.
    Range range() const;
    bool hasRange() const { return range_.has_value(); }
    double nearestFrame(double time) const;

    void seek(double time);
    /// Pauses, and moves by whole frames.
    void step(int frames);
    void setPlaying(bool playing);
    /// Plays on by this much real time. A timer calls it while playing.
    void advance(double seconds);

    void setSpeed(double speed);
    void setLoops(bool loops);
    void setRange(const std::optional<Range>& range);
    void setTimeline(double duration, double fps);
    /// Playing waits here for the simulation.
    void setHorizon(double time) { horizon_ = time; }

signals:
    void moved();
    /// Anything but the time.
    void changed();

private:
    QTimer ticker_;
    QElapsedTimer clock_;
    double time_ = 0;
    double duration_ = 10;
    double fps_ = 60;
    double speed_ = 1;
    double horizon_ = std::numeric_limits<double>::infinity();
    bool loops_ = true;
    std::optional<Range> range_;
};

} // namespace orrery
