#include "editor/script/find_bar.h"

#include "editor/script/source_edit.h"
#include "engine/core/text.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>

#include <algorithm>
#include <array>
#include <ranges>

namespace orrery {
namespace {

/// On each side of the cursor. Qt is slow with many more.
constexpr std::ptrdiff_t mostTinted = 200;

QLineEdit* textBox(const QString& name, const QString& placeholder) {
    auto* box = new QLineEdit;
    box->setObjectName(name);
    box->setAccessibleName(placeholder);
    box->setPlaceholderText(placeholder);
    return box;
}

QWidget* rowOf(std::initializer_list<QWidget*> widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    return row;
}

} // namespace

FindBar::FindBar(SourceEdit& editor)
    : editor_(editor), term_(textBox("find", "Find")), replacement_(textBox("replacement", "Replace with")),
      count_(plainLabel()), matchCase_(new QToolButton) {
    setObjectName("section");
    hide();
    count_->setObjectName("matches");
    count_->setMinimumWidth(fontMetrics().horizontalAdvance("000 matches") + 4);
    matchCase_->setText("Aa");
    matchCase_->setToolTip("Match case  (Alt+C)");
    matchCase_->setCheckable(true);
    matchCase_->setFocusPolicy(Qt::NoFocus);
    const auto wire = [this](QToolButton* button, const QString& name, const std::function<void()>& act) {
        button->setObjectName(name);
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QToolButton::clicked, this, act);
        return button;
    };
    const auto searchAgain = [this] {
        search();
        selectFrom(editor_.textCursor().selectionStart(), true);
    };
    wire(matchCase_, "matchCase", searchAgain);
    QWidget* previous = wire(iconButton("up", "Previous match  (Shift+F3)"), "previous", [this] { step(false); });
    QWidget* next = wire(iconButton("down", "Next match  (F3)"), "next", [this] { step(true); });
    QWidget* close = wire(iconButton("close", "Close  (Esc)"), "close", [this] { dismiss(); });
    replaceButtons_ =
        rowOf({wire(linkButton("Replace", "This match, and go to the next  (Enter)"), "replace", [this] { replace(); }),
               wire(linkButton("Replace All", "Ctrl+Z takes them all back  (Alt+Enter)"), "replaceAll",
                    [this] { replaceAll(); })});
    needingMatches_ = {previous, next, replaceButtons_};

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 5, 6, 5);
    grid->setVerticalSpacing(4);
    grid->addWidget(term_, 0, 0);
    grid->addWidget(rowOf({count_, matchCase_, previous, next, close}), 0, 1);
    grid->addWidget(replacement_, 1, 0);
    grid->addWidget(replaceButtons_, 1, 1, Qt::AlignLeft);
    grid->setColumnStretch(0, 1);

    for (QWidget* typedIn : std::array<QWidget*, 4>{&editor, &editor.completionList(), term_, replacement_})
        typedIn->installEventFilter(this);
    connect(term_, &QLineEdit::textEdited, this, searchAgain);
    connect(&editor, &SourceEdit::edited, this, &FindBar::search);
    connect(&editor, &SourceEdit::loaded, this, &FindBar::search);
    connect(&editor, &QPlainTextEdit::selectionChanged, this, &FindBar::showCount);
}

void FindBar::open() {
    const QString selected = editor_.textCursor().selectedText();
    const bool isNewTerm = isHidden() || selectedMatch() == matches_.end();
    if (isNewTerm && !selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator))
        term_->setText(selected);
    show();
    term_->setFocus();
    term_->selectAll();
    search();
}

bool FindBar::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::ReadOnlyChange) {
        replacement_->setHidden(editor_.isReadOnly());
        replaceButtons_->setHidden(editor_.isReadOnly());
    }
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const auto command = commandFor(watched, static_cast<const QKeyEvent&>(*event));
    if (!command)
        return false;
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        editor_.completionList().hide();
        command();
    }
    return true;
}

