#pragma once

#include "engine/core/range.h"

#include <QWidget>

#include <optional>

namespace orrery {

/// A slider over real numbers, with a mark for where the joint really is. It only asks for changes.
class JointSlider : public QWidget {
    Q_OBJECT
public:
    JointSlider();

    /// Its range stays as it is during a drag. `step` is what an arrow key adds, and a drag rounds to a tenth of it.
    void showValue(double value, const Range& range, double step, std::optional<double> actual);
    const Range& range() const { return range_; }
    int pixelOf(double value) const;
    QSize sizeHint() const override { return {80, 18}; }

signals:
    void dragged(double value);
    void dragEnded(bool cancelled);
    void stepped(double value);

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Drag {
        double x = 0;
        double value = 0; // Neither rounded nor kept within the range.
    };

    double valuePerPixel() const;
    std::optional<double> valueForKey(int key) const;
    void askForDrag();
    void endDrag(bool cancelled);

    double value_ = 0;
    Range range_{-1, 1};
    double step_ = 1;
    std::optional<double> actual_;
    std::optional<Drag> drag_;
};

} // namespace orrery
