#pragma once

#include "editor/document.h"
#include "editor/tools/joint_drag.h"
#include "viewer/viewport/select_tool.h"

namespace orrery {

/// Drags the handles of a joint that alone is selected. Elsewhere it selects.
class JointTool : public SelectTool {
public:
    JointTool(Viewport& viewport, Document& document, const Snapping& snapping)
        : SelectTool(viewport), document_(document), snapping_(snapping) {}

    /// Nothing unless one joint is selected, and is not locked.
    std::optional<JointGizmo> jointGizmo() const;
    /// The name and value of the handle that is under the pointer or being dragged. Empty for none.
    QString jointReadout() const;

    void hover(const Pointer& pointer) override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    void paint(QPainter& painter, const Picture& picture) override;

protected:
    Document& document() const { return document_; }
    const Snapping& snapping() const { return snapping_; }
    bool isOnJointHandle() const { return lit_.has_value(); }

private:
    Document& document_;
    const Snapping& snapping_;
    std::optional<JointHandle> lit_;
    std::optional<JointDrag> drag_;
    std::optional<Vec2> restingAt_; // Where the button went down, until the pointer leaves there.
};

} // namespace orrery