std::function<void()> FindBar::commandFor(const QObject* watched, const QKeyEvent& key) {
    const Qt::KeyboardModifiers modifiers = key.modifiers() & ~Qt::KeypadModifier;
    const bool isEnter = CodeEdit::isEnter(key) && (watched == term_ || watched == replacement_);
    if (modifiers == Qt::ControlModifier && (key.key() == Qt::Key_F || key.key() == Qt::Key_H))
        return [this, replaces = key.key() == Qt::Key_H] {
            open();
            if (replaces && replacement_->isVisible() && !term_->text().isEmpty())
                replacement_->setFocus(Qt::TabFocusReason); // As after Tab, the text is selected.
        };
    if (isEnter && modifiers == Qt::ControlModifier)
        return [this] { emit editor_.submitted(); };
    if (isEnter && watched == replacement_ && modifiers != Qt::ShiftModifier)
        return [this, modifiers] { modifiers == Qt::AltModifier ? replaceAll() : replace(); };
    if (isEnter || key.key() == Qt::Key_F3)
        return [this, modifiers] { step(modifiers != Qt::ShiftModifier); };
    if (isVisible() && modifiers == Qt::AltModifier && key.key() == Qt::Key_C)
        return [this] { matchCase_->click(); };
    if (isVisible() && key.key() == Qt::Key_Escape && !editor_.isCompleting())
        return [this] { dismiss(); };
    return {};
}

void FindBar::dismiss() {
    editor_.setFocus();
    hide();
    search();
}

void FindBar::search() {
    matches_.clear();
    const Qt::CaseSensitivity sensitivity = matchCase_->isChecked() ? Qt::CaseSensitive : Qt::CaseInsensitive;
    const QString term = isHidden() ? QString() : term_->text();
    for (qsizetype at = 0; !term.isEmpty() && (at = editor_.source().indexOf(term, at, sensitivity)) >= 0;
         at += term.size())
        matches_.push_back(static_cast<int>(at));
    showCount();
}

void FindBar::selectFrom(int position, bool forwards) {
    if (matches_.empty())
        return;
    const auto later = std::ranges::lower_bound(matches_, position) - matches_.begin();
    const auto index = (later + std::ssize(matches_) - (forwards ? 0 : 1)) % std::ssize(matches_);
    QTextCursor match(editor_.document());
    match.setPosition(matches_[static_cast<std::size_t>(index)]);
    match.setPosition(match.position() + length(), QTextCursor::KeepAnchor);
    editor_.setTextCursor(match);
}

void FindBar::step(bool forwards) {
    if (term_->text().isEmpty())
        return open();
    if (isHidden()) {
        show();
        search();
    }
    const QTextCursor cursor = editor_.textCursor();
    selectFrom(forwards ? cursor.selectionEnd() : cursor.selectionStart(), forwards);
}

/// If no match is selected, it only shows the one that it would replace.
void FindBar::replace() {
    if (selectedMatch() != matches_.end())
        editor_.textCursor().insertText(replacement_->text());
    selectFrom(editor_.textCursor().selectionStart(), true);
}

void FindBar::replaceAll() {
    const std::vector<int> starts = matches_;
    editor_.markMatches({}, 0); // Every cursor would follow every replacement.
    QTextCursor cursor = editor_.textCursor();
    cursor.beginEditBlock();
    for (const int start : starts | std::views::reverse) {
        cursor.setPosition(start);
        cursor.setPosition(start + length(), QTextCursor::KeepAnchor);
        cursor.insertText(replacement_->text());
    }
    cursor.endEditBlock();
    search();
    if (starts.empty())
        return;
    editor_.setFocus(); // For Ctrl+Z.
    count_->setText(QString("%1 replaced").arg(starts.size()));
    setTone(*count_, "dim");
    setTone(*term_, "");
}

std::vector<int>::const_iterator FindBar::selectedMatch() const {
    const QTextCursor cursor = editor_.textCursor();
    const bool fits = cursor.selectionEnd() - cursor.selectionStart() == length();
    return fits ? std::ranges::find(matches_, cursor.selectionStart()) : matches_.end();
}

void FindBar::showCount() {
    // The editor reports a new selection before it reports the new text.
    std::erase_if(matches_, [this](int start) { return start + length() >= editor_.document()->characterCount(); });
    const auto selected = selectedMatch();
    const bool isInVain = matches_.empty() && length() > 0;
    if (selected != matches_.end())
        count_->setText(QString("%1 of %2").arg(selected - matches_.begin() + 1).arg(matches_.size()));
    else if (!matches_.empty())
        count_->setText(toQt(formatCount(matches_.size(), "match", "matches")));
    else
        count_->setText(isInVain ? "No matches" : "");
    setTone(*count_, isInVain ? "error" : "dim");
    setTone(*term_, isInVain ? "error" : "");
    for (QWidget* control : needingMatches_)
        control->setEnabled(!matches_.empty());

    const auto near = std::ranges::lower_bound(matches_, editor_.textCursor().position());
    editor_.markMatches(
        {near - std::min(mostTinted, near - matches_.begin()), near + std::min(mostTinted, matches_.end() - near)},
        length());
}

int FindBar::length() const {
    return static_cast<int>(term_->text().size());
}

} // namespace orrery
