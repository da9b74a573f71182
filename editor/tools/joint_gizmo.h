#pragma once

#include "editor/tools/gizmo.h"
#include "engine/authoring/joints/joint_handles.h"

namespace orrery {

/// The handles of a joint as it starts, as one view shows them: always the same size on screen.
class JointGizmo {
public:
    struct Knob {
        JointHandle handle;
        Vec3 point{0};
        Vec2 pixel{0};
        double value = 0;   // In degrees or metres, if it has one.
        bool isOff = false; // A limit that does not count until it is dragged.
    };

    /// The axis's knob is at the end that is in view, or at the same end as in `dragged`.
    JointGizmo(const Tableau& tableau, std::size_t joint, const View& view, const JointGizmo* dragged = nullptr);

    std::size_t joint() const { return joint_; }
    const JointFigure& figure() const { return figure_; }
    const View& view() const { return view_; }
    /// Of the axis's knob, in metres. Negative at the −Z end.
    double axisLength() const { return axisLength_; }
    /// What an angle's knob turns about, or another value's slides along.
    Vec3 directionOf(const JointHandle& handle) const;

    /// Null for one that the joint lacks, or that is behind the eye.
    const Knob* find(const JointHandle& handle) const;
    std::optional<JointHandle> handleAt(const Vec2& pixel) const;
    void paint(QPainter& painter, const std::optional<JointHandle>& lit) const;

private:
    Vec3 pointOf(const JointHandle& handle, double value) const;
    /// Across a direction, as the eye sees it. It has unit length.
    Vec3 across(const Vec3& direction) const;

    std::size_t joint_;
    JointFigure figure_;
    View view_;
    double pixel_; // In metres, at the anchor.
    double axisLength_ = 0;
    std::vector<Knob> knobs_;
};

} // namespace orrery
