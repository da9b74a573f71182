#include "editor/animation/track_list.h"

#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QPainter>
#include <QWidget>

namespace orrery {
namespace {

constexpr int iconLeft = 8;
constexpr int iconSize = 14;
constexpr int nameLeft = 28;
constexpr int scrollBarWidth = 8;
constexpr double shortestThumb = 16;

} // namespace

std::vector<TrackList::Line> TrackList::linesBetween(double top, double bottom) const {
    const auto indexAt = [&](double y) {
        return static_cast<std::size_t>(std::clamp((y + scroll()) / rowHeight, 0.0, double(editing_.rows().size())));
    };
    std::vector<Line> lines;
    for (std::size_t index = indexAt(top), end = indexAt(bottom + rowHeight); index < end; ++index)
        lines.push_back(line(index));
    return lines;
}

std::vector<TrackList::Line> TrackList::visibleLines() const {
    return linesBetween(0, host_.height());
}

std::optional<TrackList::Line> TrackList::lineAt(double y) const {
    const auto lines = linesBetween(y, y);
    return lines.empty() ? std::nullopt : std::optional(lines.front());
}

std::optional<TrackList::Line> TrackList::lineOf(NodeId node, const AttributeInfo* attribute) const {
    const auto& rows = editing_.rows();
    for (std::size_t index = 0; index < rows.size(); ++index)
        if (rows[index].node == node && rows[index].attribute == attribute)
            return line(index);
    return std::nullopt;
}

int TrackList::scroll() const {
    return std::min(scroll_, overflow());
}

void TrackList::scrollTo(double pixels) {
    scroll_ = pixels > 0 ? qRound(std::min(pixels, double(overflow()))) : 0; // The top needs no list of the rows.
    host_.update();
}

bool TrackList::isOnScrollBar(const QPointF& point) const {
    return overflow() > 0 && point.x() >= width_ - scrollBarWidth && point.x() < width_;
}

double TrackList::scrollBarGearing() const {
    return overflow() / std::max(host_.height() - thumbLength(), 1.0);
}

void TrackList::paintName(QPainter& painter, const Line& line, const Node& node, const QColor& color,
                          int reserved) const {
    const AttributeInfo* attribute = line.row.attribute;
    if (!attribute)
        icon(iconNameOf(node))
            .paint(&painter, iconLeft, line.area.top() + (rowHeight - iconSize) / 2, iconSize, iconSize);
    const QRect area(nameLeft, line.area.top(), width_ - nameLeft - scrollBarWidth - reserved, rowHeight);
    const QString name = toQt(attribute ? attribute->label : std::string_view(node.name));
    painter.setPen(color);
    painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(name, Qt::ElideRight, area.width()));
}

void TrackList::paintScrollBar(QPainter& painter) const {
    if (overflow() == 0)
        return;
    const QRectF thumb(width_ - scrollBarWidth, scroll() / scrollBarGearing(), scrollBarWidth, thumbLength());
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(theme().dimText, 0.5));
    painter.drawRoundedRect(thumb.adjusted(2, 2, -2, -2), 2, 2);
}

TrackList::Line TrackList::line(std::size_t index) const {
    return {editing_.rows()[index], QRect(0, static_cast<int>(index) * rowHeight - scroll(), host_.width(), rowHeight)};
}

int TrackList::overflow() const {
    return std::max(static_cast<int>(editing_.rows().size()) * rowHeight - host_.height(), 0);
}

double TrackList::thumbLength() const {
    const double height = host_.height();
    return std::max(height * height / (height + overflow()), shortestThumb);
}

} // namespace orrery
