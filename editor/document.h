#pragma once

#include "engine/authoring/edited.h"
#include "engine/authoring/values.h"
#include "viewer/workspace.h"

#include <QUndoStack>

namespace orrery {

/// The one way in which the window changes its scene. Each change is one undo step; a refused one changes nothing.
class Document : public QObject {
    Q_OBJECT
public:
    /// Names a state of the history. Undo returns to an earlier one.
    using Revision = std::uint64_t;

    struct Version {
        Scene scene;
        Revision revision = 0;
        QString label; // Of the step that made it. Empty for the oldest.
    };

    static constexpr std::size_t usualUndoBudget = std::size_t{1} << 30;

    /// Once the history holds more bytes than the budget, its oldest steps go. The newest always stays.
    explicit Document(Workspace& workspace, std::size_t undoBudget = usualUndoBudget);

    Workspace& workspace() const { return workspace_; }
    /// Valid until the next change; copy it to keep it.
    const Scene& scene() const { return workspace_.scene(); }
    const std::vector<Path>& selection() const { return workspace_.selection().paths(); }
    std::vector<NodeId> selectedNodes() const { return nodesOf(selection()); }
    QUndoStack& history() { return history_; }
    /// Those that undo can reach and the current one, oldest first.
    std::vector<Version> versions() const;
    /// By undoing or redoing. False if the history no longer has it, and while the document is held.
    bool returnTo(Revision revision);

    Keying keying() const { return {workspace_.playhead().time(), autoKey_}; }
    void setAutoKey(bool on) { autoKey_ = on; }

    /// An error is announced by `refused`, and gives false. An edit that changes nothing adds no step.
    bool apply(const QString& label, const Result<Scene>& scene);
    bool apply(const QString& label, const Result<Edited>& edited);

    /// A gesture shows any number of previews and ends as one step. Playing stops when it begins.
    void beginGesture(const QString& label);
    bool isInGesture() const { return gesture_.has_value(); }
    /// The scene that the gesture began with, from which each preview is made; outside one, the current scene.
    const Scene& gestureStart() const { return gesture_ ? gesture_->before.scene : scene(); }
    /// Ignored outside a gesture, which an undo or another edit may have ended. An error leaves the last preview.
    void preview(const Result<Scene>& scene);
    void endGesture();
    void cancelGesture();

    /// A script's hold is a gesture during which every other edit is refused. Only `replace` breaks it.
    void hold(const QString& label);
    bool isHeld() const { return held_.has_value(); }
    void publish(const Scene& scene);
    /// As one step, or else by going back to where the hold began.
    void release(bool keep);

    /// Typed text that is not in the scene yet is a change too. `addTo` puts it into a scene, and is null for none.
    void setDraft(std::function<Scene(const Scene&)> addTo);
    Scene sceneWithDraft() const { return draft_ ? draft_(scene()) : scene(); }
    /// Makes steps of the gesture and, unless the document is held, of the draft.
    void settle();

    /// The current scene with more of its captures. That is no edit, and no undo takes it back. False while a gesture
    /// or a script has the scene.
    bool grow(const Scene& scene);

    /// Another scene, unmodified and without history.
    void replace(const Scene& scene);
    Revision revision() const { return revision_; }
    bool isModified() const { return revision_ != savedRevision_ || draft_; }
    /// The revision that is now on disk, or nothing if no state of the history is.
    void setSaved(std::optional<Revision> revision);

signals:
    void refused(const QString& reason);
    /// After a step, an undo, a redo, `hold`, `release`, `replace` or `setSaved`.
    void stateChanged();
    void draftChanged();
    /// Asks whoever has the draft to apply it.
    void draftWanted();

private:
    struct State {
        Scene scene;
        std::vector<Path> selection;
        Revision revision = 0;
    };
    struct Gesture {
        QString label;
        State before;
    };
    struct Change {
        QString label;
        State before;
        State after;
        std::size_t bytes = 0; // That only `before` holds.
    };
    class Step;

    State state() const { return {scene(), selection(), revision_}; }
    bool refusesEdits();
    bool admits(const Result<Scene>& edited);
    void record(const QString& label, State before);
    void makeRoom(std::size_t bytes);
    void restore(const State& state);

    Workspace& workspace_;
    std::size_t undoBudget_;
    QUndoStack history_;
    std::optional<Gesture> gesture_;
    std::optional<Gesture> held_;
    std::function<Scene(const Scene&)> draft_;
    Revision revision_ = 0;
    Revision lastRevision_ = 0;
    std::optional<Revision> savedRevision_ = 0;
    bool autoKey_ = false;
};

} // namespace orrery
