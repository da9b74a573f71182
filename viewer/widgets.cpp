#include "viewer/widgets.h"

#include "viewer/icons.h"
#include "viewer/qt_text.h"

#include <QPainter>
#include <QStyle>

namespace orrery {

void setTone(QWidget& widget, const char* tone) {
    if (widget.property("tone").toString() == tone)
        return;
    widget.setProperty("tone", tone);
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
    widget.update();
}

QLabel* plainLabel(const QString& text, const char* tone) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("tone", tone);
    return label;
}

QToolButton* iconButton(std::string_view iconName, const QString& tip) {
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

QToolButton* linkButton(const QString& text, const QString& tip) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(tip);
    button->setProperty("tone", "link");
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

ElidedLabel::ElidedLabel(const char* tone) {
    setTextFormat(Qt::PlainText);
    setProperty("tone", tone);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void ElidedLabel::setFullText(const QString& text) {
    if (text == this->text())
        return;
    setText(text);
    setToolTip(plainTip(text));
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).drawText(rect(), Qt::AlignVCenter | Qt::TextSingleLine,
                            fontMetrics().elidedText(text(), Qt::ElideLeft, width()));
}

} // namespace orrery
