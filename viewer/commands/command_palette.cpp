#include "viewer/commands/command_palette.h"

#include "viewer/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace orrery {
namespace {

QString nameOf(const QAction& action) {
    return action.text().remove('&');
}

/// Lower is better; nothing unless every word occurs.
std::optional<int> rank(const MenuEntry& entry, const QString& query) {
    const QString name = nameOf(*entry.action);
    for (const QString& word : query.split(' ', Qt::SkipEmptyParts))
        if (!(entry.menu + ' ' + name).contains(word, Qt::CaseInsensitive))
            return std::nullopt;
    if (name.compare(query, Qt::CaseInsensitive) == 0)
        return 0;
    if (name.startsWith(query, Qt::CaseInsensitive))
        return 1;
    return name.contains(query, Qt::CaseInsensitive) ? 2 : 3;
}

} // namespace

CommandPalette::CommandPalette(std::vector<MenuEntry> entries, QWidget* window)
    : QFrame(window, Qt::Popup), entries_(std::move(entries)), query_(new QLineEdit), results_(new QTreeWidget) {
    setObjectName("palette");
    setAttribute(Qt::WA_DeleteOnClose);
    query_->setPlaceholderText("Type a command");
    query_->installEventFilter(this);
    results_->setColumnCount(3);
    results_->setHeaderHidden(true);
    results_->setRootIsDecorated(false);
    results_->setFocusPolicy(Qt::NoFocus);
    results_->header()->setStretchLastSection(false);
    results_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    results_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 6);
    column->addWidget(query_);
    column->addWidget(results_);

    connect(query_, &QLineEdit::textChanged, this, &CommandPalette::list);
    connect(query_, &QLineEdit::returnPressed, this, &CommandPalette::runCurrent);
    connect(results_, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);
    list({});
}

void CommandPalette::popUp() {
    resize(540, 340);
    move(parentWidget()->mapToGlobal(QPoint((parentWidget()->width() - width()) / 2, 80)));
    show();
    query_->setFocus();
}

bool CommandPalette::eventFilter(QObject* /*watched*/, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool movesInList =
        key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    return movesInList && QApplication::sendEvent(results_, event);
}

void CommandPalette::list(const QString& query) {
    std::multimap<int, const MenuEntry*> ranked;
    for (const MenuEntry& entry : entries_)
        if (const auto place = rank(entry, query.trimmed()); place && entry.action->isEnabled())
            ranked.emplace(*place, &entry);
    results_->clear();
    listed_.clear();
    for (const auto& [place, entry] : ranked) {
        auto* item = new QTreeWidgetItem(results_, {nameOf(*entry->action), entry->menu,
                                                    entry->action->shortcut().toString(QKeySequence::NativeText)});
        item->setSizeHint(0, {0, 24});
        item->setForeground(1, theme().dimText);
        item->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
        listed_.push_back(entry->action);
    }
    results_->setCurrentItem(results_->topLevelItem(0));
}

void CommandPalette::runCurrent() {
    const int row = results_->currentIndex().row();
    if (row < 0)
        return;
    close();
    listed_[static_cast<std::size_t>(row)]->trigger();
}

} // namespace orrery
