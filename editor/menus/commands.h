#pragma once

#include <QAction>
#include <QMenu>

#include <functional>
#include <vector>

namespace orrery {

struct Command {
    QString text;
    QString keys; // Shortcuts, separated by "; ".
    std::string_view icon;
    QString tip;
    QString buttonText; // Where a button has no room for the whole text.
    std::function<bool()> isEnabled;
};

/// Every action of a window, so that menus, buttons, the palette and the shortcuts sheet all offer the same ones.
class Commands : public QObject {
    Q_OBJECT
public:
    explicit Commands(QWidget& window) : window_(window) {}

    QAction* add(QMenu& menu, const Command& command, const std::function<void()>& run);
    /// `isOn` is asked again at each refresh.
    QAction* addToggle(QMenu& menu, const Command& command, std::function<bool()> isOn,
                       const std::function<void(bool)>& set);
    /// By its text without `&` and `…`. It must exist.
    QAction* named(const QString& name) const;
    /// Enables and checks each action as its command says.
    void refresh();

signals:
    /// What is half typed should be entered now.
    void aboutToRun();

private:
    struct Entry {
        QAction* action;
        std::function<bool()> isEnabled;
        std::function<bool()> isOn;
    };

    QWidget& window_;
    std::vector<Entry> entries_;
};

/// An action that does something, with the menus that lead to it, such as "Edit ▸ Align".
struct MenuEntry {
    QString menu;
    QAction* action;
};
std::vector<MenuEntry> entriesOf(const QWidget& menus);

} // namespace orrery
