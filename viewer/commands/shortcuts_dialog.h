#pragma once

#include "viewer/commands/commands.h"
#include "viewer/commands/keymap.h"

#include <QDialog>

#include <array>

class QCheckBox;
class QLabel;
class QLineEdit;
class QToolButton;
class QTreeWidget;

namespace orrery {

class ShortcutField;

/// Lists the commands, and changes their shortcuts at once. It deletes itself when it closes.
class ShortcutsDialog : public QDialog {
    Q_OBJECT
public:
    ShortcutsDialog(const std::vector<MenuEntry>& entries, QWidget* window);

private:
    void addList(const std::vector<MenuEntry>& entries);
    QLayout* editingRow();
    QLayout* messageRow();
    QWidget* closingButtons();

    void refresh();
    void filter();
    void showCurrent();
    /// Empty if the search finds nothing.
    QString currentId() const;
    /// An empty key clears that place.
    void setKey(int place, const QKeySequence& key);
    void takeFromRivals();
    void askToResetAll();

    QLineEdit* search_;
    QCheckBox* onlyConflicts_;
    QTreeWidget* list_;
    std::array<ShortcutField*, Keymap::mostShortcuts> fields_{};
    std::array<QToolButton*, Keymap::mostShortcuts> clearButtons_{};
    QPushButton* reset_;
    QLabel* message_;
    QPushButton* take_;
};

} // namespace orrery
