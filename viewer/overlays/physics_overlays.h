#pragma once

#include "viewer/overlays/contact_feed.h"
#include "viewer/overlays/physics_overlay.h"
#include "viewer/viewport/layer.h"

namespace orrery {

/// The layer of the viewport that holds the physics overlays, and draws the legend of those that are on.
class PhysicsOverlays : public ViewportLayer {
    Q_OBJECT
public:
    /// Later ones are painted on top.
    PhysicsOverlay& add(OverlayKind kind, std::unique_ptr<PhysicsOverlay> overlay, bool isShown);

    /// Redraw the viewport after changing these.
    bool shows(const PhysicsOverlay& overlay) const;
    bool shows(OverlayKind kind) const;
    void setShown(PhysicsOverlay& overlay, bool isShown);
    ContactFeed contacts{ContactFeed::Pace::Background}; // For the overlay of contacts, in a window.
    ColorBy colorBy = ColorBy::Material;
    bool showsLegend = true;
    /// Whether the legend leaves room above itself for the axes.
    bool isBelowAxes = true;

    void decorate(Picture& picture) override;
    void paint(QPainter& painter, const Picture& picture) override;
    void describe(OverlayChoice& choice) const override;
    /// As it was last painted.
    const Legend& legend() const { return painted_; }

private:
    struct Entry {
        OverlayKind kind = OverlayKind::Bounds;
        std::unique_ptr<PhysicsOverlay> overlay;
        bool isShown = false;
    };

    std::vector<Entry> entries_;
    Legend decorated_;
    Legend painted_;
};

} // namespace orrery
