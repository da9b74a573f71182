#pragma once

#include "viewer/analysis/plot_data.h"

#include <QWidget>

namespace orrery {

/// A row for each line of a plot, with its value at the playhead. A click hides or shows the line.
class PlotLegend : public QWidget {
    Q_OBJECT
public:
    static constexpr int rowHeight = 18;

    explicit PlotLegend(PlotData& data);

    /// With its unit, or a dash where the line has no value.
    QString readoutOf(std::size_t line) const;
    /// From the top left corner.
    void paintRows(QPainter& painter, int width) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    std::optional<std::size_t> lineAt(const QPoint& point) const;

    PlotData& data_;
};

} // namespace orrery
