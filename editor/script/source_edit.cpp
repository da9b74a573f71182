#include "editor/script/source_edit.h"

#include "editor/script/lua_highlighter.h"
#include "engine/script/behaviours.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>

#include <utility>

namespace orrery {
namespace {

constexpr int numberPadding = 6;

/// Orrery's functions, and what a script has besides those.
QStringList listNames() {
    QStringList names = LuaHighlighter::keywords();
    for (const lua::Entry& entry : behaviourEntries())
        names << toQt(entry.name);
    for (const auto& [table, members] : std::initializer_list<std::pair<QString, QString>>{
             {"", "assert error ipairs pairs pcall select setmetatable tonumber tostring type"},
             {"Script.", "Parameters Start Update OnCollisionEnter OnCollisionExit OnTriggerEnter OnTriggerExit "
                         "OnJointBreak"},
             {"self.", "object"},
             {"Time.", "time deltaTime step"},
             {"Vector3.", "zero one up down left right forward back"},
             {"Quaternion.", "identity"},
             {"math.", "abs acos asin atan ceil cos deg exp floor huge log max min pi rad random sin sqrt tan"},
             {"string.", "find format gmatch gsub lower match rep sub upper"},
             {"table.", "concat insert remove sort unpack"}})
        for (const QString& member : members.split(' '))
            names << table + member;
    return names;
}

QStringList completionsIn(const QString& source, const QString& line) {
    static const QStringList known = listNames();
    static const QRegularExpression lastName(R"((?<![\w.])((?:\w+\.)*)(\w*)$)");
    static const QRegularExpression dottedName(R"(\b[A-Za-z_]\w*(\.[A-Za-z_]\w*)*)");
    static const QRegularExpression separator("[.:]");
    const QRegularExpressionMatch typed = lastName.match(line);
    if (!typed.hasMatch())
        return {};
    const QString table = typed.captured(1);
    const QString word = typed.captured(2);

    QStringList found;
    if (table.isEmpty() && line.chopped(word.size()).endsWith(':')) {
        // The type of a value is not known, so any method might follow.
        for (const QString& name : known)
            if (name.contains(':' + word))
                found << name.section(':', 1);
    } else {
        QStringList names = known;
        for (const QRegularExpressionMatch& used : dottedName.globalMatch(source))
            if (used.capturedView() != table + word)
                names << used.captured();
        if (table == "self.") {
            const Json parameters = outlineOf(source.toStdString()).parameters;
            for (const auto& parameter : parameters.items())
                names << table + toQt(parameter.key());
        }
        for (const QString& name : std::as_const(names))
            if (name.startsWith(table + word))
                found << name.mid(table.size()).section(separator, 0, 0);
    }
    found.removeDuplicates();
    found.sort(Qt::CaseInsensitive);
    return found;
}

} // namespace

SourceEdit::SourceEdit()
    : CodeEdit([this](const QString& line) { return completionsIn(toPlainText(), line); }),
      numbers_(new QWidget(this)) {
    numbers_->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &SourceEdit::placeNumbers);
    connect(this, &QPlainTextEdit::updateRequest, numbers_, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        if (const QString text = readSource(); std::exchange(source_, text) != text) // New colours count as a change.
            emit edited();
    });
    placeNumbers();
}

void SourceEdit::markLine(int line) {
    markedLine_ = std::min(line, blockCount());
    showMarks();
}

void SourceEdit::markMatches(std::span<const int> starts, int length) {
    matches_.clear();
    for (const int start : starts) {
        QTextCursor& match = matches_.emplaceBack(document());
        match.setPosition(start);
        match.setPosition(start + length, QTextCursor::KeepAnchor);
    }
    showMarks();
}

void SourceEdit::goToLine(int line) {
    setTextCursor(cursorAt(line));
    centerCursor();
}

void SourceEdit::load(const QString& text) {
    markedLine_ = 0;
    markMatches({}, 0);
    // While a document is being emptied, Qt keeps a list of its cursors aside, and afterwards uses even those that a
    // listener has destroyed meanwhile.
    QSignalBlocker quiet(this);
    setPlainText(text);
    quiet.unblock();
    source_ = readSource();
    placeNumbers();
    emit loaded();
}

void SourceEdit::reload(const QString& text) {
    const int line = textCursor().blockNumber() + 1;
    const int scrolled = verticalScrollBar()->value();
    load(text);
    setTextCursor(cursorAt(line));
    verticalScrollBar()->setValue(scrolled);
}

void SourceEdit::changeEvent(QEvent* event) {
    CodeEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        showMarks();
}

void SourceEdit::keyPressEvent(QKeyEvent* event) {
    CodeEdit::keyPressEvent(event);
    static const QRegularExpression commentOrText(R"(--|["'])");
    const bool asksForMember = event->text() == "." || event->text() == ":";
    if (asksForMember && !isReadOnly() && !lineBeforeCursor().contains(commentOrText))
        suggest();
}

void SourceEdit::resizeEvent(QResizeEvent* event) {
    CodeEdit::resizeEvent(event);
    placeNumbers();
}

bool SourceEdit::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Paint && watched == numbers_)
        paintNumbers();
    return CodeEdit::eventFilter(watched, event);
}

QTextCursor SourceEdit::cursorAt(int line) const {
    return QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1));
}

QString SourceEdit::readSource() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void SourceEdit::showMarks() {
    QList<QTextEdit::ExtraSelection> marks;
    if (markedLine_ > 0) {
        QTextEdit::ExtraSelection mark{cursorAt(markedLine_), {}};
        mark.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        mark.cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        mark.format.setBackground(faded(theme().error, 0.18));
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        marks << mark;
    }
    QTextCharFormat tint;
    tint.setBackground(faded(theme().selected, 0.3));
    for (const QTextCursor& match : std::as_const(matches_))
        marks.append({match, tint});
    setExtraSelections(marks);
    numbers_->update();
}

void SourceEdit::placeNumbers() {
    const QString widest = QString::number(std::max(blockCount(), 10));
    const int width = fontMetrics().horizontalAdvance(widest) + 2 * numberPadding;
    if (viewportMargins().left() != width)
        setViewportMargins(width, 0, 0, 0);
    numbers_->setGeometry(0, 0, width, height());
}

void SourceEdit::paintNumbers() {
    QPainter painter(numbers_);
    painter.fillRect(numbers_->rect(), theme().panel);
    painter.setFont(font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const double top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > height())
            break;
        const int line = block.blockNumber() + 1;
        const QColor usual = block == textCursor().block() ? theme().text : faded(theme().dimText, 0.7);
        painter.setPen(line == markedLine_ ? theme().error : usual);
        painter.drawText(QRectF(0, top, numbers_->width() - numberPadding, fontMetrics().height()), Qt::AlignRight,
                         QString::number(line));
    }
}

} // namespace orrery
