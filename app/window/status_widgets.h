#pragma once

#include "viewer/workspace.h"

/// Small widgets of the tool bar and the status bar, which follow the workspace by themselves.
namespace orrery {

/// Shows one world or all.
QWidget* worldChooser(Workspace& workspace);
QWidget* sceneSummary(Workspace& workspace);

} // namespace orrery
