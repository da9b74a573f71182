#pragma once

#include "viewer/render/gpu.h"

namespace orrery {

/// Wherever nothing has been drawn.
void drawBackdrop(const Canvas& canvas);
/// On the ground, or upright when an orthographic view looks along the ground.
void drawGrid(const Canvas& canvas);

} // namespace orrery
