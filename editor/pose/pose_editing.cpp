#include "editor/pose/pose_editing.h"

#include "engine/authoring/posing/base.h"
#include "engine/authoring/posing/kinematics.h"
#include "engine/authoring/posing/poses.h"
#include "viewer/qt_text.h"

namespace orrery {

PoseEditing::PoseEditing(Document& document, MechanismChoice& choice)
    : document_(document), workspace_(document.workspace()), choice_(choice) {
    connect(&workspace_, &Workspace::sceneChanged, this, &PoseEditing::cancelDrag);
    connect(&workspace_.playhead(), &Playhead::moved, this, &PoseEditing::cancelDrag);
    connect(&choice, &MechanismChoice::changed, this, &PoseEditing::cancelDrag);
    connect(&workspace_, &Workspace::momentChanged, this, [this] {
        if (preview_ && !drag_ && workspace_.moment()->isReady())
            cancelDrag();
    });
}

JointValues PoseEditing::pose() const {
    return preview_ ? preview_->values : poseIn(*choice_.current(), *workspace_.moment());
}

void PoseEditing::beginDrag() {
    workspace_.playhead().setPlaying(false);
    if (choice_.current())
        drag_ = {pose()};
}

void PoseEditing::dragTo(JointValues values, std::vector<std::size_t> axes) {
    if (!drag_)
        return;
    drag_->axes = std::move(axes);
    preview_ = {std::move(values), workspace_.playback()};
    emit previewChanged();
}

void PoseEditing::dragAxis(std::size_t axis, double value) {
    if (!drag_)
        return;
    const Mechanism& mechanism = *choice_.current();
    JointValues values = drag_->from;
    values[axis] = mechanism.axes[axis].clamped(value);
    dragTo(mechanism.geared(std::move(values)), {axis});
}

void PoseEditing::endDrag() {
    if (!drag_)
        return;
    const Drag drag = *drag_;
    const JointValues values = pose();
    cancelDrag();
    if (std::ranges::any_of(drag.axes, [&](std::size_t axis) { return values[axis] != drag.from[axis]; }))
        applyPose("Pose " + toQt(drag.axes.size() == 1 ? choice_.current()->jointOf(drag.axes.front()).name
                                                       : choice_.current()->name()),
                  values, drag.axes);
}

void PoseEditing::cancelDrag() {
    drag_.reset();
    if (std::exchange(preview_, std::nullopt))
        emit previewChanged();
}

void PoseEditing::setAxis(std::size_t axis, double value) {
    const Mechanism& mechanism = *choice_.current();
    JointValues values = pose();
    values[axis] = mechanism.axes[axis].clamped(value);
    applyPose("Pose " + toQt(mechanism.jointOf(axis).name), mechanism.geared(std::move(values)), {&axis, 1});
}

void PoseEditing::toggleKey(std::size_t axis) {
    edit("Toggle Key", [&](const Mechanism& mechanism) { return togglePoseKey(mechanism, pose(), axis, time()); });
}

void PoseEditing::keyAll() {
    edit("Key Pose", [&](const Mechanism& mechanism) { return keyPose(mechanism, pose(), time()); });
}

void PoseEditing::reset() {
    edit("Reset Pose", [&](const Mechanism& mechanism) {
        return setPose(mechanism, JointValues(mechanism.axes.size()), posableAxes(mechanism, time()),
                       document_.keying());
    });
}

void PoseEditing::toggleBase() {
    const bool isFree = choice_.current() && isBaseFree(*choice_.current());
    edit(isFree ? "Fix Base" : "Free Base",
         [&](const Mechanism& mechanism) { return setBaseFree(mechanism, !isFree); });
}

void PoseEditing::refuse(const Error& error) {
    document_.apply({}, Result<Scene>(fail(error)));
}

void PoseEditing::decorate(Picture& picture) {
    if (!preview_ || preview_->playback != picture.moment->playback)
        return;
    if (std::exchange(preview_->source, picture.moment) != picture.moment)
        preview_->posed = std::make_shared<Moment>(
            posedMoment(*picture.moment, Kinematics(*choice_.current(), picture.moment->tableau), preview_->values));
    picture.moment = preview_->posed;
}

void PoseEditing::edit(const QString& label, const std::function<Result<Scene>(const Mechanism&)>& change) {
    if (const Mechanism* mechanism = choice_.current())
        document_.apply(label, change(*mechanism));
    else
        refuse({"there is nothing to pose: select a body that a hinge, wheel or slider holds"});
}

void PoseEditing::applyPose(const QString& label, const JointValues& values, std::span<const std::size_t> axes) {
    if (document_.apply(label, setPose(*choice_.current(), values, axes, document_.keying())) && time() > 0 &&
        !workspace_.moment()->isReady()) {
        preview_ = {values, workspace_.playback()};
        emit previewChanged();
    }
}

} // namespace orrery
