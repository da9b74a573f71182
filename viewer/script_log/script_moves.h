#pragma once

#include "engine/analysis/log/recent_steps.h"
#include "viewer/render/picture.h"

class QPainter;

namespace orrery {

/// The forces, torques and teleports of scripts. They fade for half a second after their step.
void paintScriptMoves(QPainter& painter, const Picture& picture, const RecentSteps& recent);

} // namespace orrery
