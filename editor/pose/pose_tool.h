#pragma once

#include "editor/pose/pose_editing.h"
#include "engine/authoring/posing/inverse_kinematics.h"
#include "viewer/viewport/viewport.h"

namespace orrery {

/// Drags a point of a link across the view, and the joints that carry it follow.
class PoseTool : public ViewportTool {
    Q_OBJECT
public:
    PoseTool(PoseEditing& editing, MechanismChoice& choice, Viewport& viewport)
        : editing_(editing), choice_(choice), viewport_(viewport) {}

    QString hint() const override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    void paint(QPainter& painter, const Picture& picture) override;

private:
    /// It counts only while the drag lasts, and so while its mechanism does.
    struct Grab {
        Kinematics kinematics;
        std::vector<std::size_t> axes;
        LinkGoal goal;
        Vec2 pixel{0};
        Vec3 reached{0};
        bool hasMoved = false;
    };

    Status grabAt(const Vec2& pixel);
    bool isGrabbing() const { return grab_ && editing_.isDragging(); }

    PoseEditing& editing_;
    MechanismChoice& choice_;
    Viewport& viewport_;
    std::optional<Grab> grab_;
};

} // namespace orrery
