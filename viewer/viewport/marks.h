#pragma once

#include "viewer/render/view.h"

#include <QColor>

class QPainter;

/// What the overlays draw with.
namespace orrery {

/// Those of the current theme.
struct OverlayColors {
    QColor bounds;
    QColor contact;
    QColor normal;
    QColor velocity;
    QColor inertia;
    QColor joint;
    QColor trigger;
    QColor active;
    QColor ghost;
};

const OverlayColors& overlayColors();
Vec4f toRgba(const QColor& color, double opacity = 1);

bool isOnScreen(const View& view, const Vec3& point);
/// The length in the scene of a pixel at that point.
double pixelAt(const View& view, const Vec3& point);
/// Between points of the scene, with a dark rim that sets it off from any body.
void drawSceneArrow(QPainter& painter, const View& view, const Vec3& from, const Vec3& to, const QColor& color);

} // namespace orrery
