#pragma once

#include "viewer/viewport/layer.h"
#include "viewer/why/inquiry.h"

class QPointF;

namespace orrery {

/// Draws the chain in the viewport: each link with its number where it happened, and the way from there to the next.
class ChainLayer : public ViewportLayer {
public:
    explicit ChainLayer(const Inquiry& inquiry);

    void paint(QPainter& painter, const Picture& picture) override;

private:
    const Inquiry& inquiry_;
};

/// A link's number in a disc, as the viewport and the timeline show it.
void drawLinkBadge(QPainter& painter, const QPointF& centre, int link, bool isCurrent);
inline constexpr double linkBadgeRadius = 8;

} // namespace orrery
