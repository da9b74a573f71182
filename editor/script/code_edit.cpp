#include "editor/script/code_edit.h"

#include "editor/script/lua_highlighter.h"
#include "viewer/commands/keymap.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QFontDatabase>
#include <QMimeData>
#include <QRegularExpression>
#include <QScrollBar>
#include <QStringListModel>
#include <QStyledItemDelegate>

#include <algorithm>
#include <array>
#include <utility>

namespace orrery {
namespace {

constexpr int indentWidth = 4;

bool isWordLetter(QChar letter) {
    return letter.isLetterOrNumber() || letter == '_';
}

QString lastWord(const QString& line) {
    return line.right(std::find_if_not(line.rbegin(), line.rend(), isWordLetter) - line.rbegin());
}

QString marginOf(const QString& line) {
    return line.left(std::ranges::find_if_not(line, [](QChar letter) { return letter.isSpace(); }) - line.begin());
}

int indentOf(const QString& line) {
    const QString margin = marginOf(line);
    return static_cast<int>(margin.size() + margin.count('\t') * (indentWidth - 1));
}

bool opensBlock(const QString& line) {
    static const QRegularExpression opener(R"((\b(then|do|else|repeat)|[{(]|\bfunction\b[\w\s.:]*\([^()]*\))\s*$)");
    return line.section("--", 0, 0).contains(opener);
}

bool closesBlock(const QString& line) {
    static const QRegularExpression closer(R"(^\s*((end|else|elseif|until)\b|[})]))");
    return line.contains(closer);
}

void setIndent(const QTextBlock& line, int columns) {
    QTextCursor margin(line);
    margin.setPosition(line.position() + static_cast<int>(marginOf(line.text()).size()), QTextCursor::KeepAnchor);
    margin.insertText(QString(std::max(columns, 0), ' '));
}

/// By the last line above that is not blank.
void reindent(const QTextBlock& line) {
    QTextBlock above = line.previous();
    while (above.isValid() && above.text().trimmed().isEmpty())
        above = above.previous();
    const int levels = (opensBlock(above.text()) ? 1 : 0) - (closesBlock(line.text()) ? 1 : 0);
    setIndent(line, indentOf(above.text()) + levels * indentWidth);
}

} // namespace

QFont codeFont() {
    const QString family = "DejaVu Sans Mono";
    QFont font = QFontDatabase::hasFamily(family) ? QFont(family) : QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPixelSize(12);
    return font;
}

CodeEdit::CodeEdit(Completions completions)
    : completions_(std::move(completions)), highlighter_(new LuaHighlighter(document())),
      names_(new QStringListModel(this)), completer_(new QCompleter(names_, this)) {
    setFont(codeFont());
    setFrameShape(QFrame::NoFrame);
    setTabStopDistance(indentWidth * QFontMetricsF(codeFont()).horizontalAdvance(' '));
    setAcceptDrops(false); // A dropped file is for the window.
    completer_->setWidget(this);
    completer_->setMaxVisibleItems(10);
    completer_->popup()->setObjectName("completions");
    completer_->popup()->setFont(codeFont());
    completer_->popup()->setItemDelegate(new QStyledItemDelegate(this)); // Its own ignores the style sheet.
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this, &CodeEdit::replaceWord);
}

bool CodeEdit::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride)
        return QPlainTextEdit::event(event);
    event->setAccepted(!belongsToWindow(static_cast<const QKeyEvent&>(*event)));
    return true;
}

void CodeEdit::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        highlighter_->rehighlight();
}

/// Qt 6.4 crashes on an empty clipboard.
void CodeEdit::insertFromMimeData(const QMimeData* source) {
    if (source && !source->formats().isEmpty())
        QPlainTextEdit::insertFromMimeData(source);
}

void CodeEdit::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool hasControl = event->modifiers().testFlag(Qt::ControlModifier);
    if (isCompleting() && (isEnter(*event) || key == Qt::Key_Tab || key == Qt::Key_Escape))
        event->ignore(); // The list takes it.
    else if (isReadOnly())
        QPlainTextEdit::keyPressEvent(event);
    else if (isEnter(*event) && hasControl)
        emit submitted();
    else if (isEnter(*event))
        breakLine();
    else if (key == Qt::Key_Space && hasControl)
        complete();
    else if (key == Qt::Key_Tab)
        pressTab();
    else if (key == Qt::Key_Backtab)
        shiftLines(-1);
    else
        type(event);
}

