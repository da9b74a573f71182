#pragma once

#include "viewer/overlays/comparisons.h"
#include "viewer/timeline/time_row.h"

class QComboBox;

namespace orrery {

/// Marks on the timeline the step at which each compared world first differs. A click goes there.
class DifferenceStrip : public TimeRow {
    Q_OBJECT
public:
    DifferenceStrip(Workspace& workspace, TimeAxis& axis, Comparisons& comparisons);

    /// What it says in the lane.
    QString summary() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    struct Mark {
        const Comparison* comparison;
        Comparison::Difference difference;
    };

    /// Earliest first.
    std::vector<Mark> marks() const;
    /// The one under `x`, or else the earliest.
    std::optional<Mark> markAt(double x) const;
    void followComparisons();
    void chooseWorld(bool isFirst);

    Comparisons& comparisons_;
    QComboBox* first_;
    QComboBox* second_;
};

} // namespace orrery
