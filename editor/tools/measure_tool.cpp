#include "editor/tools/measure_tool.h"

#include "engine/core/text.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"

#include <QPainter>

namespace orrery {

std::optional<Vec3> MeasureTool::span() const {
    return ends_ ? std::optional(ends_->second - ends_->first) : std::nullopt;
}

QString MeasureTool::hint() const {
    return "Click two points, or drag between them, to measure. Esc clears.";
}

void MeasureTool::hover(const Pointer& pointer) {
    if (!isOpen_ || !ends_)
        return;
    ends_->second = viewport_.pointAt(pointer.at);
    emit repaintNeeded();
}

void MeasureTool::press(const Pointer& pointer) {
    const Vec3 point = viewport_.pointAt(pointer.at);
    ends_ = {isOpen_ && ends_ ? ends_->first : point, point};
    isOpen_ = !isOpen_;
    pressedAt_ = pointer.at;
    emit repaintNeeded();
}

void MeasureTool::release(const Pointer& pointer) {
    constexpr double clickTravel = 4;
    isOpen_ &= distance(pointer.at, pressedAt_) <= clickTravel;
}

void MeasureTool::cancel() {
    ends_.reset();
    isOpen_ = false;
    emit repaintNeeded();
}

void MeasureTool::paint(QPainter& painter, const Picture& picture) {
    if (!ends_)
        return;
    const auto [from, to] = *ends_;
    painter.setPen(QPen(theme().selected, 2));
    drawSegment(painter, picture.view, from, to);
    for (const Vec3& end : {from, to})
        if (const auto pixel = picture.view.project(end))
            drawDot(painter, *pixel, 4, theme().selected);
    if (const auto middle = picture.view.project((from + to) / 2.0); middle && from != to) {
        const QString text =
            toQt(fmt::format("{} m  ·  {}", formatNumber(distance(from, to), 3), formatVector(abs(to - from), 3)));
        drawTag(painter, keptInView(tagBox(text, *middle - Vec2(0, 22)), picture.view), text, theme().text);
    }
}

} // namespace orrery
