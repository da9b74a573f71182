#pragma once

#include "viewer/workspace.h"

namespace orrery {

/// Whose steps the timeline counts: the shown world, else that of the current node, else that with the shortest step.
const WorldDef& steppedWorld(Workspace& workspace);
/// Pauses, and goes to the next or the previous of those steps.
void goToAdjacentStep(Workspace& workspace, bool forwards);

} // namespace orrery
