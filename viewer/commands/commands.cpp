#include "viewer/commands/commands.h"

#include "viewer/commands/keymap.h"
#include "viewer/icons.h"

#include <QApplication>
#include <QLineEdit>

#include <algorithm>
#include <set>
#include <stdexcept>

namespace orrery {
namespace {

/// What is half typed belongs to the selection as it is before a command, and to what that command saves.
void commitTyping() {
    if (auto* typing = qobject_cast<QLineEdit*>(QApplication::focusWidget()); typing && typing->isModified())
        typing->clearFocus();
}

void collect(const QWidget& menu, const QString& trail, std::vector<MenuEntry>& entries) {
    for (QAction* action : menu.actions()) {
        if (const QMenu* submenu = action->menu())
            collect(*submenu, (trail.isEmpty() ? "" : trail + " ▸ ") + action->iconText(), entries);
        else if (!action->isSeparator())
            entries.push_back({trail, action});
    }
}

} // namespace

Commands::Commands(QWidget& window) : window_(window) {
    connect(&keymap(), &Keymap::changed, this, &Commands::showShortcuts);
}

QAction* Commands::add(QMenu& menu, const Command& command, const std::function<void()>& run) {
    auto* action = new QAction(command.text, this);
    adopt(command, *action);
    entries_.back().menu = &menu;
    if (!command.icon.empty())
        action->setIcon(icon(command.icon));
    if (!command.buttonText.isEmpty())
        action->setIconText(command.buttonText);
    connect(action, &QAction::triggered, this, [this, run, isEnabled = command.isEnabled] {
        commitTyping();
        emit aboutToRun();
        if (!isEnabled || isEnabled()) // What was typed may have taken away what it works on.
            run();
        refresh();
    });
    menu.addAction(action);
    menu.setToolTipsVisible(menu.toolTipsVisible() || !command.tip.isEmpty());
    return action;
}

QAction* Commands::addToggle(QMenu& menu, const Command& command, std::function<bool()> isOn,
                             const std::function<void(bool)>& set) {
    QAction* action = add(menu, command, [isOn, set] { set(!isOn()); });
    action->setCheckable(true);
    entries_.back().isOn = std::move(isOn);
    return action;
}

QAction* Commands::addAfter(const QString& other, const Command& command, const std::function<void()>& run) {
    QMenu& menu = *entry(other).menu;
    QAction* next = menu.actions().value(menu.actions().indexOf(action(other)) + 1);
    QAction* added = add(menu, command, run);
    menu.insertAction(next, added);
    return added;
}

void Commands::adopt(const Command& command, QAction& action) {
    if (command.id.isEmpty() ||
        std::ranges::any_of(entries_, [&](const Entry& other) { return other.command.id == command.id; }))
        throw std::logic_error("the command " + command.text.toStdString() + " needs an ID of its own");
    keymap().declare(command.id, QString(command.text).remove('&').remove("…"),
                     command.keys.isEmpty() ? QList<QKeySequence>() : QKeySequence::listFromString(command.keys));
    action.setObjectName(command.id);
    window_.addAction(&action); // Its shortcut then works from floating panels too.
    entries_.push_back({command, &action});
}

void Commands::refresh() {
    for (const auto& [command, action, menu, isOn] : entries_) {
        if (command.isEnabled)
            action->setEnabled(command.isEnabled());
        if (isOn)
            action->setChecked(isOn());
    }
}

const Commands::Entry& Commands::entry(const QString& id) const {
    for (const Entry& candidate : entries_)
        if (candidate.command.id == id)
            return candidate;
    throw std::logic_error("no command has the ID " + id.toStdString());
}

void Commands::showShortcuts() {
    for (const auto& [command, action, menu, isOn] : entries_) {
        action->setShortcuts(keymap().working(command.id));
        const QString key = shortcutText(command.id);
        action->setToolTip(keymap().nameOf(command.id) + (key.isEmpty() ? "" : "  (" + key + ")") +
                           (command.tip.isEmpty() ? "" : '\n' + command.tip));
    }
}

std::vector<MenuEntry> entriesOf(const QWidget& menus) {
    std::vector<MenuEntry> entries;
    collect(menus, {}, entries);
    return entries;
}

std::vector<MenuEntry> commandsAmong(std::vector<MenuEntry> entries) {
    std::set<const QAction*> listed;
    std::erase_if(entries, [&](const MenuEntry& entry) {
        return entry.action->objectName().isEmpty() || !listed.insert(entry.action).second;
    });
    return entries;
}

} // namespace orrery
