#pragma once

#include "viewer/timeline/time_axis.h"
#include "viewer/workspace.h"

#include <QWidget>

namespace orrery {

/// A full-width part of the timeline. It repaints when the playhead, the axis or the scene changes.
class TimeRow : public QWidget {
    Q_OBJECT
public:
    TimeRow(Workspace& workspace, TimeAxis& axis);

protected:
    Workspace& workspace() const { return workspace_; }
    TimeAxis& axis() const { return axis_; }
    /// To the right of the gutter.
    QRect lane() const { return rect().adjusted(TimeAxis::gutter, 0, 0, 0); }

    /// The gutter and the lane, with a line at each tick.
    void paintBackground(QPainter& painter) const;
    /// The playhead's line, and a veil over what is outside the play range. It goes on top.
    void paintPlayhead(QPainter& painter) const;

    void wheelEvent(QWheelEvent* event) override;

private:
    Workspace& workspace_;
    TimeAxis& axis_;
};

} // namespace orrery
