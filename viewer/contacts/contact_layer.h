#pragma once

#include "viewer/contacts/contact_watch.h"
#include "viewer/overlays/physics_overlays.h"

namespace orrery {

/// Marks the contacts that are listed or pinned. It takes a click on one of those, or on one that the overlay draws.
class ContactLayer : public ViewportLayer {
    Q_OBJECT

public:
    ContactLayer(ContactWatch& watch, const PhysicsOverlays& overlays);

    void paint(QPainter& painter, const Picture& picture) override;
    bool click(const Picture& picture, const Vec2& pixel) override;

signals:
    void clicked();

private:
    std::vector<ContactWatch::Row> drawnContacts(const Picture& picture) const;

    ContactWatch& watch_;
    const PhysicsOverlays& overlays_;
};

} // namespace orrery
