#include "editor/document.h"

#include "viewer/qt_text.h"

namespace orrery {

class Document::Step final : public QUndoCommand {
public:
    Step(Document& document, const QString& label, State before, State after)
        : QUndoCommand(label), document_(document), before_(std::move(before)), after_(std::move(after)) {}

    void undo() override { document_.restore(before_); }

    void redo() override {
        // The stack calls this when it takes the step, which has happened already.
        if (document_.revision_ != after_.revision)
            document_.restore(after_);
    }

private:
    Document& document_;
    State before_;
    State after_;
};

Document::Document(Workspace& workspace) : workspace_(workspace) {}

bool Document::apply(const QString& label, const Result<Scene>& scene) {
    return apply(label, scene.map([this](const Scene& edited) { return Edited{edited, selection()}; }));
}

bool Document::apply(const QString& label, const Result<Edited>& edited) {
    if (refusesEdits())
        return false;
    if (!edited) {
        emit refused(toSentence(edited.error().message));
        return false;
    }
    endGesture();
    State before = state();
    if (diff(before.scene, edited->scene).isEmpty()) {
        workspace_.selection().set(edited->selection);
        return true;
    }
    workspace_.show(before.scene.restored(edited->scene), edited->selection);
    record(label, std::move(before));
    return true;
}

void Document::beginGesture(const QString& label) {
    if (refusesEdits())
        return;
    endGesture();
    workspace_.playhead().setPlaying(false);
    gesture_ = Gesture{label, state()};
}

void Document::preview(const Result<Scene>& scene) {
    if (!gesture_)
        return;
    if (!scene)
        emit refused(toSentence(scene.error().message));
    else if (!diff(this->scene(), *scene).isEmpty())
        workspace_.show(this->scene().restored(*scene), selection());
}

void Document::endGesture() {
    if (auto gesture = std::exchange(gesture_, std::nullopt);
        gesture && !diff(gesture->before.scene, scene()).isEmpty())
        record(gesture->label, std::move(gesture->before));
}

void Document::cancelGesture() {
    if (const auto gesture = std::exchange(gesture_, std::nullopt))
        restore(gesture->before);
}

void Document::hold(const QString& label) {
    endGesture();
    held_ = Gesture{label, state()};
    emit stateChanged();
}

void Document::publish(const Scene& scene) {
    if (held_ && !diff(this->scene(), scene).isEmpty())
        workspace_.show(this->scene().restored(scene), selection());
}

void Document::release(bool keep) {
    if (!held_)
        return;
    gesture_ = std::exchange(held_, std::nullopt);
    keep ? endGesture() : cancelGesture();
    emit stateChanged();
}

bool Document::refusesEdits() {
    if (held_)
        emit refused("A script is editing the scene. Wait for it, or cancel it.");
    return held_.has_value();
}

void Document::replace(const Scene& scene) {
    held_.reset();
    gesture_.reset();
    history_.clear();
    revision_ = ++lastRevision_;
    workspace_.showAnother(scene);
    setSaved(revision_);
}

void Document::setSaved(std::optional<Revision> revision) {
    savedRevision_ = revision;
    emit stateChanged();
}

void Document::record(const QString& label, State before) {
    revision_ = ++lastRevision_;
    history_.push(new Step(*this, label, std::move(before), state()));
    emit stateChanged();
}

void Document::restore(const State& state) {
    gesture_.reset();
    revision_ = state.revision;
    workspace_.show(scene().restored(state.scene), state.selection);
    emit stateChanged();
}

} // namespace orrery
