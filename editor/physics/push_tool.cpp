#include "editor/physics/push_tool.h"

#include "engine/authoring/physics/physics_edits.h"
#include "engine/plan/body_parts.h"
#include "viewer/overlays/push_arrows.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/select_tool.h"

namespace orrery {
namespace {

constexpr double clickTravel = 4;

/// From `point` to where a line meets the plane through it, unless the line only grazes that.
std::optional<Vec3> reachInPlane(const Vec3& point, const Vec3& normal, const Line& line) {
    const double slope = dot(line.direction, normal);
    const double along = dot(point - line.origin, normal) / slope;
    return std::abs(slope) > 0.1 && along > 0 ? std::optional(line.at(along) - point) : std::nullopt;
}

} // namespace

PushTool::PushTool(Document& document, Viewport& viewport) : document_(document), viewport_(viewport) {
    connect(&document.workspace(), &Workspace::sceneChanged, this, &PushTool::cancel);
}

std::optional<Vec3> PushTool::velocity() const {
    return grab_ ? std::optional(grab_->arrow / pushArrowSeconds) : std::nullopt;
}

QString PushTool::hint() const {
    return "Drag an arrow out of a dynamic body to push it at the playhead. Shift keeps it level; Esc cancels.";
}

void PushTool::press(const Pointer& pointer) {
    if (auto grab = grabAt(pointer.at)) {
        document_.workspace().playhead().setPlaying(false);
        grab_ = *std::move(grab);
        emit repaintNeeded();
    } else {
        document_.apply("Push", Result<Scene>(fail(grab.error())));
    }
}

void PushTool::drag(const Pointer& pointer) {
    if (!grab_)
        return;
    grab_->arrow = distance(pointer.at, grab_->pixel) > clickTravel ? arrowTo(*grab_, pointer) : Vec3(0);
    emit repaintNeeded();
}

void PushTool::release(const Pointer& pointer) {
    drag(pointer);
    const auto grab = std::exchange(grab_, std::nullopt);
    if (grab && grab->arrow != Vec3(0))
        document_.apply("Push",
                        addPush(grab->tableau, grab->body, grab->point, grab->mass * grab->arrow / pushArrowSeconds));
    emit repaintNeeded();
}

void PushTool::cancel() {
    grab_.reset();
    emit repaintNeeded();
}

void PushTool::paint(QPainter& painter, const Picture& picture) {
    if (!grab_)
        return;
    drawPush(painter, picture.view, grab_->point, grab_->arrow / pushArrowSeconds, theme().selected, grab_->mass);
    drawDot(painter, grab_->pixel, 4, theme().selected);
}

Result<PushTool::Grab> PushTool::grabAt(const Vec2& pixel) const {
    const auto moment = document_.workspace().moment();
    const auto pick = pickThroughTriggers(viewport_, pixel);
    if (!pick)
        return fail("start the arrow on a dynamic body");
    const std::size_t covering = coveringBody(moment->playback->occurrences(), pick->occurrence);
    const std::size_t body = covering == noIndex ? pick->occurrence : covering;
    ORRERY_TRY(checkPushable(moment->tableau, body));
    const auto mass = massOf(*moment, body);
    if (!mass)
        return fail("the body's mass is not known until its world has started; try again in a moment");
    return Grab{moment->tableau, body, *mass, pixel, pick->point};
}

/// Across the view, or in the plane that the body or Shift keeps it to.
Vec3 PushTool::arrowTo(const Grab& grab, const Pointer& pointer) const {
    const Occurrence& body = grab.tableau.timeline->occurrences()[grab.body];
    const Quat world = grab.tableau.placementOf(body.physicsRoot).pose.rotation;
    const bool isLevel = pointer.modifiers.testFlag(Qt::ShiftModifier);
    const View view = viewport_.view();
    const Line line = view.lineThrough(pointer.at);
    const Vec3 across = reachInPlane(grab.point, view.forward(), line).value_or(Vec3(0));
    if (!body.isFlat && !isLevel)
        return across;
    const Vec3 inPlane = reachInPlane(grab.point, world * unitAxis(body.isFlat ? 2 : 1), line).value_or(across);
    return world * (conjugate(world) * inPlane * Vec3(1, isLevel ? 0 : 1, body.isFlat ? 0 : 1));
}

} // namespace orrery
