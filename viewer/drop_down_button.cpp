#include "viewer/drop_down_button.h"

#include "viewer/icons.h"
#include "viewer/theme.h"

#include <QStyleOptionButton>
#include <QStylePainter>

namespace orrery {

DropDownButton::DropDownButton() {
    setFocusPolicy(Qt::TabFocus);
    setAutoDefault(false);
}

QSize DropDownButton::sizeHint() const {
    return {120, fontMetrics().height() + 7};
}

QSize DropDownButton::minimumSizeHint() const {
    return {60, sizeHint().height()};
}

void DropDownButton::paintEvent(QPaintEvent* /*event*/) {
    QStyleOptionButton option;
    initStyleOption(&option);
    option.features.setFlag(QStyleOptionButton::HasMenu, false);
    QStylePainter painter(this);
    painter.drawControl(QStyle::CE_PushButtonBevel, option);
    const QRect label = rect().adjusted(7, 0, -19, 0);
    painter.setPen(isEnabled() ? theme().text : theme().dimText);
    painter.drawText(label, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextHideMnemonic,
                     fontMetrics().elidedText(text(), Qt::ElideRight, label.width(), Qt::TextShowMnemonic));
    orrery::icon("drop_down", theme().dimText).paint(&painter, width() - 16, (height() - 12) / 2, 12, 12);
}

} // namespace orrery
