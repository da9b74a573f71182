#include "viewer/overlays/physics_overlays.h"

#include <QPainter>

namespace orrery {

PhysicsOverlay& PhysicsOverlays::add(std::unique_ptr<PhysicsOverlay> overlay, bool isShown) {
    return *entries_.emplace_back(Entry{std::move(overlay), isShown}).overlay;
}

bool PhysicsOverlays::shows(const PhysicsOverlay& overlay) const {
    return std::ranges::any_of(entries_,
                               [&](const Entry& entry) { return entry.overlay.get() == &overlay && entry.isShown; });
}

void PhysicsOverlays::setShown(PhysicsOverlay& overlay, bool isShown) {
    for (Entry& entry : entries_)
        if (entry.overlay.get() == &overlay)
            entry.isShown = isShown;
    if (!isShown)
        overlay.rest();
}

void PhysicsOverlays::decorate(Picture& picture) {
    decorated_ = {};
    colorBodies(colorBy, picture, decorated_);
    for (const auto& [overlay, isShown] : entries_)
        if (isShown)
            overlay->decorate(picture, decorated_);
}

void PhysicsOverlays::paint(QPainter& painter, const Picture& picture) {
    painted_ = decorated_;
    for (const auto& [overlay, isShown] : entries_) {
        if (!isShown)
            continue;
        painter.save();
        overlay->paint(painter, picture, painted_);
        painter.restore();
    }
    painted_.paint(painter, picture.view);
}

} // namespace orrery
