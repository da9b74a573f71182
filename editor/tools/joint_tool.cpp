#include "editor/tools/joint_tool.h"

#include "engine/core/text.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/hierarchy/recorded.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"

namespace orrery {

std::optional<JointGizmo> JointTool::jointGizmo() const {
    const std::vector<Path>& paths = document_.selection();
    if (paths.size() != 1 || document_.scene().node(paths[0].back()).type != NodeType::Joint)
        return std::nullopt;
    const auto moment = document_.workspace().moment();
    const Occurrences& occurrences = moment->playback->occurrences();
    const std::size_t joint = occurrences.find(paths[0]);
    if (occurrences.inherits(joint, attr::locked) || recordedAs(document_.scene(), paths[0].back()) != Recorded::No)
        return std::nullopt;
    return JointGizmo(moment->tableau, joint, viewport().view(), drag_ ? &drag_->gizmo() : nullptr);
}

QString JointTool::jointReadout() const {
    using enum JointHandle::Kind;
    const auto gizmo = lit_ ? jointGizmo() : std::nullopt;
    const JointGizmo::Knob* knob = gizmo ? gizmo->find(*lit_) : nullptr;
    if (!knob)
        return {};
    std::string value = formatNumber(knob->value) + (lit_->isAngle() ? "°" : " m");
    if (lit_->kind == Anchor || lit_->kind == FarEnd)
        value = formatVector(knob->point, 3) + " m";
    else if (lit_->kind == Axis)
        value = formatVector(gizmo->directionOf(*lit_), 3);
    return toQt(fmt::format("{}  {}", labelOf(*lit_), knob->isOff ? "off: drag to set" : value));
}

void JointTool::hover(const Pointer& pointer) {
    const auto gizmo = jointGizmo();
    const auto handle = gizmo ? gizmo->handleAt(pointer.at) : std::nullopt;
    if (std::exchange(lit_, handle) != handle)
        emit repaintNeeded();
}

void JointTool::press(const Pointer& pointer) {
    JointTool::hover(pointer);
    if (!lit_)
        return SelectTool::press(pointer);
    document_.beginGesture("Set Joint " + toQt(labelOf(*lit_)));
    restingAt_ = pointer.at;
    if (const auto gizmo = jointGizmo(); gizmo && gizmo->find(*lit_))
        drag_.emplace(document_.workspace().moment()->tableau, *gizmo, *lit_, pointer.at);
}

void JointTool::drag(const Pointer& pointer) {
    constexpr double tremor = 2;
    if (!drag_)
        return SelectTool::drag(pointer);
    if (!document_.isInGesture() || (restingAt_ && distance(*restingAt_, pointer.at) <= tremor))
        return;
    restingAt_.reset();
    if (const auto scene = drag_->follow(pointer.at, snapping_.stepsWith(pointer.modifiers)))
        document_.preview(*scene);
}

void JointTool::release(const Pointer& pointer) {
    if (!drag_)
        return SelectTool::release(pointer);
    document_.endGesture();
    cancel();
}

void JointTool::cancel() {
    if (drag_)
        document_.cancelGesture();
    drag_.reset();
    lit_.reset();
    SelectTool::cancel();
}

void JointTool::paint(QPainter& painter, const Picture& picture) {
    SelectTool::paint(painter, picture);
    const auto gizmo = jointGizmo();
    if (!gizmo)
        return;
    gizmo->paint(painter, lit_);
    if (const QString text = jointReadout(); !text.isEmpty())
        drawTag(painter, keptInView(tagBox(text, gizmo->find(*lit_)->pixel + Vec2(0, -28)), picture.view), text,
                theme().text);
}

} // namespace orrery
