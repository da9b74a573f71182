#pragma once

#include "viewer/viewport/layer.h"

namespace orrery {

/// The scene's axes in a corner of the viewport. A click on one looks from that side.
class AxisWidget : public ViewportLayer {
public:
    static Vec2 knobPosition(const View& view, const Vec3& side);
    /// The side that is being looked from already gives the opposite one.
    static std::optional<Vec3> sideAt(const View& view, const Vec2& pixel);

    void paint(QPainter& painter, const Picture& picture) override;
};

} // namespace orrery
