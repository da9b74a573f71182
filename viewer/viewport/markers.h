#pragma once

#include "viewer/viewport/layer.h"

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

    bool isShown = true;

    std::vector<Marker> visibleIn(const Picture& picture) const;
    /// The rectangles of receiver grids.
    void decorate(Picture& picture) override;
    void paint(QPainter& painter, const Picture& picture) override;
    void describe(OverlayChoice& choice) const override;

private:
    void placeTags(const std::shared_ptr<const Playback>& placed) const;
    void addTags(const Picture& picture, std::vector<Marker>& markers) const;

    mutable std::weak_ptr<const Playback> placed_;
    mutable std::vector<Vec3> tagOffsets_; // By world, from its root.
};

/// Where the endpoints and the bones without a mesh are, among what the picture outlines or else shows.
std::vector<Vec3> marksToFrame(const Picture& picture);
/// Of what the picture outlines, or else of all that it shows, with those marks. A node without a shape is its icon.
Bounds boundsToFrame(const Picture& picture);

} // namespace orrery
