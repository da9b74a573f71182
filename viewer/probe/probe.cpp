#include "viewer/probe/probe.h"

#include "engine/core/text.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"

#include <QPainter>

namespace orrery {
namespace {

constexpr double normalPixels = 46;

} // namespace

Probe::Probe(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::momentChanged, this, &Probe::forgetResult);
    connect(&workspace, &Workspace::shownWorldChanged, this, &Probe::forgetResult);
    connect(&workspace, &Workspace::sceneReplaced, this, [this] { setRay(std::nullopt); });
}

const Result<QueryResult>& Probe::result() {
    if (!result_)
        result_ = ray_ ? raycast(*workspace_.moment(), *ray_, workspace_.shownWorld()) : QueryResult();
    return *result_;
}

void Probe::setRay(const std::optional<Ray>& ray) {
    ray_ = ray;
    forgetResult();
    emit repaintNeeded();
}

void Probe::forgetResult() {
    result_.reset();
    emit changed();
}

void Probe::paint(QPainter& painter, const Picture& picture) {
    if (!ray_)
        return;
    const Line line{ray_->origin, normalize(ray_->direction)};
    const View& view = picture.view;
    const Result<QueryResult>& answer = result();
    const Hit* hit = answer && !answer->hits.empty() ? answer->hits.data() : nullptr;
    const QColor miss = answer ? theme().error : theme().dimText;
    const Vec3 end = line.at(hit ? hit->distance : ray_->maxDistance);
    painter.setPen(hit ? QPen(theme().text, 1.5) : QPen(miss, 1.5, Qt::DashLine));
    drawSegment(painter, view, line.origin, end);
    if (const auto origin = view.project(line.origin); origin && view.depthOf(line.origin) > view.focus / 100)
        drawDot(painter, *origin, 3, theme().text);

    const auto pixel = view.project(end);
    if (!pixel || *pixel != clamp(*pixel, Vec2(0), view.size))
        return;
    QString text = answer ? "no hit" : "not simulated yet";
    if (hit) {
        const double reach = normalPixels * view.metresPerPixel(view.depthOf(end));
        drawArrow(painter, *pixel, view.project(end + reach * hit->normal).value_or(*pixel), theme().text);
        text = toQt(workspace_.occurrences()[hit->occurrence].node->name).left(40) +
               toQt("  ·  " + formatNumber(hit->distance, 2) + " m");
    }
    const QColor color = hit ? theme().world(hit->world) : miss;
    drawDot(painter, *pixel, 6, theme().text);
    drawDot(painter, *pixel, 4, color);
    const bool normalPointsDown = hit && (conjugate(view.pose.rotation) * hit->normal).y < 0;
    drawTag(painter, keptInView(tagBox(text, *pixel + Vec2(0, normalPointsDown ? -24 : 24)), view), text, color);
}

} // namespace orrery
