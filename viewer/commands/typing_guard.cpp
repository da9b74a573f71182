#include "viewer/commands/typing_guard.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace orrery {
namespace {

bool takesTyping(const QObject* widget) {
    const auto* line = qobject_cast<const QLineEdit*>(widget);
    const auto* box = qobject_cast<const QPlainTextEdit*>(widget);
    return (line && !line->isReadOnly()) || (box && !box->isReadOnly());
}

/// Qt's fields keep most of these themselves, but not Up, Down, what AltGr types, or the keys that erase a word.
bool isTyping(const QKeyEvent& key) {
    if (key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return key.matches(QKeySequence::DeleteStartOfWord) || key.matches(QKeySequence::DeleteEndOfWord);
    return key.key() < Qt::Key_F1 || key.key() > Qt::Key_F35;
}

} // namespace

TypingGuard::TypingGuard() {
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* before, QWidget* now) {
        if (before)
            before->removeEventFilter(this);
        if (now)
            now->installEventFilter(this);
    });
}

bool TypingGuard::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !takesTyping(watched) ||
        !isTyping(*static_cast<QKeyEvent*>(event)))
        return false;
    event->accept();
    return true;
}

} // namespace orrery
