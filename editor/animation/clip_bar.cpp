#include "editor/animation/clip_bar.h"

#include "engine/core/text.h"
#include "engine/scene/attributes/clip.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

// In pixels.
constexpr double shortestBar = 8;
constexpr double endGrip = 5;
constexpr double shortestRepeat = 4;

} // namespace

ClipBar::ClipBar(const Node& clip, const TimeAxis& axis, const QRect& line)
    : axis_(axis), line_(line), timing_(ClipTiming::of(clip)), plays_(clip.get(attr::clipPlays)) {}

QRectF ClipBar::passAt(double start) const {
    const auto xOf = [this](double time) {
        return std::round(std::clamp(axis_.xOf(time), -100.0, line_.width() + 100.0));
    };
    return {QPointF(xOf(start), line_.top() + 2), QPointF(xOf(start + timing_.length), line_.bottom() - 1)};
}

ClipBar::Grip ClipBar::gripAt(double x) const {
    const QRectF bar = passAt(timing_.offset);
    if (timing_.length > 0 && std::abs(x - bar.right()) <= endGrip && x > bar.center().x())
        return Grip::End;
    const bool isOnRepeat = timing_.loops && timing_.length > 0;
    return x >= bar.left() && (isOnRepeat || x <= bar.left() + std::max(bar.width(), shortestBar)) ? Grip::Body
                                                                                                   : Grip::None;
}

void ClipBar::paint(QPainter& painter) const {
    const QColor color = plays_ ? theme().accent : theme().dimText;
    QRectF bar = passAt(timing_.offset);
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(color, plays_ ? 0.22 : 0.1));
    if (timing_.loops && timing_.length > 0) {
        const auto repeats = repeatsInView({timing_.offset, timing_.length}, axis_, line_.width());
        for (const double shift : repeats)
            painter.drawRoundedRect(passAt(timing_.offset + shift).adjusted(1, 0, 0, 0), 3, 3);
        if (repeats.empty() && bar.right() < line_.width())
            painter.drawRect(QRectF(bar.topRight(), QPointF(line_.width(), bar.bottom())));
    }

    bar.setWidth(std::max(bar.width(), shortestBar));
    painter.setBrush(faded(color, plays_ ? 0.55 : 0.22));
    painter.drawRoundedRect(bar, 3, 3);
    painter.setBrush(faded(color, plays_ ? 1 : 0.7));
    painter.drawRoundedRect(QRectF(bar.right() - 3, bar.top(), 3, bar.height()), 1.5, 1.5);

    QString label = plays_ ? "plays" : "off";
    if (timing_.speed != 1)
        label += toQt(fmt::format("  {}×", formatNumber(timing_.speed, 2)));
    const QRectF room(QPointF(std::max(bar.left(), double(TimeAxis::gutter)) + 6, bar.top()), bar.bottomRight());
    if (painter.fontMetrics().horizontalAdvance(label) + 6 < room.width()) {
        painter.setPen(plays_ ? theme().text : theme().dimText);
        painter.drawText(room, Qt::AlignVCenter, label);
    }
}

std::vector<double> repeatsInView(const Loop& loop, const TimeAxis& axis, int width) {
    std::vector<double> shifts;
    if (loop.length * axis.pixelsPerSecond() < shortestRepeat)
        return shifts;
    const double first = std::max(std::floor((axis.timeAt(TimeAxis::gutter) - loop.start) / loop.length), 1.0);
    for (int pass = 0; loop.start + (first + pass) * loop.length < axis.timeAt(width); ++pass)
        shifts.push_back((first + pass) * loop.length);
    return shifts;
}

} // namespace orrery
