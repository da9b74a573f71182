#include "editor/tools/transform_tool.h"

#include "editor/tools/collider_edits.h"
#include "engine/authoring/transform.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/recorded.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"

namespace orrery {
namespace {

/// The pivot of a larger selection is the middle of these.
constexpr std::size_t mostAveraged = 200;

QString verbOf(GizmoMode mode) {
    return std::array{"Move", "Rotate", "Scale"}[static_cast<std::size_t>(mode)];
}

} // namespace

std::optional<Gizmo> TransformTool::gizmo() const {
    const auto moment = document().workspace().moment();
    const Path current = document().workspace().selection().current();
    auto frame = options_.editsCollider ? colliderFrame(moment->tableau, current) : nodeFrame(moment->tableau);
    if (!frame)
        return std::nullopt;
    if (!options_.local && options_.mode != GizmoMode::Scale)
        frame->rotation = viewport().navigator().plane().value_or(Pose()).rotation;
    return Gizmo(options_.mode, *frame, viewport().view());
}

QString TransformTool::hint() const {
    return QString("Drag a handle to %1 the %2. Ctrl snaps; Esc cancels. Click or drag elsewhere to select.")
        .arg(verbOf(options_.mode).toLower(), options_.editsCollider ? "selected body's collider" : "selection");
}

void TransformTool::hover(const Pointer& pointer) {
    JointTool::hover(pointer);
    const auto shown = isOnJointHandle() ? std::nullopt : gizmo();
    const auto handle = shown ? shown->handleAt(pointer.at) : std::nullopt;
    if (std::exchange(lit_, handle) != handle)
        emit repaintNeeded();
}

void TransformTool::press(const Pointer& pointer) {
    hover(pointer);
    if (!lit_)
        return JointTool::press(pointer);
    document().beginGesture(verbOf(options_.mode) + (options_.editsCollider ? " Collider" : ""));
    start_ = document().workspace().moment()->tableau;
    if (const auto shown = gizmo())
        drag_.emplace(*shown, *lit_, pointer.at);
}

void TransformTool::drag(const Pointer& pointer) {
    if (!drag_)
        return JointTool::drag(pointer);
    if (!document().isInGesture())
        return; // It was refused, or another edit has ended it, so the selection may not be that of `start_`.
    if (const auto change = drag_->follow(pointer.at, snapping().stepsWith(pointer.modifiers))) {
        readout_ = toQt(change->readout);
        document().preview(changed(*change, drag_->gizmo().frame()));
        emit repaintNeeded();
    }
}

void TransformTool::release(const Pointer& pointer) {
    if (!drag_)
        return JointTool::release(pointer);
    document().endGesture();
    cancel();
}

void TransformTool::cancel() {
    document().cancelGesture();
    drag_.reset();
    lit_.reset();
    start_ = {};
    readout_.clear();
    JointTool::cancel();
}

void TransformTool::paint(QPainter& painter, const Picture& picture) {
    if (const auto shown = gizmo())
        shown->paint(painter, lit_);
    JointTool::paint(painter, picture);
    if (drag_ && !readout_.isEmpty())
        drawTag(painter, keptInView(tagBox(readout_, drag_->pointer() + Vec2(30, -28)), picture.view), readout_,
                theme().text);
}

std::optional<Pose> TransformTool::nodeFrame(const Tableau& tableau) const {
    const Occurrences& occurrences = tableau.timeline->occurrences();
    const auto paths = std::span(document().selection()).last(std::min(document().selection().size(), mostAveraged));
    const AttributeInfo& dragged = options_.mode == GizmoMode::Scale ? attr::scale : attr::position;
    Bounds origins;
    Quat rotation = noRotation;
    for (const Path& path : topmost({paths.begin(), paths.end()})) {
        const std::size_t occurrence = occurrences.find(path);
        if (occurrences.inherits(occurrence, attr::locked) || occurrences[occurrence].node->type == NodeType::Clip ||
            isRecorded(recordedAs(occurrences.scene(), path.back()), dragged))
            continue;
        const Pose pose = editablePlacement(tableau, occurrence).pose;
        origins.add(pose.position);
        rotation = pose.rotation;
    }
    return origins.isEmpty() ? std::nullopt : std::optional(Pose{origins.centre(), rotation});
}

Result<Scene> TransformTool::changed(const GizmoChange& change, const Pose& frame) const {
    const std::vector<Path>& paths = document().selection();
    if (paths.empty())
        return document().gestureStart();
    if (options_.editsCollider)
        return changeCollider(start_, paths.back(), options_.mode, change);
    if (options_.mode == GizmoMode::Move)
        return translate(start_, paths, change.offset, document().keying());
    if (options_.mode == GizmoMode::Rotate)
        return rotate(start_, paths, frame.position, change.axis, change.degrees, document().keying());
    return scale(start_, paths, frame.position, frame.rotation, change.factors, document().keying());
}

} // namespace orrery
