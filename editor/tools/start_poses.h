#pragma once

#include "viewer/viewport/layer.h"

namespace orrery {

/// Shows where a selected simulated body starts, which is what a gizmo moves, once physics has taken it elsewhere.
class StartPoses : public ViewportLayer {
public:
    void decorate(Picture& picture) override;
    void paint(QPainter& painter, const Picture& picture) override;
};

} // namespace orrery
