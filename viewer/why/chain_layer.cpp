#include "viewer/why/chain_layer.h"

#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/marks.h"

#include <QPainter>

namespace orrery {
namespace {

void drawTrail(QPainter& painter, const View& view, const Pose& root, std::span<const Vec3> trail) {
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 110), 4), QPen(theme().selected, 2)}) {
        painter.setPen(pen);
        for (std::size_t index = 1; index < trail.size(); ++index)
            drawSegment(painter, view, root.apply(trail[index - 1]), root.apply(trail[index]));
    }
    constexpr double headPixels = 14;
    for (std::size_t index = trail.size(); index-- > 0;) {
        const auto ends = view.project(root.apply(trail[index]), root.apply(trail.back()));
        if (ends && distance(ends->first, ends->second) >= headPixels && isOnScreen(view, root.apply(trail.back())))
            return drawArrow(painter, ends->second + normalize(ends->first - ends->second) * headPixels, ends->second,
                             theme().selected);
    }
}

} // namespace

void drawLinkBadge(QPainter& painter, const QPointF& centre, int link, bool isCurrent) {
    const QColor& color = link == 0 ? theme().error : theme().selected;
    painter.setPen(QPen(isCurrent ? theme().text : theme().panel, isCurrent ? 2 : 1));
    painter.setBrush(color);
    painter.drawEllipse(centre, linkBadgeRadius, linkBadgeRadius);
    const QFont usual = painter.font();
    QFont small = usual;
    small.setPixelSize(link < 99 ? 10 : 7);
    small.setBold(true);
    painter.setFont(small);
    painter.setPen(theme().panel);
    painter.drawText(QRectF(centre - QPointF(12, 12), QSizeF(24, 24)), Qt::AlignCenter, QString::number(link + 1));
    painter.setFont(usual);
}

ChainLayer::ChainLayer(const Inquiry& inquiry) : inquiry_(inquiry) {
    connect(&inquiry, &Inquiry::changed, this, &ViewportLayer::repaintNeeded);
    connect(&inquiry, &Inquiry::linkChosen, this, &ViewportLayer::repaintNeeded);
}

void ChainLayer::paint(QPainter& painter, const Picture& picture) {
    const Explanation* explanation = inquiry_.explanation();
    const Playback& playback = *picture.moment->playback;
    const std::size_t world = explanation ? playback.findWorld(explanation->world) : noIndex;
    if (world == noIndex || (picture.onlyWorld != noIndex && picture.onlyWorld != world))
        return;
    const Pose root = picture.moment->tableau.placementOf(playback.worlds[world].root).pose;
    const View& view = picture.view;
    for (const Explanation::Link& link : explanation->links)
        drawTrail(painter, view, root, link.trail);

    // Of a long chain, only the links show that there is room for.
    const int labelled = std::max(inquiry_.currentLink(), 0);
    std::optional<Vec2> last;
    for (int index = -1; const Explanation::Link& link : explanation->links) {
        ++index;
        const Vec3 point = root.apply(link.point);
        if (!isOnScreen(view, point))
            continue;
        Vec2 pixel = view.project(point).value_or(Vec2(0));
        if (last && distance(*last, pixel) < 2 * linkBadgeRadius) {
            if (index != labelled && explanation->links.size() > 4)
                continue;
            pixel = *last + Vec2(2 * linkBadgeRadius, 0);
        }
        last = pixel;
        drawLinkBadge(painter, toQt(pixel), index, index == inquiry_.currentLink());
        if (index == labelled) {
            const QString text = toSentence(link.briefText);
            drawTag(painter, keptInView(tagBox(text, pixel - Vec2(0, 28)), view), text, theme().text);
        }
    }
}

} // namespace orrery
