#include "viewer/overlays/legend.h"

#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/marks.h"

#include <QPainter>

namespace orrery {
namespace {

constexpr double roomForAxes = 92;
constexpr double margin = 8;
constexpr double gap = 4;
constexpr double rowHeight = 16;
constexpr double widest = 290;

} // namespace

void Legend::add(Mark mark, const QColor& color, const QString& text, double pixels) {
    rows_.push_back({mark, color, text, pixels});
}

void Legend::addLimit(const QString& which, std::size_t shown, std::size_t all) {
    if (shown < all)
        addNote(QString("%1 %2 of %3").arg(which).arg(shown).arg(all));
}

void Legend::addLabel(const Vec3& point, const Vec2& offset, const QString& text, const QColor& color) {
    labels_.push_back({point, offset, text, color});
}

QStringList Legend::lines() const {
    QStringList lines;
    for (const Row& row : rows_)
        lines << row.text;
    return lines;
}

void Legend::paint(QPainter& painter, const View& view, bool isBelowAxes) const {
    QFont small = painter.font();
    small.setPixelSize(11);
    painter.setFont(small);
    const QRectF taken = paintRows(painter, view, isBelowAxes ? roomForAxes : margin);
    for (const auto& [point, offset, text, color] : labels_) {
        const auto pixel = view.project(point);
        if (!pixel || !isOnScreen(view, point))
            continue;
        QRectF box(0, 0, QFontMetricsF(small).horizontalAdvance(text) + 12, 17);
        box.moveCenter(toQt(*pixel + offset));
        box = keptInView(box.toAlignedRect(), view);
        if (box.intersects(taken))
            box.moveRight(taken.left() - gap);
        drawTag(painter, box, text, color);
    }
}

QRectF Legend::paintRows(QPainter& painter, const View& view, double top) const {
    const QFontMetricsF metrics(painter.font());
    QRectF taken;

    // Rows that do not fit below each other go on in a column to the left.
    const auto rowsThatFit = static_cast<std::size_t>(std::max((view.size.y - top - 2 * margin) / rowHeight, 1.0));
    double right = view.size.x - margin;
    for (std::span<const Row> rest = rows_; !rest.empty();) {
        const auto column = rest.first(std::min(rowsThatFit, rest.size()));
        rest = rest.subspan(column.size());
        double width = 0;
        for (const Row& row : column)
            width = std::clamp(std::ceil(row.indent() + metrics.horizontalAdvance(row.text)) + 1, width, widest);
        const QRectF box(right - width - 2 * margin, top, width + 2 * margin,
                         rowHeight * static_cast<double>(column.size()) + margin);
        drawTag(painter, box, {}, {});
        QRectF line(box.left() + margin, top + margin / 2, width, rowHeight);
        for (const Row& row : column) {
            row.paintMark(painter, {line.left(), line.center().y()});
            painter.setPen(row.mark == Mark::None ? theme().dimText : theme().text);
            painter.drawText(line.adjusted(row.indent(), 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                             metrics.elidedText(row.text, Qt::ElideMiddle, width - row.indent()));
            line.translate(0, rowHeight);
        }
        right = box.left() - gap;
        taken |= box;
    }
    return taken;
}

void Legend::Row::paintMark(QPainter& painter, const Vec2& start) const {
    const Vec2 end = start + Vec2(pixels, 0);
    switch (mark) {
    case Mark::None: return;
    case Mark::Dot: return drawDot(painter, (start + end) / 2.0, 4, color);
    case Mark::Arrow: return drawArrow(painter, start, end, color, 1.5);
    case Mark::Line: return painter.fillRect(QRectF(start.x, start.y - 1, pixels, 2), color);
    case Mark::Swatch:
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        return painter.drawRoundedRect(QRectF(start.x, start.y - pixels / 2, pixels, pixels), 2, 2);
    }
}

} // namespace orrery
