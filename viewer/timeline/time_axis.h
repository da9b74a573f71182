#pragma once

#include <QObject>

#include <vector>

class QWheelEvent;

namespace orrery {

/// Maps time to x for the rows of the timeline, which all have one width and keep `gutter` pixels for their labels.
class TimeAxis : public QObject {
    Q_OBJECT
public:
    static constexpr int gutter = 190;

    double xOf(double time) const;
    double timeAt(double x) const;
    double pixelsPerSecond() const;
    /// The round times in view that are far enough apart to label.
    std::vector<double> ticks() const;

    void setWidth(int pixels);
    /// A view of the whole timeline goes on showing all of it.
    void setDuration(double duration);
    void showAll();
    void zoom(double factor, double aboutX);
    void pan(double pixels);
    /// Zooms about the cursor, or pans with Shift or a sideways wheel.
    void follow(const QWheelEvent& wheel);

signals:
    void changed();

private:
    void setView(double start, double span);

    int width_ = 1000;
    double duration_ = 10;
    double start_ = 0;
    double span_ = 10;
};

/// 1, 2 or 5 times a power of ten, at least `smallest`.
double roundStep(double smallest);

} // namespace orrery
