#pragma once

#include "engine/playback/comparison.h"
#include "viewer/overlays/legend.h"
#include "viewer/render/picture.h"
#include "viewer/viewport/overlay_kind.h"

#include <functional>

namespace orrery {

class ContactFeed;
struct OverlayChoice;

/// One thing that the viewport can show of physics. It bounds what it draws, and tells the legend.
class PhysicsOverlay {
public:
    virtual ~PhysicsOverlay() = default;

    virtual void decorate(Picture& /*picture*/, Legend& /*legend*/) {}
    virtual void paint(QPainter& /*painter*/, const Picture& /*picture*/, Legend& /*legend*/) {}
    /// It has been switched off, and lets go of what it has worked out.
    virtual void rest() {}
    /// Adds what it is about, if that is not in the picture.
    virtual void describe(OverlayChoice& /*choice*/) const {}
};

struct Ghosts {
    std::span<const Comparison> comparisons;
    bool areOfBaseline = false;
};

void colorBodies(ColorBy by, Picture& picture, Legend& legend);

std::unique_ptr<PhysicsOverlay> boundsOverlay();
std::unique_ptr<PhysicsOverlay> centreOfMassOverlay();
std::unique_ptr<PhysicsOverlay> groundedOverlay();
std::unique_ptr<PhysicsOverlay> inertiaOverlay();
std::unique_ptr<PhysicsOverlay> jointOverlay();
std::unique_ptr<PhysicsOverlay> trailOverlay();
std::unique_ptr<PhysicsOverlay> triggerOverlay();
std::unique_ptr<PhysicsOverlay> velocityOverlay();
/// Without a feed, it finds the contacts before it paints.
std::unique_ptr<PhysicsOverlay> contactOverlay(ContactFeed* feed);
/// Any of those above, by its kind. Null for another kind.
std::unique_ptr<PhysicsOverlay> bodyOverlay(OverlayKind kind, ContactFeed* feed);
std::unique_ptr<PhysicsOverlay> ghostOverlay(std::function<Ghosts()> source);

} // namespace orrery
