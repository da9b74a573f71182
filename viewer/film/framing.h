#pragma once

#include "engine/core/progress.h"
#include "viewer/film/shot.h"

namespace orrery {

/// One view that holds what a shot shows at all of its times, which must be recorded. It does not follow a body that
/// falls out of the scene.
Result<View> steadyView(const Shot& shot, const Progress& progress);

} // namespace orrery
