#pragma once

#include "viewer/viewport/layer.h"
#include "viewer/workspace.h"

namespace orrery {

/// Where the selected nodes go over the whole timeline, by keys or by physics.
class MotionPaths : public ViewportLayer {
public:
    struct Trail {
        std::vector<Vec3> points; // Evenly spaced in time, as far as physics is recorded.
        std::vector<Vec3> keys;
        bool isSimulated = false;
    };

    explicit MotionPaths(Workspace& workspace);

    bool isShown = true;

    const std::vector<Trail>& trails();
    void paint(QPainter& painter, const Picture& picture) override;

private:
    Workspace& workspace_;
    std::optional<std::vector<Trail>> trails_;
};

} // namespace orrery
