#pragma once

#include "editor/animation/key_editing.h"

class QMenu;

namespace orrery {

/// The commands on the selected keys, with the ease that they share ticked.
void addKeyCommands(QMenu& menu, KeyEditing& editing, const Scene& scene);

} // namespace orrery
