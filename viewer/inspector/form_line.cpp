#include "viewer/inspector/form_line.h"

#include "viewer/inspector/attribute_row.h"
#include "viewer/widgets.h"

#include <QBoxLayout>

namespace orrery {

QWidget* formLine(const QString& label, std::initializer_list<QWidget*> controls) {
    auto* box = new QWidget;
    auto* row = new QHBoxLayout(box);
    row->setContentsMargins(17, 0, 17, 0);
    row->setSpacing(0);
    QLabel* title = plainLabel(label);
    title->setFixedWidth(AttributeRow::labelWidth - 15);
    title->setMinimumHeight(20);
    row->addWidget(title);
    for (QWidget* control : controls)
        row->addWidget(control, control == *controls.begin() ? 1 : 0);
    return box;
}

SteadyComboBox::SteadyComboBox() {
    setFocusPolicy(Qt::TabFocus);
    setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    setMaxVisibleItems(16);
}

} // namespace orrery
