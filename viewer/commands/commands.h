#pragma once

#include "viewer/commands/typing_guard.h"

#include <QAction>
#include <QMenu>

#include <functional>
#include <vector>

namespace orrery {

struct Command {
    QString id; // Such as "file.save". Users' shortcuts are stored by it, so it stays when the text changes.
    QString text;
    QString keys; // The default shortcuts, separated by "; ".
    std::string_view icon;
    QString tip;
    QString buttonText; // Where a button has no room for the whole text.
    std::function<bool()> isEnabled;
};

/// Every action of a window, so that menus, buttons, the palette and the shortcuts sheet all offer the same ones.
/// An action's object name is its ID. It has its shortcuts once the keymap is loaded.
class Commands : public QObject {
    Q_OBJECT
public:
    explicit Commands(QWidget& window);

    QAction* add(QMenu& menu, const Command& command, const std::function<void()>& run);
    /// `isOn` is asked again at each refresh.
    QAction* addToggle(QMenu& menu, const Command& command, std::function<bool()> isOn,
                       const std::function<void(bool)>& set);
    /// In the menu that the command `other` was added to, right after it.
    QAction* addAfter(const QString& other, const Command& command, const std::function<void()>& run);
    /// For an action that works already, such as a dock's.
    void adopt(const Command& command, QAction& action);
    /// It must exist.
    QAction* action(const QString& id) const { return entry(id).action; }
    /// Enables and checks each action as its command says.
    void refresh();

signals:
    /// What is half typed should be entered now.
    void aboutToRun();

private:
    struct Entry {
        Command command;
        QAction* action = nullptr;
        QMenu* menu = nullptr;
        std::function<bool()> isOn;
    };

    const Entry& entry(const QString& id) const;
    void showShortcuts();

    QWidget& window_;
    std::vector<Entry> entries_;
    TypingGuard typingGuard_;
};

/// An action that does something, with the menus that lead to it, such as "Edit ▸ Align".
struct MenuEntry {
    QString menu;
    QAction* action;
};
std::vector<MenuEntry> entriesOf(const QWidget& menus);
/// Each command once, without entries that come and go, such as recent files.
std::vector<MenuEntry> commandsAmong(std::vector<MenuEntry> entries);

} // namespace orrery
