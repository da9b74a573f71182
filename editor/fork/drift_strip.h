#pragma once

#include "editor/fork/drift_watch.h"
#include "viewer/timeline/time_row.h"

namespace orrery {

/// Plots on the timeline how far the scene is from its ghost, and marks where they first differ. A click goes there.
class DriftStrip : public TimeRow {
    Q_OBJECT
public:
    DriftStrip(Workspace& workspace, TimeAxis& axis, const GhostFile& ghost, DriftWatch& watch);

    /// What it says in the lane.
    QString summary() const;
    /// And in the gutter, of the playhead's time.
    QString reading() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    QPolygonF curveOf(std::span<const DriftReport::Sample> samples, double highest) const;
    void paintCurves(QPainter& painter) const;
    void paintMarkAndSummary(QPainter& painter) const;

    const GhostFile& ghost_;
    DriftWatch& watch_;
};

} // namespace orrery
