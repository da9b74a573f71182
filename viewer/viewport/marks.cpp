#include "viewer/viewport/marks.h"

#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"

#include <QPainter>

namespace orrery {

const OverlayColors& overlayColors() {
    static const OverlayColors dark{.bounds = 0xf0e2a8,
                                    .contact = 0xff5c57,
                                    .normal = 0xffe9a8,
                                    .velocity = 0x5ccfff,
                                    .inertia = 0x4df0c4,
                                    .joint = 0xffd84d,
                                    .trigger = 0x54c8e8,
                                    .active = 0x8df06a,
                                    .ghost = 0xdd9bff};
    static const OverlayColors light{.bounds = 0x6b4e12,
                                     .contact = 0xe0221c,
                                     .normal = 0x6b4e12,
                                     .velocity = 0x0b74d9,
                                     .inertia = 0x00886c,
                                     .joint = 0xc98a00,
                                     .trigger = 0x0a7fa3,
                                     .active = 0x2b9410,
                                     .ghost = 0x9a35d6};
    return theme().isDark ? dark : light;
}

Vec4f toRgba(const QColor& color, double opacity) {
    return {color.redF(), color.greenF(), color.blueF(), opacity};
}

bool isOnScreen(const View& view, const Vec3& point) {
    const auto pixel = view.project(point);
    return pixel && *pixel == clamp(*pixel, Vec2(0), view.size);
}

double pixelAt(const View& view, const Vec3& point) {
    return view.metresPerPixel(std::max(view.depthOf(point), view.focus / 100));
}

void drawSceneArrow(QPainter& painter, const View& view, const Vec3& from, const Vec3& to, const QColor& color) {
    const auto ends = view.project(from, to);
    if (!ends || !(distance(ends->first, ends->second) > 3))
        return;
    const auto [start, end] = *ends;
    const Vec2 along = normalize(end - start);
    const Vec2 tip = start + along * std::min(distance(start, end), 4 * length(view.size));
    drawArrow(painter, start + 1.0, tip + 1.0, QColor(0, 0, 0, 120), 1.5);
    drawArrow(painter, start, tip, color, 1.5);
}

} // namespace orrery
