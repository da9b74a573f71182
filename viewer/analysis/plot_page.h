#pragma once

#include "viewer/analysis/plot_data.h"
#include "viewer/timeline/time_row.h"
#include "viewer/timeline/value_axis.h"

class QMenu;

namespace orrery {

class PlotLegend;

/// Plots against the timeline's axis, fitted to what is in view. A click or a drag moves the playhead.
class PlotPage : public TimeRow {
    Q_OBJECT
public:
    /// `exports` opens from a button.
    PlotPage(Workspace& workspace, TimeAxis& axis, PlotData& data, QMenu& exports);

    /// What it says in place of a plot. Empty while it has lines.
    QString emptyText() const;
    /// What is in view, taller, with a title, the legend and the times.
    QImage image() const;
    QSize sizeHint() const override { return {TimeAxis::gutter, 150}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    using Outline = std::vector<Series::Stretch>;

    void redraw();
    void drawPlot();
    /// In an area as wide as the page. It gives the axis that it has fitted to them.
    ValueAxis paintLines(QPainter& painter, int height) const;
    ValueAxis axisFor(std::span<const Outline> outlines, int height) const;
    void paintOutline(QPainter& painter, const Outline& outline, const WorldDef& clock, const ValueAxis& values) const;
    void paintValueLabels(QPainter& painter, const ValueAxis& values, int height) const;

    PlotData& data_;
    PlotLegend* legend_;
    ValueAxis values_;
    QPixmap plot_; // The grid and the lines. Null when it is out of date.
    double lastX_ = 0;
    bool isScrubbing_ = false;
};

} // namespace orrery
