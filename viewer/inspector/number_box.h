#pragma once

#include <QLineEdit>

namespace orrery {

/// A number that is dragged sideways, or clicked and typed over.
class NumberBox : public QLineEdit {
    Q_OBJECT
public:
    explicit NumberBox(QWidget* parent = nullptr);

    /// Leaves alone what the user is typing. An empty text stands for values that differ.
    void showText(const QString& text);
    /// A stripe in the colour of that axis.
    void setAxis(int axis) { axis_ = axis; }
    QSize sizeHint() const override { return {48, QLineEdit::sizeHint().height()}; }
    QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    void typed(const QString& text);
    /// Pixels since the drag began; Shift makes them count a tenth.
    void dragged(double pixels);
    void dragEnded(bool cancelled);

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    enum class State : std::uint8_t { Idle, Pressed, Dragging, Cancelled };

    void finishTyping();
    void endDrag(bool cancelled);

    State state_ = State::Idle;
    QString shown_;
    double lastX_ = 0;
    double travel_ = 0;
    int axis_ = -1;
};

} // namespace orrery
