#pragma once

#include "viewer/notices.h"
#include "viewer/workspace.h"

/// Small widgets of the tool bar and the status bar, which follow the workspace by themselves.
namespace orrery {

/// Shows one world or all.
QWidget* worldChooser(Workspace& workspace);
/// Counts the scene's warnings, and lists them on a click or when a scene is opened.
QWidget* warningsButton(Workspace& workspace, Notices& notices);
QWidget* sceneSummary(Workspace& workspace);

} // namespace orrery
