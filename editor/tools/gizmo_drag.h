#pragma once

#include "editor/tools/gizmo.h"

#include <Qt>

namespace orrery {

struct SnapSteps {
    double metres = 0.25;
    double degrees = 15;
    double factor = 0.1;
};

/// Without snapping, values are still rounded to less than a pixel, which keeps them short.
SnapSteps fineSteps(const Gizmo& gizmo);

struct Snapping {
    bool isOn = false;
    SnapSteps steps;

    /// Ctrl turns it round.
    std::optional<SnapSteps> stepsWith(Qt::KeyboardModifiers modifiers) const {
        return isOn != modifiers.testFlag(Qt::ControlModifier) ? std::optional(steps) : std::nullopt;
    }
};

/// All that a drag has done so far, in scene space. The gizmo's mode says which part counts.
struct GizmoChange {
    Vec3 offset{0};
    Vec3 axis{0, 1, 0};
    double degrees = 0;
    Vec3 factors{1}; // Along the gizmo's axes.
    std::string readout;
};

/// Turns the pointer's way from where it took a handle into a change.
class GizmoDrag {
public:
    GizmoDrag(const Gizmo& gizmo, const GizmoHandle& handle, const Vec2& start)
        : gizmo_(gizmo), handle_(handle), start_(start), last_(start) {}

    const Gizmo& gizmo() const { return gizmo_; }
    const Vec2& pointer() const { return last_; }
    /// Nothing while the pointer is beyond the horizon of the plane that it moves in.
    std::optional<GizmoChange> follow(const Vec2& pixel, const std::optional<SnapSteps>& snap);

private:
    std::optional<Vec3> onPlane(const Vec2& pixel, const Vec3& normal) const;
    std::optional<GizmoChange> move(const Vec2& pixel, double step) const;
    std::optional<GizmoChange> rotate(const Vec2& pixel, double step);
    GizmoChange scale(const Vec2& pixel, double step) const;

    Gizmo gizmo_;
    GizmoHandle handle_;
    Vec2 start_;
    Vec2 last_;
    double turned_ = 0;
};

} // namespace orrery
