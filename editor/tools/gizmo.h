#pragma once

#include "viewer/render/view.h"

class QPainter;

namespace orrery {

enum class GizmoMode : std::uint8_t { Move, Rotate, Scale };

struct GizmoHandle {
    enum class Kind : std::uint8_t { Axis, Plane, Centre };

    Kind kind = Kind::Centre;
    int axis = 0; // A plane's is its normal.

    bool operator==(const GizmoHandle&) const = default;
};

/// The handles around a frame, as one view shows them: always the same size on screen.
class Gizmo {
public:
    Gizmo(GizmoMode mode, const Pose& frame, const View& view);

    GizmoMode mode() const { return mode_; }
    const Pose& frame() const { return frame_; }
    const View& view() const { return view_; }
    Vec3 direction(int axis) const { return frame_.rotation * unitAxis(axis); }
    /// Away from the eye, at the gizmo.
    Vec3 lineOfSight() const;
    /// Whether a ring about that direction is too flat on screen for the pointer to go round it.
    bool isEdgeOn(const Vec3& normal) const { return std::abs(dot(normal, lineOfSight())) < 0.25; }
    Vec2 centre() const { return pixelOf(Vec3(0)); }
    /// In metres.
    double armLength() const { return arm_; }

    /// Empty for a handle that is seen end-on or edge-on.
    std::vector<Vec2> outline(const GizmoHandle& handle) const;
    std::optional<GizmoHandle> handleAt(const Vec2& pixel) const;
    void paint(QPainter& painter, const std::optional<GizmoHandle>& lit) const;

private:
    /// `offset` is in arm lengths, along the scene's axes.
    Vec2 pixelOf(const Vec3& offset) const;
    std::vector<GizmoHandle> handles() const;
    std::vector<Vec2> ring(const GizmoHandle& handle) const;

    GizmoMode mode_;
    Pose frame_;
    View view_;
    double arm_;
};

} // namespace orrery
