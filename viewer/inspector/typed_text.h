#pragma once

#include <QLineEdit>

#include <functional>
#include <utility>

namespace orrery {

/// Hands over what the user has typed, on Enter or when the focus leaves. Enter also gives up the focus.
inline void onTyped(QLineEdit& box, const QObject& receiver, std::function<void(const QString&)> take) {
    QObject::connect(&box, &QLineEdit::returnPressed, &box, &QWidget::clearFocus);
    QObject::connect(&box, &QLineEdit::editingFinished, &receiver, [&box, take = std::move(take)] {
        if (!box.isModified())
            return;
        box.setModified(false);
        take(box.text());
    });
}

/// Leaves alone what the user is typing.
inline void showUnlessTyping(QLineEdit& box, const QString& text) {
    if (box.isModified() || text == box.text())
        return;
    box.setText(text);
    box.setCursorPosition(0);
}

} // namespace orrery
