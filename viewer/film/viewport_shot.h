#pragma once

#include "viewer/film/shot.h"

namespace orrery {

class Viewport;

/// What a viewport shows now, at its size, without its tool.
Shot shotOf(Viewport& viewport);

} // namespace orrery
