#pragma once

#include "editor/sweep/chart_scale.h"
#include "editor/sweep/sweep_session.h"

#include <QWidget>

namespace orrery {

/// The shown result against one variable, or as a heat map over two. A click applies a trial.
class TrialChart : public QWidget {
    Q_OBJECT
public:
    struct Axes {
        std::size_t across = 0;
        std::optional<std::size_t> up; // A second variable. Otherwise it is the result.
    };

    explicit TrialChart(SweepSession& session);

    void setAxes(const Axes& axes);
    /// Nothing if it is not drawn.
    std::optional<QPointF> placeOf(std::size_t trial) const;
    QSize sizeHint() const override { return {300, 170}; }
    QSize minimumSizeHint() const override { return {160, 110}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Layout {
        QRectF area;
        ChartScale across;
        ChartScale up;
        QSizeF cell; // Empty unless it is the heat map of a grid.
    };

    Layout layOut() const;
    double coordinateOf(const SweepTrial& trial, std::size_t variable) const;
    std::optional<QPointF> placeOf(const SweepTrial& trial, const Layout& layout) const;
    std::optional<std::size_t> trialAt(const QPointF& point) const;
    void paintAxes(QPainter& painter, const Layout& layout) const;
    void paintColorBar(QPainter& painter, const Layout& layout) const;
    void paintLines(QPainter& painter, const Layout& layout) const;
    void paintTrial(QPainter& painter, const SweepTrial& trial, const Layout& layout) const;

    SweepSession& session_;
    Axes axes_;
};

} // namespace orrery
