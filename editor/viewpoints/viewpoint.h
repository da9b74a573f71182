#pragma once

#include "viewer/viewport/viewport.h"

#include <QJsonObject>

namespace orrery {

/// The view, the time and the selection of a window. Nodes are given by their names, which outlast a scene's IDs.
QJsonObject viewpointOf(Viewport& viewport);
/// It passes over whatever the scene no longer has, and whatever makes no sense.
void showViewpoint(Viewport& viewport, const QJsonObject& viewpoint);

} // namespace orrery
