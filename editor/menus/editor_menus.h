#pragma once

#include "editor/editor.h"

namespace orrery {

void fillEditMenu(QMenu& menu, Editor& editor);
void fillArrangeMenu(QMenu& menu, Editor& editor);
void fillAddMenu(QMenu& menu, Editor& editor);
/// Returns its menu of cameras.
QMenu& fillViewMenu(QMenu& menu, QMenu& overlays, Editor& editor);
void fillPhysicsMenu(QMenu& menu, Editor& editor);
void addRagdollCommands(QMenu& menu, Editor& editor);

/// Repeats the selection in a row, which it previews until the dialog closes.
void askForArray(Editor& editor);
/// Moves the selected camera to the view, or adds one there.
void setCameraFromView(Editor& editor);

} // namespace orrery
