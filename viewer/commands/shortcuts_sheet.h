#pragma once

#include "viewer/commands/commands.h"

namespace orrery {

/// The mouse gestures, and every menu entry that has a shortcut.
void showShortcutsSheet(const std::vector<MenuEntry>& entries, QWidget* window);

} // namespace orrery
