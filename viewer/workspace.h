#pragma once

#include "engine/scene/diff.h"
#include "engine/scene/hierarchy/hierarchy.h"
#include "engine/stage/stage.h"
#include "viewer/playhead.h"
#include "viewer/selection.h"

namespace orrery {

/// What the panels of one window share: the stage, the playhead and the selection. It never waits for physics.
class Workspace : public QObject {
    Q_OBJECT
public:
    explicit Workspace(SimulationOptions options = {});

    Stage& stage() { return stage_; }
    Playhead& playhead() { return playhead_; }
    Selection& selection() { return selection_; }

    /// These three stay valid until the scene next changes.
    const Scene& scene() const { return playback_->scene(); }
    const Occurrences& occurrences() const { return playback_->occurrences(); }
    const std::shared_ptr<const Playback>& playback() const { return playback_; }
    /// At the playhead.
    std::shared_ptr<const Moment> moment();
    std::vector<std::size_t> selectedOccurrences() const;
    bool isSimulating() const { return progressTimer_.isActive(); }

    /// Shows an edited scene, with the playhead where it is. Selected paths that have gone are dropped.
    void show(const Scene& scene, std::vector<Path> selection);
    /// Panels are being told of a new scene. Another would pull it from under them.
    bool isChanging() const { return isChanging_; }
    /// Shows another scene from its start.
    void showAnother(const Scene& scene);

    /// An index into the playback's worlds, or `noIndex` for all.
    std::size_t shownWorld() const;
    void setShownWorld(std::size_t world);
    hierarchy::Components components() const { return components_; }
    void setComponents(hierarchy::Components components);

signals:
    void sceneChanged(const orrery::SceneDiff& diff);
    /// Follows `sceneChanged` when it is another scene altogether.
    void sceneReplaced();
    /// The playhead has moved, the scene has changed, or a recording has come closer to the playhead.
    void momentChanged();
    void progressChanged();
    void shownWorldChanged();
    void componentsChanged();
    /// No gesture is under way, so all that was shown since the last time was one edit.
    void settled();
    /// Any panel may ask for a node's script to be shown. Lines count from 1; 0 is its error, if it has one.
    void scriptRequested(const orrery::Path& node, int line);

private:
    void followProgress();
    void forgetMoment();

    Stage stage_;
    Playhead playhead_;
    Selection selection_{[this](const Path& path) { return scene().contains(path); }};
    QTimer progressTimer_;
    std::shared_ptr<const Playback> playback_;
    std::shared_ptr<const Moment> moment_;
    std::optional<WorldId> shownWorld_;
    hierarchy::Components components_ = hierarchy::Components::Hidden;
    bool isChanging_ = false;
};

} // namespace orrery
