#pragma once

#include "viewer/timeline/time_row.h"
#include "viewer/why/inquiry.h"

namespace orrery {

/// Marks each link of the chain on the timeline, up to the time in question. A click goes to the nearest.
class ChainStrip : public TimeRow {
    Q_OBJECT
public:
    ChainStrip(Inquiry& inquiry, TimeAxis& axis);

    /// Links that are too close together are moved apart, if there are few.
    std::vector<double> badgePositions() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    Inquiry& inquiry_;
};

} // namespace orrery
