#pragma once

#include "viewer/viewport/layer.h"

#include <QColor>

namespace orrery {

/// A push is drawn as long as the way that it sends its body in this many seconds.
inline constexpr double pushArrowSeconds = 0.25;

/// The arrow of the speed that a push gives, in scene space, and with a mass a tag that has its numbers.
void drawPush(QPainter& painter, const View& view, const Vec3& point, const Vec3& velocity, const QColor& color,
              std::optional<double> mass);

/// Draws the stored pushes that are selected, or near their time.
class PushArrows : public ViewportLayer {
public:
    void paint(QPainter& painter, const Picture& picture) override;
    void describe(OverlayChoice& choice) const override;
};

} // namespace orrery
