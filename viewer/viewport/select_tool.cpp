#include "viewer/viewport/select_tool.h"

#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/node.h"
#include "engine/timeline/surfaces.h"
#include "viewer/commands/keymap.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/bones.h"
#include "viewer/viewport/markers.h"

#include <QPainter>

#include <ranges>

namespace orrery {
namespace {

constexpr double boxThreshold = 4;

/// By the middle, unless the thing is far larger than the box, as the floor under it is.
bool catches(const QRectF& box, const Bounds& bounds, const View& view) {
    const auto pixel = view.project(bounds.centre());
    return pixel && box.contains(toQt(*pixel)) &&
           largest(bounds.size()) <
               1.5 * std::max(box.width(), box.height()) * view.metresPerPixel(view.depthOf(bounds.centre()));
}

} // namespace

std::optional<Viewport::Pick> pickThroughTriggers(const Viewport& viewport, const Vec2& pixel) {
    const Picture picture = viewport.picture();
    const Occurrences& occurrences = viewport.workspace().occurrences();
    const Line line = picture.view.lineThrough(pixel);
    std::optional<Viewport::Pick> trigger;
    for (const SurfaceHit& hit : picture.surfacesAt(pixel)) {
        if (occurrences.inherits(hit.occurrence, attr::locked))
            continue;
        const Viewport::Pick pick{hit.occurrence, line.at(hit.distance)};
        const std::size_t body = coveringBody(occurrences, hit.occurrence);
        const Node& node = *occurrences[body == noIndex ? hit.occurrence : body].node;
        if (node.isMovedByPhysics())
            return pick;
        if (!node.get(attr::colliderTrigger))
            return trigger.value_or(pick);
        trigger = trigger.value_or(pick);
    }
    return trigger;
}

Path SelectTool::pathAt(const Vec2& pixel) const {
    const Workspace& workspace = viewport_.workspace();
    const Picture picture = viewport_.picture();
    const auto markers = viewport_.markers().visibleIn(picture);
    for (const Markers::Marker& marker : markers | std::views::reverse) // The last is drawn on top.
        if (marker.box.contains(toQt(pixel)) && !workspace.occurrences().inherits(marker.occurrence, attr::locked))
            return rowOf(marker.occurrence, false);
    if (const std::size_t bone = viewport_.bones().at(picture, pixel);
        bone != noIndex && !workspace.occurrences().inherits(bone, attr::locked))
        return rowOf(bone, false);
    const auto pick = pickThroughTriggers(viewport_, pixel);
    return pick ? rowOf(pick->occurrence, true) : Path();
}

QString SelectTool::hint() const {
    const QString frame = shortcutText("view.frame_selection");
    return "Click or drag a box to select. Middle-drag or Alt+drag orbits, with Shift pans; the wheel zooms" +
           (frame.isEmpty() ? "." : "; " + frame + " frames.");
}

void SelectTool::press(const Pointer& pointer) {
    anchor_ = pointer.at;
}

void SelectTool::drag(const Pointer& pointer) {
    if (anchor_ && (box_ || distance(*anchor_, pointer.at) > boxThreshold)) {
        box_ = QRectF(toQt(*anchor_), toQt(pointer.at)).normalized();
        emit repaintNeeded();
    }
}

void SelectTool::release(const Pointer& pointer) {
    if (!anchor_)
        return;
    Selection& selection = viewport_.workspace().selection();
    const bool extends = pointer.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    if (box_) {
        std::vector<Path> paths = extends ? selection.paths() : std::vector<Path>();
        std::ranges::move(pathsIn(*box_), std::back_inserter(paths));
        selection.set(std::move(paths));
    } else if (extends) {
        selection.toggle(pathAt(pointer.at));
    } else if (!viewport_.offerClick(pointer.at)) {
        selection.set({pathAt(pointer.at)});
    }
    SelectTool::cancel();
}

void SelectTool::cancel() {
    anchor_.reset();
    box_.reset();
    emit repaintNeeded();
}

void SelectTool::paint(QPainter& painter, const Picture& /*picture*/) {
    if (!box_)
        return;
    painter.setPen(theme().accent);
    painter.setBrush(faded(theme().accent, 0.15));
    painter.drawRect(box_->translated(0.5, 0.5));
}

Path SelectTool::rowOf(std::size_t occurrence, bool preferBody) const {
    const Workspace& workspace = viewport_.workspace();
    const std::size_t body = preferBody ? coveringBody(workspace.occurrences(), occurrence) : noIndex;
    return hierarchy::rowFor(workspace.scene(), workspace.occurrences().pathOf(body == noIndex ? occurrence : body),
                             workspace.components());
}

std::vector<Path> SelectTool::pathsIn(const QRectF& box) const {
    const Picture picture = viewport_.picture();
    const Tableau& tableau = picture.moment->tableau;
    const auto isFree = [&](std::size_t occurrence) {
        return !tableau.timeline->occurrences().inherits(occurrence, attr::locked);
    };
    std::vector<Path> paths;
    for (const Surface& surface : tableau.timeline->surfaces()) {
        const bool isChunk = tableau.timeline->occurrences()[surface.occurrence].node->type == NodeType::Terrain;
        if (!isChunk && picture.shows(surface.occurrence) &&
            catches(box, roughBounds(tableau, surface), picture.view) && isFree(surface.occurrence))
            paths.push_back(rowOf(surface.occurrence, true));
    }
    for (const Markers::Marker& marker : viewport_.markers().visibleIn(picture))
        if (marker.text.isEmpty() && box.contains(marker.box.center()) && isFree(marker.occurrence))
            paths.push_back(rowOf(marker.occurrence, false));
    for (const std::size_t bone : tableau.timeline->bones())
        if (const auto pixel = picture.view.project(tableau.placements[bone].pose.position);
            viewport_.bones().isShown && pixel && box.contains(toQt(*pixel)) && picture.shows(bone) && isFree(bone))
            paths.push_back(rowOf(bone, false));
    return paths;
}

} // namespace orrery
