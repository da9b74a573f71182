#pragma once

#include "editor/document.h"
#include "editor/tools/gizmo_drag.h"
#include "viewer/viewport/select_tool.h"

namespace orrery {

/// Moves, rotates or scales the selection with a gizmo, or the current body's collider. Elsewhere it selects.
class TransformTool : public SelectTool {
public:
    struct Options {
        GizmoMode mode = GizmoMode::Move;
        bool local = false; // Scaling always is.
        bool snaps = false; // Ctrl turns it round.
        bool editsCollider = false;
        SnapSteps steps;
    };

    TransformTool(Viewport& viewport, Document& document) : SelectTool(viewport), document_(document) {}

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

    Document& document_;
    Options options_;
    std::optional<GizmoHandle> lit_;
    std::optional<GizmoDrag> drag_;
    Tableau start_;
    QString readout_;
};

} // namespace orrery
