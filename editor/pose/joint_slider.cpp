#include "editor/pose/joint_slider.h"

#include "viewer/theme.h"

#include <QKeyEvent>
#include <QPainter>

namespace orrery {
namespace {

constexpr int knobRadius = 6;
constexpr int trackInset = knobRadius + 1;

} // namespace

JointSlider::JointSlider() {
    setFocusPolicy(Qt::TabFocus); // A click leaves the arrow keys to the timeline.
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void JointSlider::showValue(double value, const Range& range, double step, std::optional<double> actual) {
    value_ = value;
    range_ = drag_ ? range_ : range;
    step_ = step;
    actual_ = actual;
    update();
}

int JointSlider::pixelOf(double value) const {
    const double from = std::clamp(value, range_.min, range_.max) - range_.min;
    return trackInset + (from > 0 ? qRound(from / valuePerPixel()) : 0);
}

bool JointSlider::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && (drag_ || valueForKey(static_cast<QKeyEvent*>(event)->key()))) {
        event->accept();
        return true;
    }
    if (drag_ && (event->type() == QEvent::Hide || event->type() == QEvent::EnabledChange))
        endDrag(true);
    return QWidget::event(event);
}

void JointSlider::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    const double x = event->position().x();
    const bool isOnKnob = std::abs(x - pixelOf(value_)) <= knobRadius;
    drag_ = {x, isOnKnob ? value_ : range_.min + (x - trackInset) * valuePerPixel()};
    grabKeyboard();
    if (!isOnKnob)
        askForDrag();
}

void JointSlider::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_)
        return;
    const double moved = event->position().x() - std::exchange(drag_->x, event->position().x());
    drag_->value += moved * valuePerPixel() * (event->modifiers().testFlag(Qt::ShiftModifier) ? 0.1 : 1);
    if (moved != 0)
        askForDrag();
}

void JointSlider::mouseReleaseEvent(QMouseEvent* event) {
    if (drag_ && event->button() == Qt::LeftButton)
        endDrag(false);
}

void JointSlider::keyPressEvent(QKeyEvent* event) {
    if (drag_ && event->key() == Qt::Key_Escape)
        endDrag(true);
    else if (const auto value = valueForKey(event->key()); value && !drag_)
        emit stepped(*value);
    else
        event->ignore();
}

void JointSlider::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double middle = height() / 2.0;
    const QColor color = isEnabled() ? theme().accent : theme().dimText;
    const auto drawTrack = [&](double from, double to, const QColor& tint) {
        painter.setPen(QPen(tint, 3, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(from, middle), QPointF(to, middle));
    };
    drawTrack(trackInset, width() - trackInset, mixed(theme().window, theme().dimText, 0.35F));
    drawTrack(pixelOf(0), pixelOf(value_), color);
    if (actual_) {
        painter.setPen(QPen(theme().simulated, 2, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(pixelOf(*actual_), middle - 4), QPointF(pixelOf(*actual_), middle + 4));
    }
    painter.setPen(hasFocus() ? QPen(theme().text, 1.5) : QPen(Qt::NoPen));
    painter.setBrush(color);
    const double radius = isEnabled() ? knobRadius : knobRadius - 2;
    painter.drawEllipse(QPointF(pixelOf(value_), middle), radius, radius);
}

double JointSlider::valuePerPixel() const {
    return (range_.max - range_.min) / std::max(width() - 2 * trackInset, 1);
}

std::optional<double> JointSlider::valueForKey(int key) const {
    switch (key) {
    case Qt::Key_Left: return value_ - step_;
    case Qt::Key_Right: return value_ + step_;
    case Qt::Key_PageDown: return value_ - 10 * step_;
    case Qt::Key_PageUp: return value_ + 10 * step_;
    case Qt::Key_Home: return range_.min;
    case Qt::Key_End: return range_.max;
    default: return std::nullopt;
    }
}

void JointSlider::askForDrag() {
    const double notches = std::round(10 / step_);
    emit dragged(std::clamp(std::round(drag_->value * notches) / notches, range_.min, range_.max));
}

void JointSlider::endDrag(bool cancelled) {
    drag_.reset();
    releaseKeyboard();
    emit dragEnded(cancelled);
}

} // namespace orrery
