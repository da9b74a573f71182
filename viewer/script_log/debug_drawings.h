#pragma once

#include "engine/analysis/log/lasting_drawings.h"
#include "engine/analysis/log/recent_steps.h"
#include "viewer/render/picture.h"

class QPainter;

namespace orrery {

/// Those that last at the picture's time. Of too many, the latest.
void paintDebugDrawings(QPainter& painter, const Picture& picture, const RecentSteps& recent,
                        std::span<const LastingDrawing> lasting);

} // namespace orrery
