#include "viewer/overlays/physics_overlays.h"

#include "viewer/viewport/overlay_choice.h"

#include <QPainter>

namespace orrery {

std::unique_ptr<PhysicsOverlay> bodyOverlay(OverlayKind kind, ContactFeed* feed) {
    switch (kind) {
    case OverlayKind::Bounds: return boundsOverlay();
    case OverlayKind::Triggers: return triggerOverlay();
    case OverlayKind::Joints: return jointOverlay();
    case OverlayKind::Contacts: return contactOverlay(feed);
    case OverlayKind::Velocities: return velocityOverlay();
    case OverlayKind::Centres: return centreOfMassOverlay();
    case OverlayKind::Inertia: return inertiaOverlay();
    case OverlayKind::Grounded: return groundedOverlay();
    case OverlayKind::Trails: return trailOverlay();
    case OverlayKind::Grid:
    case OverlayKind::Colliders:
    case OverlayKind::Icons:
    case OverlayKind::Bones:
    case OverlayKind::Paths:
    case OverlayKind::Ghosts:
    case OverlayKind::Sight:
    case OverlayKind::Probes:
    case OverlayKind::Pushes:
    case OverlayKind::Scripts:
    case OverlayKind::Legend:
    case OverlayKind::Axes:
    case OverlayKind::Clock: break;
    }
    return nullptr;
}

PhysicsOverlay& PhysicsOverlays::add(OverlayKind kind, std::unique_ptr<PhysicsOverlay> overlay, bool isShown) {
    return *entries_.emplace_back(Entry{kind, std::move(overlay), isShown}).overlay;
}

bool PhysicsOverlays::shows(const PhysicsOverlay& overlay) const {
    return std::ranges::any_of(entries_,
                               [&](const Entry& entry) { return entry.overlay.get() == &overlay && entry.isShown; });
}

bool PhysicsOverlays::shows(OverlayKind kind) const {
    return std::ranges::any_of(entries_, [&](const Entry& entry) { return entry.kind == kind && entry.isShown; });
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
    for (const auto& [kind, overlay, isShown] : entries_)
        if (isShown)
            overlay->decorate(picture, decorated_);
}

void PhysicsOverlays::paint(QPainter& painter, const Picture& picture) {
    painted_ = decorated_;
    for (const auto& [kind, overlay, isShown] : entries_) {
        if (!isShown)
            continue;
        painter.save();
        overlay->paint(painter, picture, painted_);
        painter.restore();
    }
    if (showsLegend)
        painted_.paint(painter, picture.view, isBelowAxes);
}

void PhysicsOverlays::describe(OverlayChoice& choice) const {
    choice.colorBy = colorBy;
    choice.showIf(OverlayKind::Legend, showsLegend);
    for (const auto& [kind, overlay, isShown] : entries_) {
        choice.showIf(kind, isShown);
        overlay->describe(choice);
    }
}

} // namespace orrery
