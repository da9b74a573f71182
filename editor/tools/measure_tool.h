#pragma once

#include "viewer/viewport/viewport.h"

namespace orrery {

/// The distance between two points on surfaces or on the ground.
class MeasureTool : public ViewportTool {
public:
    explicit MeasureTool(const Viewport& viewport) : viewport_(viewport) {}

    /// From the first point to the second.
    std::optional<Vec3> span() const;

    QString hint() const override;
    void hover(const Pointer& pointer) override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override { hover(pointer); }
    void release(const Pointer& pointer) override;
    void cancel() override;
    void paint(QPainter& painter, const Picture& picture) override;

private:
    const Viewport& viewport_;
    std::optional<std::pair<Vec3, Vec3>> ends_;
    Vec2 pressedAt_{0};
    bool isOpen_ = false; // The second point follows the pointer.
};

} // namespace orrery
