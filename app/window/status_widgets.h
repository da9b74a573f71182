#pragma once

#include "viewer/workspace.h"

class QAction;

/// Small widgets of the tool bar and the status bar, which follow the workspace by themselves.
namespace orrery {

class ProblemModel;

/// Shows one world or all.
QWidget* worldChooser(Workspace& workspace);
/// Counts the problems while there are any.
QWidget* problemsButton(const ProblemModel& model, QAction& showList);
QWidget* sceneSummary(Workspace& workspace);

} // namespace orrery
