#include "editor/probe/probe_tool.h"

#include "engine/timeline/surfaces.h"
#include "viewer/qt_text.h"
#include "viewer/viewport/markers.h"

namespace orrery {
namespace {

constexpr double clickTravel = 4;
constexpr double slackPixels = 2;
constexpr double dropPixels = 70;    // How far above a click a downward cast starts.
constexpr double groundMargin = 0.1; // How far below its carrier a ground check ends, in metres.
constexpr Vec3 down{0, -1, 0};

/// How far the query's shape extends from its origin in a direction.
double extentAlong(const Query& query, const Vec3& direction) {
    const Vec3 local = abs(conjugate(query.rotation) * direction);
    switch (traitsOf(query.kind).form) {
    case QueryTraits::Form::Point: break;
    case QueryTraits::Form::Sphere: return query.radius;
    case QueryTraits::Form::Capsule: return query.radius + query.halfHeight * local.y;
    case QueryTraits::Form::Box: return dot(query.halfExtents, local);
    }
    return 0;
}

} // namespace

QString ProbeTool::hint() const {
    return "Click to cast from the eye, Shift+click to cast straight down, or drag from one point to another. "
           "Esc clears.";
}

void ProbeTool::press(const Pointer& pointer) {
    pressedAt_.reset();
    isDragging_ = false;
    if (const std::size_t pinned = pinnedProbeAt(pointer.at); pinned != noIndex)
        return probe_.choose(pinned);
    const View view = viewport_.view();
    const Line sight = view.lineThrough(pointer.at);
    const Vec3 point = viewport_.pointAt(pointer.at);
    if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        const double height =
            dropPixels * view.metresPerPixel(view.depthOf(point)) + extentAlong(probe_.asked().query, down);
        probe_.aim({.course = {point - height * down, down}, .place = point, .sight = sight});
    } else {
        pressedAt_ = pointer.at;
        probe_.aim({.course = sight, .place = point, .sight = sight});
    }
}

void ProbeTool::drag(const Pointer& pointer) {
    if (!pressedAt_ || (!isDragging_ && distance(*pressedAt_, pointer.at) <= clickTravel))
        return;
    isDragging_ = true;
    const View view = viewport_.view();
    const Vec3 from = restingAt(*pressedAt_, slackPixels);
    const Vec3 to = restingAt(pointer.at, 0);
    // A little further, so that it meets the surface that it ends on.
    const double reach = distance(from, to) + slackPixels * view.metresPerPixel(view.depthOf(to));
    if (from != to)
        probe_.aim({.course = {from, normalize(to - from)}, .place = viewport_.pointAt(pointer.at), .reach = reach});
}

void ProbeTool::cancel() {
    pressedAt_.reset();
    probe_.clear();
}

void ProbeTool::aimDownFrom(std::size_t occurrence) {
    const auto moment = probe_.workspace().moment();
    const Vec3 origin = moment->tableau.placements[occurrence].pose.position;
    const Bounds bounds = visibleExtent(moment->tableau, occurrence).bounds;
    const double toFeet = bounds.isEmpty() ? 1 : std::max(origin.y - bounds.min.y, 0.0);
    const double lead = std::min(extentAlong(probe_.asked().query, down), toFeet);
    probe_.aim({.course = {origin, down},
                .place = origin + toFeet * down,
                .reach = std::round((toFeet - lead + groundMargin) * 100) / 100,
                .carrier = occurrence});
}

Vec3 ProbeTool::restingAt(const Vec2& pixel, double gapPixels) const {
    const Picture picture = viewport_.picture();
    const Vec3 point = viewport_.pointAt(pixel);
    if (viewport_.navigator().flatWorld())
        return point;
    const std::vector<SurfaceHit> surfaces = picture.surfacesAt(pixel);
    if (surfaces.empty())
        return point;
    const Vec3& normal = surfaces.front().normal;
    const double gap = gapPixels * picture.view.metresPerPixel(picture.view.depthOf(point));
    return point + (extentAlong(probe_.asked().query, normal) + gap) * normal;
}

std::size_t ProbeTool::pinnedProbeAt(const Vec2& pixel) const {
    for (const Markers::Marker& marker : viewport_.markers().visibleIn(viewport_.picture()))
        if (marker.box.contains(toQt(pixel)) &&
            probe_.workspace().occurrences()[marker.occurrence].node->type == NodeType::Probe)
            return marker.occurrence;
    return noIndex;
}

} // namespace orrery
