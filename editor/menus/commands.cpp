#include "editor/menus/commands.h"

#include "viewer/icons.h"

#include <QApplication>
#include <QLineEdit>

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

QAction* Commands::add(QMenu& menu, const Command& command, const std::function<void()>& run) {
    auto* action = new QAction(command.text, this);
    const QString name = QString(command.text).remove('&').remove("…");
    action->setObjectName(name);
    if (!command.keys.isEmpty())
        action->setShortcuts(QKeySequence::listFromString(command.keys));
    if (!command.icon.empty())
        action->setIcon(icon(command.icon));
    if (!command.buttonText.isEmpty())
        action->setIconText(command.buttonText);
    const QString keys = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip(name + (keys.isEmpty() ? "" : "  (" + keys + ")") +
                       (command.tip.isEmpty() ? "" : '\n' + command.tip));
    connect(action, &QAction::triggered, this, [this, run, isEnabled = command.isEnabled] {
        commitTyping();
        emit aboutToRun();
        if (!isEnabled || isEnabled()) // What was typed may have taken away what it works on.
            run();
        refresh();
    });
    menu.addAction(action);
    menu.setToolTipsVisible(menu.toolTipsVisible() || !command.tip.isEmpty());
    window_.addAction(action); // Its shortcut then works from floating panels too.
    entries_.push_back({action, command.isEnabled, {}});
    return action;
}

QAction* Commands::addToggle(QMenu& menu, const Command& command, std::function<bool()> isOn,
                             const std::function<void(bool)>& set) {
    QAction* action = add(menu, command, [isOn, set] { set(!isOn()); });
    action->setCheckable(true);
    entries_.back().isOn = std::move(isOn);
    return action;
}

QAction* Commands::named(const QString& name) const {
    if (auto* action = findChild<QAction*>(name))
        return action;
    throw std::logic_error("no command is named " + name.toStdString());
}

void Commands::refresh() {
    for (const auto& [action, isEnabled, isOn] : entries_) {
        if (isEnabled)
            action->setEnabled(isEnabled());
        if (isOn)
            action->setChecked(isOn());
    }
}

std::vector<MenuEntry> entriesOf(const QWidget& menus) {
    std::vector<MenuEntry> entries;
    collect(menus, {}, entries);
    return entries;
}

} // namespace orrery
