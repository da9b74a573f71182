#pragma once

#include "viewer/probe/probe.h"
#include "viewer/viewport/viewport.h"

namespace orrery {

/// Aims the probe: from the eye with a click, straight down with Shift, or along a drag.
class ProbeTool : public ViewportTool {
public:
    ProbeTool(Viewport& viewport, Probe& probe) : viewport_(viewport), probe_(probe) {}

    QString hint() const override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void cancel() override;

    /// A ground check: down from the middle of an occurrence to just below it, wherever it goes.
    void aimDownFrom(std::size_t occurrence);

private:
    /// Where the probe's shape rests on the surface under a pixel, or floats some pixels off it. In the flat view, on
    /// the world's plane.
    Vec3 restingAt(const Vec2& pixel, double gapPixels) const;
    std::size_t pinnedProbeAt(const Vec2& pixel) const;

    Viewport& viewport_;
    Probe& probe_;
    std::optional<Vec2> pressedAt_;
    bool isDragging_ = false;
};

} // namespace orrery
