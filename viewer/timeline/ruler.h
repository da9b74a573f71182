#pragma once

#include "viewer/timeline/time_row.h"

namespace orrery {

/// The time scale, with a bar for each world that shows how far it is simulated. Dragging along it scrubs, and
/// dragging with Shift sets the play range.
class Ruler : public TimeRow {
    Q_OBJECT
public:
    Ruler(Workspace& workspace, TimeAxis& axis);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void countWorlds();
    void paintScale(QPainter& painter) const;
    void paintWorld(QPainter& painter, std::size_t world, const QRectF& row) const;
    double frameAt(double x) const;

    std::vector<std::size_t> worlds_; // Those with bodies.
    std::optional<double> rangeAnchor_;
    double lastX_ = 0;
    bool isScrubbing_ = false;
};

} // namespace orrery
