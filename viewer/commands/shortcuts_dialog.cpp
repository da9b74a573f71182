#include "viewer/commands/shortcuts_dialog.h"

#include "viewer/commands/shortcut_field.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QMessageBox>
#include <QPushButton>
#include <QTreeWidget>

namespace orrery {
namespace {

constexpr int firstKeyColumn = 2;
const QStringList keyTitles{"Shortcut", "Alternative"};

QString idOf(const QTreeWidgetItem& row) {
    return row.data(0, Qt::UserRole).toString();
}

bool isContested(const QKeySequence& key) {
    return keymap().holdersOf(key).size() > 1;
}

bool hasConflict(const QString& id) {
    return std::ranges::any_of(keymap().assigned(id), isContested);
}

QString describeConflicts(const QString& id) {
    QStringList sentences;
    for (const QKeySequence& key : keymap().assigned(id)) {
        const QStringList holders = keymap().holdersOf(key);
        QStringList rivals;
        for (const QString& holder : holders)
            if (holder != id)
                rivals << keymap().nameOf(holder);
        if (!rivals.isEmpty())
            sentences << QString("%1 is also assigned to %2. It runs only %3.")
                             .arg(key.toString(QKeySequence::NativeText), rivals.join(" and "),
                                  keymap().nameOf(holders.front()));
    }
    return sentences.join(' ');
}

QString describeDefaults(const QString& id) {
    QStringList names;
    for (const QKeySequence& key : keymap().defaults(id))
        names << key.toString(QKeySequence::NativeText);
    return names.isEmpty() ? "By default it has no shortcut." : "Default: " + names.join(" or ");
}

bool hasWords(const QTreeWidgetItem& row, const QStringList& words) {
    QString text = idOf(row);
    for (int column = 0; column < row.columnCount(); ++column)
        text += ' ' + row.text(column);
    return std::ranges::all_of(words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

} // namespace

ShortcutsDialog::ShortcutsDialog(const std::vector<MenuEntry>& entries, QWidget* window)
    : QDialog(window), search_(new QLineEdit), onlyConflicts_(new QCheckBox), list_(new QTreeWidget),
      reset_(new QPushButton("Reset")), message_(plainLabel()), take_(new QPushButton("Use Only Here")) {
    setWindowTitle("Keyboard Shortcuts");
    setAttribute(Qt::WA_DeleteOnClose);
    search_->setObjectName("search");
    search_->setPlaceholderText("Search by command, menu or key");
    search_->addAction(icon("search", theme().dimText), QLineEdit::LeadingPosition);
    onlyConflicts_->setObjectName("conflicts");
    addList(entries);

    auto* top = new QHBoxLayout;
    top->setSpacing(12);
    top->addWidget(search_, 1);
    top->addWidget(onlyConflicts_);
    auto* column = new QVBoxLayout(this);
    column->setSpacing(8);
    column->addLayout(top);
    column->addWidget(list_, 1);
    column->addLayout(editingRow());
    column->addLayout(messageRow());
    column->addWidget(closingButtons());
    for (QPushButton* button : findChildren<QPushButton*>())
        button->setAutoDefault(false); // Enter is for the search and the list.
    resize(720, 540);

    connect(search_, &QLineEdit::textChanged, this, &ShortcutsDialog::filter);
    connect(search_, &QLineEdit::returnPressed, list_, qOverload<>(&QWidget::setFocus));
    connect(onlyConflicts_, &QCheckBox::toggled, this, &ShortcutsDialog::filter);
    connect(&keymap(), &Keymap::changed, this, &ShortcutsDialog::refresh);
    refresh();
    filter();
    search_->setFocus();
}

void ShortcutsDialog::addList(const std::vector<MenuEntry>& entries) {
    list_->setObjectName("commands");
    list_->setHeaderLabels(QStringList{"Command", "Menu"} + keyTitles);
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setAllColumnsShowFocus(true);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionsMovable(false);
    list_->header()->setDefaultSectionSize(125);
    list_->header()->resizeSection(1, 190);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (const auto& [menu, action] : commandsAmong(entries)) {
        const QString id = action->objectName();
        auto* row = new QTreeWidgetItem(list_, {keymap().nameOf(id), menu});
        row->setData(0, Qt::UserRole, id);
        row->setToolTip(0, id);
        row->setForeground(1, theme().dimText);
    }
    connect(list_, &QTreeWidget::currentItemChanged, this, &ShortcutsDialog::showCurrent);
    connect(list_, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* /*row*/, int column) {
        (column > firstKeyColumn && fields_.back()->isEnabled() ? fields_.back() : fields_.front())->setFocus();
    });
}

QLayout* ShortcutsDialog::editingRow() {
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    for (int place = 0; place < Keymap::mostShortcuts; ++place) {
        const QString& title = keyTitles[place];
        ShortcutField* field = fields_[static_cast<std::size_t>(place)] = new ShortcutField;
        QToolButton* clear = clearButtons_[static_cast<std::size_t>(place)] = iconButton("close", "Clear");
        field->setObjectName(title.toLower());
        field->setAccessibleName(title);
        clear->setObjectName("clear" + title);
        clear->setFocusPolicy(Qt::TabFocus);
        row->addWidget(plainLabel(title));
        row->addSpacing(4);
        row->addWidget(field, 1);
        row->addWidget(clear);
        row->addSpacing(12);
        connect(field, &ShortcutField::pressed, this, [this, place](const QKeySequence& key) { setKey(place, key); });
        connect(field, &ShortcutField::cancelled, list_, qOverload<>(&QWidget::setFocus));
        connect(clear, &QToolButton::clicked, this, [this, place] { setKey(place, {}); });
    }
    reset_->setObjectName("reset");
    reset_->setToolTip("Back to this command's default");
    connect(reset_, &QPushButton::clicked, this, [this] {
        list_->setFocus();
        keymap().reset(currentId());
    });
    row->addWidget(reset_);
    return row;
}

QLayout* ShortcutsDialog::messageRow() {
    message_->setObjectName("message");
    message_->setWordWrap(true);
    message_->setMinimumHeight(2 * fontMetrics().lineSpacing());
    take_->setObjectName("take");
    take_->setToolTip("Take the key from the other commands");
    connect(take_, &QPushButton::clicked, this, &ShortcutsDialog::takeFromRivals);
    auto* row = new QHBoxLayout;
    row->addWidget(message_, 1);
    row->addWidget(take_);
    return row;
}

QWidget* ShortcutsDialog::closingButtons() {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->addButton("Reset All", QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
            &ShortcutsDialog::askToResetAll);
    return buttons;
}

void ShortcutsDialog::refresh() {
    int conflicts = 0;
    for (QTreeWidgetItemIterator row(list_); *row; ++row) {
        const QString id = idOf(**row);
        QFont weight = list_->font();
        weight.setBold(keymap().assigned(id) != keymap().defaults(id));
        (*row)->setFont(0, weight);
        for (int place = 0; place < Keymap::mostShortcuts; ++place) {
            const int column = firstKeyColumn + place;
            const QKeySequence key = keymap().assigned(id).value(place);
            (*row)->setText(column, key.toString(QKeySequence::NativeText));
            (*row)->setForeground(column, isContested(key) ? theme().error : theme().text);
            (*row)->setIcon(column, isContested(key) ? icon("warning", theme().error) : QIcon());
        }
        conflicts += hasConflict(id) ? 1 : 0;
    }
    onlyConflicts_->setText(QString("Only conflicts (%1)").arg(conflicts));
    showCurrent();
}

/// Not after an edit, which would take away the row that is being edited.
void ShortcutsDialog::filter() {
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    for (QTreeWidgetItemIterator row(list_); *row; ++row)
        (*row)->setHidden(!hasWords(**row, words) || (onlyConflicts_->isChecked() && !hasConflict(idOf(**row))));
    list_->setCurrentItem(*QTreeWidgetItemIterator(list_, QTreeWidgetItemIterator::NotHidden));
    showCurrent();
}

void ShortcutsDialog::showCurrent() {
    const QString id = currentId();
    const QList<QKeySequence>& keys = keymap().assigned(id);
    for (std::size_t place = 0; place < fields_.size(); ++place) {
        const auto index = static_cast<qsizetype>(place);
        fields_[place]->setShortcut(keys.value(index));
        fields_[place]->setEnabled(!id.isEmpty() && index <= keys.size());
        clearButtons_[place]->setEnabled(index < keys.size());
    }
    reset_->setEnabled(keys != keymap().defaults(id));
    const bool conflicts = hasConflict(id);
    take_->setVisible(conflicts);
    message_->setText(id.isEmpty() ? "No command matches." : conflicts ? describeConflicts(id) : describeDefaults(id));
    setTone(*message_, conflicts ? "error" : "dim");
}

QString ShortcutsDialog::currentId() const {
    const QTreeWidgetItem* row = list_->currentItem();
    return row && !row->isHidden() ? idOf(*row) : QString();
}

void ShortcutsDialog::setKey(int place, const QKeySequence& key) {
    const QString id = currentId();
    if (id.isEmpty())
        return;
    list_->setFocus();
    QList<QKeySequence> keys = keymap().assigned(id);
    keys.resize(Keymap::mostShortcuts);
    keys[place] = key;
    keys.removeAll(QKeySequence());
    if (const Status done = keymap().assign(id, keys); !done) {
        message_->setText(toSentence(done.error().message));
        setTone(*message_, "error");
    }
}

void ShortcutsDialog::takeFromRivals() {
    const QString id = currentId();
    list_->setFocus();
    for (const QKeySequence& key : keymap().assigned(id)) {
        for (const QString& holder : keymap().holdersOf(key)) {
            QList<QKeySequence> rest = keymap().assigned(holder);
            rest.removeAll(key);
            if (holder != id)
                std::ignore = keymap().assign(holder, rest); // Fewer keys are never refused.
        }
    }
}

void ShortcutsDialog::askToResetAll() {
    auto* box = new QMessageBox(QMessageBox::Question, "Reset All Shortcuts",
                                "Every command goes back to its default shortcuts.", QMessageBox::Cancel, this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(box->addButton("&Reset", QMessageBox::DestructiveRole), &QPushButton::clicked, &keymap(),
            &Keymap::resetAll);
    box->setDefaultButton(QMessageBox::Cancel);
    box->open();
}

} // namespace orrery
