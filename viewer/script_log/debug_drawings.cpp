#include "viewer/script_log/debug_drawings.h"

#include "viewer/qt_text.h"
#include "viewer/script_log/log_layer.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/marks.h"

#include <QPainter>

#include <ranges>

namespace orrery {
namespace {

class DrawingPainter {
public:
    DrawingPainter(QPainter& painter, const Picture& picture) : painter_(painter), picture_(picture) {}

    bool isFull() const { return marks_ == mostMarks; }

    void paint(std::size_t world, const DebugDrawing& drawing) {
        const Moment& moment = *picture_.moment;
        if (world >= moment.worlds.size() || (picture_.onlyWorld != noIndex && picture_.onlyWorld != world))
            return;
        const View& view = picture_.view;
        const Pose root = moment.tableau.placementOf(moment.playback->worlds[world].root).pose;
        const Vec4f rgba = drawing.color.value_or(toRgba(theme().selected));
        const QColor color = faded(toColor(rgba), rgba.a);
        const std::size_t stride = drawing.kind == DebugDrawing::Kind::Lines ? 2 : 1;
        painter_.setPen(QPen(color, 1.25));
        for (std::size_t index = 0; index + stride <= drawing.points.size() && !isFull(); index += stride, ++marks_) {
            const Vec3 point = root.apply(drawing.points[index]);
            if (stride == 2)
                drawSegment(painter_, view, point, root.apply(drawing.points[index + 1]));
            else if (const auto pixel = pixelOf(point))
                drawDot(painter_, *pixel, 3, color);
        }
        if (drawing.label.empty() || labels_ == mostLabels)
            return;
        if (const auto pixel = pixelOf(root.apply(drawing.points.front()))) {
            ++labels_;
            drawSmallLabel(painter_, *pixel, toQt(drawing.label).left(longestLabel).simplified(), theme().text);
        }
    }

private:
    static constexpr std::size_t mostMarks = 5000;
    static constexpr std::size_t mostLabels = 64;
    static constexpr qsizetype longestLabel = 80;

    std::optional<Vec2> pixelOf(const Vec3& point) const {
        return isOnScreen(picture_.view, point) ? picture_.view.project(point) : std::nullopt;
    }

    QPainter& painter_;
    const Picture& picture_;
    std::size_t marks_ = 0;
    std::size_t labels_ = 0;
};

} // namespace

void paintDebugDrawings(QPainter& painter, const Picture& picture, const RecentSteps& recent,
                        std::span<const LastingDrawing> lasting) {
    constexpr double rounding = 1e-9;
    const double time = picture.moment->tableau.time.value_or(0);
    DrawingPainter each(painter, picture);
    for (const RecentSteps::Step& step : recent.steps())
        for (const DebugDrawing& drawing : step.scripts->drawings)
            if (step.isUnderWay || time - step.time + rounding < drawing.seconds)
                each.paint(step.world, drawing);
    for (const auto& [world, start, drawing] : lasting | std::views::reverse)
        if (const double age = time - start;
            age > LogLayer::recentSeconds && age + rounding < drawing.seconds && !each.isFull())
            each.paint(world, drawing);
    if (each.isFull()) {
        const QString note = "Some drawings are left out";
        drawTag(painter, keptInView(tagBox(note, picture.view.size), picture.view), note, theme().dimText);
    }
}

} // namespace orrery
