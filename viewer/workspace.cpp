#include "viewer/workspace.h"

#include "engine/scene/attributes/settings.h"
#include "engine/script/behaviours.h"

#include <QScopedValueRollback>

namespace orrery {

Workspace::Workspace(SimulationOptions options)
    : stage_(withLua(std::move(options))), playback_(stage_.lock().playback()) {
    progressTimer_.setInterval(40);
    connect(&progressTimer_, &QTimer::timeout, this, &Workspace::followProgress);
    connect(&playhead_, &Playhead::moved, this, &Workspace::forgetMoment);
}

std::shared_ptr<const Moment> Workspace::moment() {
    if (!moment_) {
        const auto lock = stage_.lock();
        const Materialized frame(lock, playhead_.time());
        moment_ = lock.moment();
    }
    return moment_;
}

std::vector<std::size_t> Workspace::selectedOccurrences() const {
    std::vector<std::size_t> found;
    for (const Path& path : selection_.paths())
        found.push_back(occurrences().find(path));
    std::erase(found, noIndex);
    return found;
}

void Workspace::show(const Scene& scene, std::vector<Path> selection) {
    if (!stage_.publish(scene))
        return; // Only inside a Materialized block, and none outlives a read.
    const auto before = std::exchange(playback_, stage_.lock().playback());
    const QScopedValueRollback changing(isChanging_, true);
    moment_.reset();
    stage_.request(this->scene().settings().get(attr::duration));
    progressTimer_.start();
    if (shownWorld() == noIndex)
        shownWorld_.reset();

    // No panel may see a selected path that is not in the scene, nor hear of the selection before the scene.
    QSignalBlocker quiet(selection_);
    const bool isOtherSelection = selection_.set(std::move(selection));
    quiet.unblock();
    emit sceneChanged(diff(before->scene(), this->scene()));
    if (isOtherSelection)
        emit selection_.changed();
    playhead_.setTimeline(this->scene().settings().get(attr::duration), this->scene().settings().get(attr::fps));
    followProgress();
    forgetMoment();
}

void Workspace::showAnother(const Scene& scene) {
    playhead_.setPlaying(false);
    playhead_.setRange(std::nullopt);
    playhead_.seek(0);
    shownWorld_.reset();
    show(this->scene().restored(scene), {});
    emit sceneReplaced();
}

std::size_t Workspace::shownWorld() const {
    return shownWorld_ ? playback_->findWorld(*shownWorld_) : noIndex;
}

void Workspace::setShownWorld(std::size_t world) {
    shownWorld_ = world == noIndex ? std::nullopt : std::optional(playback_->worlds[world].id);
    emit shownWorldChanged();
}

void Workspace::setComponents(hierarchy::Components components) {
    if (std::exchange(components_, components) != components)
        emit componentsChanged();
}

void Workspace::followProgress() {
    double horizon = infinity;
    for (const PlayedWorld& world : playback_->worlds)
        if (!world.isSettledAt(playhead_.duration()))
            horizon = std::min(horizon, world.recordedUntil());
    playhead_.setHorizon(horizon);
    if (horizon == infinity)
        progressTimer_.stop();
    if (moment_ && !moment_->isReady())
        forgetMoment();
    emit progressChanged();
}

void Workspace::forgetMoment() {
    moment_.reset();
    emit momentChanged();
}

} // namespace orrery
