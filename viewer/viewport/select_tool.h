#pragma once

#include "viewer/viewport/viewport.h"

namespace orrery {

/// The nearest surface that is not locked, except that a trigger gives way to a simulated body in or behind it.
std::optional<Viewport::Pick> pickThroughTriggers(const Viewport& viewport, const Vec2& pixel);

/// Selects by a click or a box. Shift adds, and Ctrl toggles.
class SelectTool : public ViewportTool {
public:
    explicit SelectTool(Viewport& viewport) : viewport_(viewport) {}

    /// What a click would select: a body before its parts, and a shape before its hidden components.
    Path pathAt(const Vec2& pixel) const;

    QString hint() const override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    void paint(QPainter& painter, const Picture& picture) override;

protected:
    Viewport& viewport() const { return viewport_; }

private:
    Path rowOf(std::size_t occurrence, bool preferBody) const;
    std::vector<Path> pathsIn(const QRectF& box) const;

    Viewport& viewport_;
    std::optional<Vec2> anchor_;
    std::optional<QRectF> box_;
};

} // namespace orrery
