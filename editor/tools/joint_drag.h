#pragma once

#include "editor/tools/gizmo_drag.h"
#include "editor/tools/joint_gizmo.h"

namespace orrery {

/// Turns the pointer's way from where it took a joint's handle into an edited scene.
class JointDrag {
public:
    /// The gizmo is that of the tableau, and has the knob.
    JointDrag(Tableau tableau, const JointGizmo& gizmo, const JointHandle& handle, const Vec2& start);

    const JointGizmo& gizmo() const { return gizmo_; }
    /// Nothing while the pointer is beyond the horizon of the plane that it moves in. A place snaps by how far it has
    /// moved, as with the other gizmos, and an angle or a length to whole steps.
    std::optional<Result<Scene>> follow(const Vec2& pixel, const std::optional<SnapSteps>& snap);

private:
    Vec3 aimAt(const Vec2& pixel, double degreesStep) const;

    Tableau tableau_;
    JointGizmo gizmo_;
    JointGizmo::Knob knob_;
    Vec2 start_;
    GizmoDrag way_;
};

} // namespace orrery
