#pragma once

#include "viewer/widgets.h"

#include <QAction>

namespace orrery {

/// It has the action's name, and takes no focus.
inline QToolButton* actionButton(QAction& action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly) {
    auto* button = new QToolButton;
    button->setDefaultAction(&action);
    button->setObjectName(action.objectName());
    button->setFocusPolicy(Qt::NoFocus);
    button->setToolButtonStyle(style);
    return button;
}

/// It reads as a link, and is there only while the action is enabled.
inline QToolButton* actionLink(QAction& action) {
    QToolButton* button = actionButton(action, Qt::ToolButtonTextOnly);
    button->setProperty("tone", "link");
    if (!action.isEnabled())
        button->hide();
    QObject::connect(&action, &QAction::enabledChanged, button, &QWidget::setVisible);
    return button;
}

} // namespace orrery
