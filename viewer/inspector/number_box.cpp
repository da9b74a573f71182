#include "viewer/inspector/number_box.h"

#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace orrery {
namespace {

constexpr double dragThreshold = 3;

} // namespace

NumberBox::NumberBox(QWidget* parent) : QLineEdit(parent) {
    setFocusPolicy(Qt::TabFocus); // A press may be the start of a drag, so only a whole click gives focus.
    setCursor(Qt::SizeHorCursor);
    setPlaceholderText("mixed");
    setAcceptDrops(false);
    setContextMenuPolicy(Qt::NoContextMenu);
}

void NumberBox::showText(const QString& text) {
    shown_ = text;
    if (isModified() || text == this->text())
        return;
    setText(text);
    if (hasFocus())
        selectAll();
    else
        setCursorPosition(0);
}

bool NumberBox::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && state_ == State::Dragging) {
        event->accept();
        return true;
    }
    return QLineEdit::event(event);
}

void NumberBox::mousePressEvent(QMouseEvent* event) {
    if (hasFocus() || event->button() != Qt::LeftButton)
        return QLineEdit::mousePressEvent(event);
    state_ = State::Pressed;
    lastX_ = event->position().x();
    travel_ = 0;
}

void NumberBox::mouseMoveEvent(QMouseEvent* event) {
    const double moved = event->position().x() - lastX_;
    if (state_ == State::Idle) {
        if (hasFocus())
            QLineEdit::mouseMoveEvent(event);
        return;
    }
    if (state_ == State::Pressed && std::abs(moved) >= dragThreshold) {
        state_ = State::Dragging;
        grabKeyboard();
    }
    if (state_ == State::Dragging) {
        travel_ += event->modifiers().testFlag(Qt::ShiftModifier) ? moved / 10 : moved;
        lastX_ = event->position().x();
        emit dragged(travel_);
    }
}

void NumberBox::mouseReleaseEvent(QMouseEvent* event) {
    if (state_ == State::Idle)
        QLineEdit::mouseReleaseEvent(event);
    else if (state_ == State::Pressed)
        setFocus(Qt::TabFocusReason); // As after Tab, the text is selected.
    else if (state_ == State::Dragging)
        endDrag(false);
    state_ = State::Idle;
}

void NumberBox::keyPressEvent(QKeyEvent* event) {
    const bool isEscape = event->key() == Qt::Key_Escape;
    if (state_ == State::Dragging) {
        if (isEscape)
            endDrag(true);
    } else if (isEscape || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        setModified(isModified() && !isEscape);
        finishTyping();
        clearFocus();
        event->ignore(); // A dialog acts on these keys too.
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void NumberBox::focusInEvent(QFocusEvent* event) {
    setCursor(Qt::IBeamCursor);
    QLineEdit::focusInEvent(event);
}

void NumberBox::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    setCursor(Qt::SizeHorCursor);
    finishTyping();
    setCursorPosition(0);
}

void NumberBox::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    if (axis_ >= 0)
        QPainter(this).fillRect(1, 4, 2, height() - 8, faded(theme().axes[static_cast<std::size_t>(axis_)], 0.85));
}

void NumberBox::finishTyping() {
    const QString entered = text();
    const bool wasTyped = isModified();
    setText(shown_);
    if (wasTyped)
        emit typed(entered);
}

void NumberBox::endDrag(bool cancelled) {
    state_ = State::Cancelled;
    releaseKeyboard();
    emit dragEnded(cancelled);
}

} // namespace orrery
