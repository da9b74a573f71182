#pragma once

#include "engine/scene/terrain.h"
#include "viewer/render/view.h"

#include <QColor>

class QPainter;

namespace orrery {

/// The ball that a dab would fill or empty, with a plus or a minus. `frame` turns voxels into scene space.
void paintBrushCursor(QPainter& painter, const View& view, const Placement& frame, const Dab& dab, const QColor& color);

} // namespace orrery
