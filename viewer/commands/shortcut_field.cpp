#include "viewer/commands/shortcut_field.h"

#include "viewer/commands/keymap.h"

#include <QKeyEvent>

namespace orrery {

ShortcutField::ShortcutField() {
    setReadOnly(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setCursor(Qt::PointingHandCursor);
    setToolTip("Click, then press the new shortcut. Esc keeps the old one");
}

void ShortcutField::setShortcut(const QKeySequence& key) {
    key_ = key;
    display();
}

bool ShortcutField::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        display();
    return QLineEdit::event(event);
}

void ShortcutField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        emit cancelled();
    else if (const QKeySequence key = shortcutOf(*event); !key.isEmpty() && !event->isAutoRepeat())
        emit pressed(key);
}

void ShortcutField::display() {
    setPlaceholderText(hasFocus() ? "Press keys…" : "None");
    setText(hasFocus() ? QString() : key_.toString(QKeySequence::NativeText));
}

} // namespace orrery
