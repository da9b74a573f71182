#include "viewer/probe/query_drawing.h"

#include "engine/core/text.h"
#include "viewer/probe/probe_report.h"
#include "viewer/qt_text.h"
#include "viewer/render/wires.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"

#include <QPainter>

#include <ranges>

namespace orrery {
namespace {

constexpr double normalPixels = 42;
constexpr std::ptrdiff_t mostMarks = 64;
constexpr qsizetype longestName = 32;

} // namespace

QueryDrawing::QueryDrawing(QPainter& painter, const Picture& picture, const Query& query, const Course& course,
                           const Result<QueryResult>& result)
    : painter_(painter), picture_(picture), view_(picture.view), query_(query), traits_(traitsOf(query.kind)),
      line_(course.line), hasAnswer_(result.has_value()), result_(result ? *result : QueryResult()),
      color_(!result ? theme().dimText : (result_.hits.empty() ? theme().error : theme().simulated)),
      travel_(result_.hits.empty() || traits_.listsAll || !traits_.isCast() ? course.length
                                                                            : result_.hits.front().distance) {}

void QueryDrawing::drawInBrief(const QString& tag) const {
    drawCourse(1.25);
    drawHits(false);
    if (const auto end = tag.isEmpty() ? std::nullopt : pixelOf(line_.at(travel_)))
        drawSmallLabel(painter_, *end, tag.left(longestName), color_);
}

void QueryDrawing::drawInFull(std::size_t carrier, const QString& tag) const {
    drawSkipped(carrier);
    drawCourse(2);
    drawHits(true);
    if (hasAnswer_)
        drawVerdict(carrier, tag.isEmpty() ? tag : tag.left(longestName) + "  ·  ");
}

void QueryDrawing::drawCourse(double width) const {
    // A dark edge keeps the line visible on a surface of any colour.
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 90), width + 2), QPen(color_, width)}) {
        painter_.setPen(pen);
        drawSegment(painter_, view_, line_.origin, line_.at(travel_));
    }
    if (const auto volume = volumeOf(query_)) {
        if (traits_.isCast())
            drawVolume(*volume, line_.origin, QPen(faded(color_, 0.55), 1));
        drawVolume(*volume, line_.at(travel_), QPen(color_, 0.75 * width));
    }
    if (const auto origin = pixelOf(line_.origin))
        drawDot(painter_, *origin, 2.5, theme().text);
    if (const auto end = pixelOf(line_.at(travel_)); end && result_.hits.empty())
        drawCross(*end);
}

void QueryDrawing::drawHits(bool withNormals) const {
    for (const Hit& hit : result_.hits | std::views::take(mostMarks)) {
        const Vec3 point = placeOf(hit);
        const auto pixel = pixelOf(point);
        if (!pixel)
            continue;
        if (withNormals) {
            const Vec3 tip = point + normalPixels * view_.metresPerPixel(view_.depthOf(point)) * hit.normal;
            drawArrow(painter_, *pixel, view_.project(tip).value_or(*pixel), theme().text);
            drawDot(painter_, *pixel, 6, theme().text);
        }
        drawDot(painter_, *pixel, 4, color_);
    }
}

void QueryDrawing::drawSkipped(std::size_t carrier) const {
    for (const Skipped& skipped : result_.skipped | std::views::take(mostMarks)) {
        if (isOwn(picture_.moment->playback->occurrences(), skipped.target, carrier))
            continue;
        if (traits_.isCast() && skipped.distance > travel_) {
            painter_.setPen(QPen(theme().text, 1, Qt::DotLine));
            drawSegment(painter_, view_, line_.at(travel_), placeOf(skipped));
        }
        const auto pixel = pixelOf(placeOf(skipped));
        if (!pixel)
            continue;
        painter_.setBrush(Qt::NoBrush);
        for (const QPen& pen : {QPen(faded(theme().panel, 0.8), 4), QPen(theme().dimText, 2)}) {
            painter_.setPen(pen);
            painter_.drawEllipse(toQt(*pixel), 8, 8);
        }
    }
}

void QueryDrawing::drawVerdict(std::size_t carrier, const QString& lead) const {
    const Playback& playback = *picture_.moment->playback;
    const auto nameOf = [&](std::size_t occurrence) {
        return toQt(playback.occurrences()[occurrence].node->name).left(longestName);
    };
    if (!result_.hits.empty()) {
        const Hit& hit = result_.hits.front();
        const QString figure = traits_.isCast() ? toQt("  ·  " + formatNumber(hit.distance, 2) + " m") : QString();
        drawLabel({placeOf(hit)}, lead + nameOf(hit.target) + figure,
                  (conjugate(view_.pose.rotation) * hit.normal).y < 0);
    } else if (const Skipped* culprit = culpritOf(playback.occurrences(), query_, result_, carrier)) {
        drawLabel({placeOf(*culprit), line_.at(travel_), line_.origin},
                  lead + nameOf(culprit->target) + ": " + toQt(reasonOf(playback, query_, *culprit)));
    } else {
        drawLabel({line_.at(travel_), line_.origin}, lead + "No hit");
    }
}

Vec3 QueryDrawing::middleOf(std::size_t occurrence) const {
    return picture_.moment->tableau.placements[occurrence].pose.position;
}

Vec3 QueryDrawing::placeOf(const Hit& hit) const {
    return traits_.isCast() ? hit.point : middleOf(hit.target);
}

Vec3 QueryDrawing::placeOf(const Skipped& skipped) const {
    return traits_.isCast() ? line_.at(skipped.distance) : middleOf(skipped.target);
}

std::optional<Vec2> QueryDrawing::pixelOf(const Vec3& point) const {
    const auto pixel = view_.project(point);
    const bool isAtEye = !view_.orthographic && view_.depthOf(point) < view_.focus / 100;
    return pixel && !isAtEye && *pixel == clamp(*pixel, Vec2(0), view_.size) ? pixel : std::nullopt;
}

void QueryDrawing::drawVolume(const Collider& volume, const Vec3& centre, const QPen& pen) const {
    if (distance(centre, view_.pose.position) < volume.bounds.radius())
        return; // Around the eye, it would only be a tangle.
    painter_.setPen(pen);
    for (const ColliderPart& part : volume.parts) {
        const Placement frame = part.meshPlacement({centre, query_.rotation});
        const auto& vertices = part.shape.mesh->vertices;
        for (const glm::uvec2& wire : wiresOf(part.shape))
            drawSegment(painter_, view_, frame.apply(Vec3(vertices[wire.x])), frame.apply(Vec3(vertices[wire.y])));
    }
}

void QueryDrawing::drawCross(const Vec2& centre) const {
    painter_.setPen(QPen(color_, 2, Qt::SolidLine, Qt::RoundCap));
    for (const Vec2& arm : {Vec2(3.5, 3.5), Vec2(3.5, -3.5)})
        painter_.drawLine(toQt(centre - arm), toQt(centre + arm));
}

void QueryDrawing::drawLabel(std::initializer_list<Vec3> places, const QString& text, bool isAbove) const {
    for (const Vec3& place : places)
        if (const auto pixel = pixelOf(place))
            return drawTag(painter_, keptInView(tagBox(text, *pixel + Vec2(0, isAbove ? -26 : 26)), view_), text,
                           color_);
}

} // namespace orrery
