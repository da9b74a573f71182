#include "viewer/why/chain_strip.h"

#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/timeline/time_axis.h"
#include "viewer/why/chain_layer.h"

#include <QMouseEvent>
#include <QPainter>

namespace orrery {

ChainStrip::ChainStrip(Inquiry& inquiry, TimeAxis& axis) : TimeRow(inquiry.workspace(), axis), inquiry_(inquiry) {
    setObjectName("whyStrip");
    setFixedHeight(23);
    setToolTip("What led to the motion. Click a number to go there.");
    connect(&inquiry, &Inquiry::changed, this, [this] {
        setVisible(inquiry_.explanation() && !inquiry_.explanation()->links.empty());
        update();
    });
    connect(&inquiry, &Inquiry::linkChosen, this, [this] { update(); });
    hide();
}

std::vector<double> ChainStrip::badgePositions() const {
    std::vector<double> positions;
    const Explanation* explanation = inquiry_.explanation();
    for (std::size_t index = 0; explanation && index < explanation->links.size(); ++index) {
        const double x = axis().xOf(explanation->links[index].time);
        const bool givesWay = index > 0 && explanation->links.size() <= 6;
        positions.push_back(givesWay ? std::max(x, positions.back() + 2 * linkBadgeRadius) : x);
    }
    return positions;
}

void ChainStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBackground(painter);
    painter.fillRect(0, height() - 1, width(), 1, theme().border);
    const Explanation* explanation = inquiry_.explanation();
    if (!explanation || explanation->links.empty())
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().dimText);
    const QRect label(10, 0, TimeAxis::gutter - 20, height() - 1);
    const QString title = QString("Why %1 moves").arg(toQt(explanation->body.name).section('/', -1));
    painter.drawText(label, Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(title, Qt::ElideMiddle, label.width()));

    painter.setClipRect(lane());
    const double middle = (height() - 1) / 2.0;
    const auto bar = [&](double from, double to, double thickness, const QColor& color) {
        const double left = std::max(axis().xOf(from), 0.0);
        const double right = std::min<double>(axis().xOf(to), width());
        if (right > left)
            painter.fillRect(QRectF(left, middle - thickness / 2, right - left, thickness), color);
    };
    bar(explanation->links.front().time, explanation->time, 2, theme().selected);
    for (const Explanation::Link& link : explanation->links)
        bar(link.time, link.until, 8,
            faded(&link == explanation->links.data() ? theme().error : theme().selected, 0.45));
    painter.fillRect(QRectF(axis().xOf(explanation->time) - 1, middle - 6, 2, 12), theme().selected);
    paintPlayhead(painter);
    const std::vector<double> positions = badgePositions();
    const auto badge = [&](int link) {
        drawLinkBadge(painter, {positions[static_cast<std::size_t>(link)], middle}, link,
                      link == inquiry_.currentLink());
    };
    for (int link = static_cast<int>(positions.size()) - 1; link >= 0; --link)
        badge(link);
    if (inquiry_.currentLink() >= 0)
        badge(inquiry_.currentLink());
}

void ChainStrip::mousePressEvent(QMouseEvent* event) {
    const std::vector<double> positions = badgePositions();
    const auto nearest =
        std::ranges::min_element(positions, {}, [&](double x) { return std::abs(x - event->position().x()); });
    if (nearest != positions.end() && event->button() == Qt::LeftButton)
        inquiry_.choose(static_cast<int>(nearest - positions.begin()));
}

} // namespace orrery
