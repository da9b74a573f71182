#pragma once

#include "viewer/overlays/legend.h"
#include "viewer/render/picture.h"

#include <functional>

namespace orrery {

/// One thing that the viewport can show of physics. It bounds what it draws, and tells the legend.
class PhysicsOverlay {
public:
    virtual ~PhysicsOverlay() = default;

    virtual void decorate(Picture& /*picture*/, Legend& /*legend*/) {}
    virtual void paint(QPainter& /*painter*/, const Picture& /*picture*/, Legend& /*legend*/) {}
    /// It has been switched off, and lets go of what it has worked out.
    virtual void rest() {}
};

class Comparisons;

enum class ColorBy : std::uint8_t { Material, World, Layer, Sleep, Speed };

void colorBodies(ColorBy by, Picture& picture, Legend& legend);

std::unique_ptr<PhysicsOverlay> boundsOverlay();
std::unique_ptr<PhysicsOverlay> centreOfMassOverlay();
std::unique_ptr<PhysicsOverlay> groundedOverlay();
std::unique_ptr<PhysicsOverlay> jointOverlay();
std::unique_ptr<PhysicsOverlay> trailOverlay();
std::unique_ptr<PhysicsOverlay> triggerOverlay();
std::unique_ptr<PhysicsOverlay> velocityOverlay();
/// It calls `repaint` when its worker has found contacts.
std::unique_ptr<PhysicsOverlay> contactOverlay(std::function<void()> repaint);
std::unique_ptr<PhysicsOverlay> ghostOverlay(Comparisons& comparisons);

} // namespace orrery
