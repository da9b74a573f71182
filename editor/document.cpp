#include "editor/document.h"

#include "engine/capture/growth.h"
#include "engine/scene/footprint.h"
#include "engine/scene/hierarchy/recorded.h"
#include "viewer/qt_text.h"

#include <utility>

namespace orrery {

class Document::Step final : public QUndoCommand {
public:
    /// `earlierBytes` are those of all the steps before it.
    Step(Document& document, Change change, std::size_t earlierBytes)
        : QUndoCommand(change.label), document_(document), change_(std::move(change)),
          bytesSoFar_(earlierBytes + change_.bytes) {}

    static const Step& at(const QUndoStack& history, int index) {
        return static_cast<const Step&>(*history.command(index));
    }
    /// Of the steps that can be undone.
    static std::size_t bytesOf(const QUndoStack& history) {
        return history.canUndo() ? at(history, history.index() - 1).bytesSoFar_ : 0;
    }
    const Change& change() const { return change_; }

    void undo() override { document_.restore(change_.before); }

    void redo() override {
        // The stack first calls this when it takes the step, which has happened already.
        if (std::exchange(isTaken_, true))
            document_.restore(change_.after);
    }

private:
    Document& document_;
    Change change_;
    std::size_t bytesSoFar_;
    bool isTaken_ = false;
};

Document::Document(Workspace& workspace, std::size_t undoBudget) : workspace_(workspace), undoBudget_(undoBudget) {
    connect(this, &Document::stateChanged, this, [this] {
        if (!isInGesture())
            emit workspace_.settled();
    });
}

std::vector<Document::Version> Document::versions() const {
    const State oldest = history_.canUndo() ? Step::at(history_, 0).change().before : state();
    std::vector<Version> versions{{oldest.scene, oldest.revision}};
    for (int index = 0; index < history_.index(); ++index) {
        const Change& change = Step::at(history_, index).change();
        versions.push_back({change.after.scene, change.after.revision, change.label});
    }
    return versions;
}

bool Document::returnTo(Revision revision) {
    if (refusesEdits())
        return false;
    settle();
    for (int index = 0; index < history_.count() && revision_ != revision; ++index) {
        if (const Change& change = Step::at(history_, index).change(); change.before.revision == revision)
            history_.setIndex(index);
        else if (change.after.revision == revision)
            history_.setIndex(index + 1);
    }
    return revision_ == revision;
}

bool Document::apply(const QString& label, const Result<Scene>& scene) {
    return apply(label, scene.map([this](const Scene& edited) { return Edited{edited, selection()}; }));
}

bool Document::apply(const QString& label, const Result<Edited>& edited) {
    if (refusesEdits())
        return false;
    if (!admits(edited.map([](const Edited& result) { return result.scene; })))
        return false;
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
    if (gesture_ && admits(scene) && !diff(this->scene(), *scene).isEmpty())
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
    return held_ || workspace_.isChanging();
}

bool Document::admits(const Result<Scene>& edited) {
    const Status status = edited.and_then([this](const Scene& next) { return checkKeepsRecorded(scene(), next); });
    if (!status)
        emit refused(toSentence(status.error().message));
    return status.has_value();
}

bool Document::grow(const Scene& scene) {
    if (gesture_ || held_ || workspace_.isChanging())
        return false;
    workspace_.show(scene, selection());
    return true;
}

void Document::setDraft(std::function<Scene(const Scene&)> addTo) {
    draft_ = std::move(addTo);
    emit draftChanged();
}

void Document::settle() {
    endGesture();
    emit draftWanted();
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
    const std::size_t bytes = bytesBeside(before.scene, scene()) + before.selection.size() * sizeof(Path);
    if (Step::bytesOf(history_) + bytes > undoBudget_)
        makeRoom(bytes);
    history_.push(new Step(*this, {label, std::move(before), state(), bytes}, Step::bytesOf(history_)));
    emit stateChanged();
}

/// A QUndoStack cannot drop its oldest steps, so it is filled again, with room to spare so that this is rare.
void Document::makeRoom(std::size_t bytes) {
    std::vector<Change> kept;
    for (int index = history_.index() - 1; index >= 0; --index) {
        const Change& change = Step::at(history_, index).change();
        bytes += change.bytes;
        if (bytes > undoBudget_ - undoBudget_ / 8)
            break;
        kept.push_back(change);
    }
    const QSignalBlocker quiet(history_);
    history_.clear();
    for (; !kept.empty(); kept.pop_back())
        history_.push(new Step(*this, std::move(kept.back()), Step::bytesOf(history_)));
}

void Document::restore(const State& state) {
    gesture_.reset();
    revision_ = state.revision;
    workspace_.show(scene().restored(withFootageOf(scene().restored(state.scene), scene())), state.selection);
    emit stateChanged();
}

} // namespace orrery
