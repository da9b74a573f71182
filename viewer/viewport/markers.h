#pragma once

#include "viewer/viewport/layer.h"
#include "viewer/workspace.h"

#include <QRectF>

namespace orrery {

/// Icons for the nodes that have no shape of their own: cameras, lights, joints, probes, pushes and endpoints, and a
/// name tag above each physics root.
class Markers : public ViewportLayer {
public:
    struct Marker {
        std::size_t occurrence = 0;
        QRectF box;
        QString text; // Of a root.
        bool isDot = false;
    };

    explicit Markers(Workspace& workspace);

    bool isShown = true;

    std::vector<Marker> visibleIn(const Picture& picture) const;
    /// The rectangles of receiver grids.
    void decorate(Picture& picture) override;
    void paint(QPainter& painter, const Picture& picture) override;

private:
    void placeTags();
    void addTags(const Picture& picture, std::vector<Marker>& markers) const;

    Workspace& workspace_;
    std::vector<Vec3> tagOffsets_; // By world, from its root.
};

/// Of what the picture outlines, or else of all that it shows, with the endpoints. A node without a shape is its icon.
Bounds boundsToFrame(const Picture& picture);

} // namespace orrery