bool CodeEdit::belongsToWindow(const QKeyEvent& key) const {
    constexpr std::array filesAndSearches{"file.new_scene", "file.new_window", "file.open",
                                          "file.save",      "file.save_as",    "file.close_window",
                                          "file.quit",      "edit.find",       "window.command_palette"};
    if (key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier) &&
        std::ranges::any_of(filesAndSearches, [&](const char* id) { return keymap().matches(id, key); }))
        return true;
    if (key.modifiers().testFlag(Qt::ControlModifier))
        return false;
    if (key.modifiers() == Qt::AltModifier)
        return key.key() >= Qt::Key_A && key.key() <= Qt::Key_Z;
    return key.key() >= Qt::Key_F1 && key.key() <= Qt::Key_F12;
}

QWidget& CodeEdit::completionList() const {
    return *completer_->popup();
}

QString CodeEdit::lineBeforeCursor() const {
    return textCursor().block().text().left(textCursor().positionInBlock());
}

void CodeEdit::suggest() {
    const QString word = lastWord(lineBeforeCursor());
    const QStringList names = completions_(lineBeforeCursor());
    QAbstractItemView& list = *completer_->popup();
    if (names.isEmpty() || names == QStringList{word})
        return list.hide();
    names_->setStringList(names);
    constexpr int padding = 16;
    QRect place = cursorRect().translated(viewport()->pos() - QPoint(fontMetrics().horizontalAdvance(word) + 4, 0));
    place.setWidth(list.sizeHintForColumn(0) + list.verticalScrollBar()->sizeHint().width() + padding);
    completer_->complete(place);
    list.setCurrentIndex(list.model()->index(0, 0));
}

/// Types as much as all the names share, and lists them if there are several.
void CodeEdit::complete() {
    const QStringList names = completions_(lineBeforeCursor());
    if (names.isEmpty())
        return;
    QString shared = names.front();
    for (const QString& name : names)
        shared.truncate(std::ranges::mismatch(std::as_const(shared), name).in2 - name.begin());
    replaceWord(shared);
    suggest();
}

void CodeEdit::replaceWord(const QString& name) {
    QTextCursor cursor = textCursor();
    cursor.clearSelection();
    cursor.setPosition(cursor.position() - static_cast<int>(lastWord(lineBeforeCursor()).size()),
                       QTextCursor::KeepAnchor);
    cursor.insertText(name);
    setTextCursor(cursor);
}

void CodeEdit::pressTab() {
    const QString line = lineBeforeCursor();
    if (textCursor().hasSelection() || line.trimmed().isEmpty())
        shiftLines(1);
    else if (isWordLetter(line.back()) || line.back() == '.' || line.back() == ':')
        complete();
    else
        insertPlainText(QString(indentWidth - line.size() % indentWidth, ' '));
}

void CodeEdit::type(QKeyEvent* event) {
    const bool wasClosing = closesBlock(textCursor().block().text());
    const bool isLetter = !event->text().isEmpty() && event->text().front().isPrint();
    const int position = textCursor().position();
    QPlainTextEdit::keyPressEvent(event);
    if (QTextCursor cursor = textCursor(); isLetter && wasClosing != closesBlock(cursor.block().text())) {
        cursor.joinPreviousEditBlock();
        reindent(cursor.block());
        cursor.endEditBlock();
    }
    if (!isCompleting() || textCursor().position() == position)
        return;
    if (lastWord(lineBeforeCursor()).isEmpty())
        completer_->popup()->hide();
    else
        suggest();
}

void CodeEdit::breakLine() {
    QTextCursor cursor = textCursor();
    cursor.beginEditBlock();
    cursor.insertBlock();
    reindent(cursor.block());
    cursor.endEditBlock();
    setTextCursor(cursor);
}

void CodeEdit::shiftLines(int levels) {
    QTextCursor cursor = textCursor();
    const int last = document()->findBlock(cursor.selectionEnd() - (cursor.hasSelection() ? 1 : 0)).blockNumber();
    cursor.beginEditBlock();
    for (QTextBlock line = document()->findBlock(cursor.selectionStart()); line.isValid() && line.blockNumber() <= last;
         line = line.next())
        setIndent(line, indentOf(line.text()) + levels * indentWidth);
    cursor.endEditBlock();
}

} // namespace orrery
