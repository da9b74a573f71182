#pragma once

#include "editor/editor.h"

namespace orrery {

/// Asks for an image, reads it on a worker, and makes its brightness the phase screen of the selected mobs.
void choosePhaseScreen(Editor& editor, QWidget& window);
void removePhaseScreen(Editor& editor);

} // namespace orrery
