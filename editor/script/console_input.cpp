#include "editor/script/console_input.h"

#include "engine/script/behaviours.h"
#include "viewer/commands/keymap.h"

#include <QAbstractTextDocumentLayout>
#include <QSettings>

#include <utility>

namespace orrery {
namespace {

constexpr auto historyKey = "console/history";
constexpr qsizetype longestHistory = 200;
constexpr int mostLinesShown = 5;

/// Oldest first.
QStringList history() {
    return QSettings().value(historyKey).toStringList();
}

void remember(const QString& source) {
    QStringList entries = history();
    entries.removeAll(source);
    entries << source;
    QSettings().setValue(historyKey, entries.last(std::min(entries.size(), longestHistory)));
}

/// Neither statements nor an expression, but more lines could make it one.
bool isUnfinished(const std::string& source) {
    const auto asStatements = outlineOf(source).syntaxError;
    const auto asExpression = asStatements ? outlineOf("return " + source).syntaxError : std::nullopt;
    return asStatements && asExpression &&
           (asStatements->message.ends_with("<eof>") || asExpression->message.ends_with("<eof>"));
}

} // namespace

ConsoleInput::ConsoleInput(Completions completions) : CodeEdit(std::move(completions)) {
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setPlaceholderText("Lua. Tab completes, Up recalls, Shift+Enter adds a line.");
    connect(this, &CodeEdit::submitted, this, &ConsoleInput::submit);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &ConsoleInput::fitLines);
    fitLines();
}

void ConsoleInput::keyPressEvent(QKeyEvent* event) {
    const auto canMove = [this](QTextCursor::MoveOperation way) { return textCursor().movePosition(way); };
    if (isCompleting() || (event->modifiers() & ~Qt::KeypadModifier) != Qt::NoModifier)
        return CodeEdit::keyPressEvent(event);
    if (isEnter(*event) && !isUnfinished(toPlainText().toStdString())) {
        submit();
    } else if (event->key() == Qt::Key_Up && !canMove(QTextCursor::Up)) {
        recall(1);
    } else if (event->key() == Qt::Key_Down && !canMove(QTextCursor::Down)) {
        recall(-1);
    } else if (event->key() == Qt::Key_Escape) {
        emit escaped();
    } else {
        CodeEdit::keyPressEvent(event);
    }
}

/// With no typing to take back, Undo and Redo are for the scene.
bool ConsoleInput::belongsToWindow(const QKeyEvent& key) const {
    const bool isUntouched = document()->isEmpty() && !document()->isUndoAvailable() && !document()->isRedoAvailable();
    const bool isHistory = keymap().matches("edit.undo", key) || keymap().matches("edit.redo", key);
    return (isUntouched && isHistory) || CodeEdit::belongsToWindow(key);
}

void ConsoleInput::submit() {
    const QString source = toPlainText().trimmed();
    clear();
    age_ = 0;
    if (source.isEmpty())
        return;
    remember(source);
    emit entered(source);
}

void ConsoleInput::recall(int offset) {
    const QStringList entries = history();
    const qsizetype age = std::clamp<qsizetype>(age_ + offset, 0, entries.size());
    if (age == age_)
        return;
    if (std::exchange(age_, age) == 0)
        unsent_ = toPlainText();
    setPlainText(age == 0 ? unsent_ : entries[entries.size() - age]);
    moveCursor(QTextCursor::End);
}

void ConsoleInput::fitLines() {
    const int lines = std::clamp(document()->lineCount(), 1, mostLinesShown);
    const double lineHeight = std::ceil(QFontMetricsF(font()).height());
    setFixedHeight(qCeil(lines * lineHeight + 2 * document()->documentMargin()) + 1);
}

} // namespace orrery
