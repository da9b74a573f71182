#include "editor/pose/pose_tool.h"

#include "engine/authoring/checks.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/select_tool.h"

#include <QPainter>

namespace orrery {

QString PoseTool::hint() const {
    return "Drag a link, and its joints follow. Shift keeps the link from turning; Esc cancels.";
}

void PoseTool::press(const Pointer& pointer) {
    grab_.reset();
    if (const Status grabbed = grabAt(pointer.at); !grabbed)
        editing_.refuse(grabbed.error());
    emit repaintNeeded();
}

void PoseTool::drag(const Pointer& pointer) {
    constexpr double clickTravel = 3;
    if (!isGrabbing() || (!grab_->hasMoved && distance(pointer.at, grab_->pixel) <= clickTravel))
        return;
    const JointValues values = editing_.pose();
    const View view = viewport_.view();
    const Line sight = view.lineThrough(pointer.at);
    LinkGoal& goal = grab_->goal;
    goal.position = sight.at(dot(goal.position - sight.origin, view.forward()) / dot(sight.direction, view.forward()));
    goal.slack = sight.direction;
    if (!pointer.modifiers.testFlag(Qt::ShiftModifier))
        goal.rotation.reset();
    else if (!goal.rotation)
        goal.rotation = normalize(grab_->kinematics.poses(values)[goal.link].rotation);
    Reached reached = reachFor(grab_->kinematics, values, grab_->axes, goal);
    grab_->reached = reached.position;
    grab_->hasMoved = true;
    editing_.dragTo(std::move(reached.values), grab_->axes);
}

void PoseTool::release(const Pointer& pointer) {
    drag(pointer);
    if (isGrabbing() && !grab_->hasMoved) {
        Workspace& workspace = choice_.workspace();
        const std::size_t body = grab_->kinematics.mechanism().links[grab_->goal.link].body;
        workspace.selection().set({workspace.occurrences().pathOf(body)});
    }
    if (std::exchange(grab_, std::nullopt))
        editing_.endDrag();
    emit repaintNeeded();
}

void PoseTool::cancel() {
    if (std::exchange(grab_, std::nullopt))
        editing_.cancelDrag();
    emit repaintNeeded();
}

void PoseTool::paint(QPainter& painter, const Picture& picture) {
    constexpr double ring = 9;
    const auto goal = isGrabbing() ? picture.view.project(grab_->goal.position) : std::nullopt;
    const auto grip = goal ? picture.view.project(grab_->reached) : std::nullopt;
    if (!grip)
        return;
    const bool fallsShort = distance(*goal, *grip) > ring;
    const QColor color = fallsShort ? theme().error : theme().selected;
    painter.setBrush(Qt::NoBrush);
    if (fallsShort) {
        painter.setPen(QPen(color, 1.5, Qt::DashLine));
        painter.drawLine(toQt(*grip), toQt(*goal + ring * normalize(*grip - *goal)));
    }
    for (const QPen& pen : {QPen(faded(Qt::black, 0.5), 4), QPen(color, 2)}) {
        painter.setPen(pen);
        painter.drawEllipse(toQt(*goal), ring, ring);
    }
    drawDot(painter, *grip, 3.5, theme().selected);
}

Status PoseTool::grabAt(const Vec2& pixel) {
    const auto pick = pickThroughTriggers(viewport_, pixel);
    const Mechanism* mechanism = pick ? choice_.around(pick->occurrence) : nullptr;
    const std::size_t link = mechanism ? mechanism->linkAround(pick->occurrence) : noIndex;
    if (link == noIndex)
        return fail("drag a body that a hinge, wheel or slider holds");
    const std::size_t body = mechanism->links[link].body;
    std::vector<std::size_t> axes = axesMoving(*mechanism, link, editing_.time());
    if (axes.empty())
        return fail("no hinge, wheel or slider moves {}; drag a link further out",
                    quotedName(mechanism->scene(), mechanism->nodeAt(body).id));

    const Vec3 grip = viewport_.picture().moment->tableau.placements[body].pose.inverse().apply(pick->point);
    if (mechanism != choice_.current())
        choice_.choose(*mechanism);
    editing_.beginDrag();
    grab_.emplace(Grab{Kinematics(*mechanism, choice_.workspace().moment()->tableau), std::move(axes),
                       LinkGoal{link, grip, pick->point}, pixel, pick->point});
    return {};
}

} // namespace orrery
