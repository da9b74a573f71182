#pragma once

#include "editor/probe/probe_history.h"
#include "viewer/probe/probe.h"
#include "viewer/timeline/time_row.h"

namespace orrery {

/// A bar for each pinned probe that shows where it hits and misses. A click goes there and selects the probe.
class ProbeStrip : public TimeRow {
    Q_OBJECT
public:
    ProbeStrip(Probe& probe, const ProbeHistory& history, TimeAxis& axis);

    QRectF rowOf(std::size_t track) const;
    QString tipAt(const QPointF& point) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void followHistory();
    void paintLabel(QPainter& painter, const ProbeHistory::Track& track, const QRectF& row) const;
    void paintBar(QPainter& painter, const ProbeHistory::Track& track, const QRectF& row) const;
    const ProbeHistory::Track& trackAt(double y) const;
    /// That of a miss within a few pixels if there is one, since a single frame is hard to point at.
    double timeNear(const ProbeHistory::Track& track, double x) const;

    Probe& probe_;
    const ProbeHistory& history_;
    std::optional<double> pressedAt_; // Until the pointer has moved enough to scrub.
    bool isScrubbing_ = false;
};

} // namespace orrery
