#pragma once

#include "editor/tools/joint_tool.h"

namespace orrery {

/// Moves, rotates or scales the selection with a gizmo, or the current body's collider. A joint's handles come first.
class TransformTool : public JointTool {
public:
    struct Options {
        GizmoMode mode = GizmoMode::Move;
        bool local = false; // Scaling always is.
        bool editsCollider = false;
    };

    using JointTool::JointTool;

    Options& options() { return options_; }
    /// Nothing if the selection has nothing to change.
    std::optional<Gizmo> gizmo() const;

    QString hint() const override;
    void hover(const Pointer& pointer) override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    void decorate(Picture& picture) override { picture.colliders |= options_.editsCollider; }
    void paint(QPainter& painter, const Picture& picture) override;

private:
    std::optional<Pose> nodeFrame(const Tableau& tableau) const;
    Result<Scene> changed(const GizmoChange& change, const Pose& frame) const;

    Options options_;
    std::optional<GizmoHandle> lit_;
    std::optional<GizmoDrag> drag_;
    Tableau start_;
    QString readout_;
};

} // namespace orrery
