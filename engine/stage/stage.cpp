#include "engine/stage/stage.h"

namespace orrery {

StageLock::StageLock(Stage& stage) : stage_(stage), held_(stage.mutex_) {}

const Scene& StageLock::scene() const {
    return playback()->scene();
}

const std::shared_ptr<const Playback>& StageLock::playback() const {
    return stage_.simulation_.playback();
}

const std::shared_ptr<const Moment>& StageLock::moment() const {
    if (stage_.materialized_)
        return stage_.materialized_;
    if (!stage_.authored_ || !stage_.authored_->isReady())
        stage_.authored_ = std::make_shared<const Moment>(Moment::of(playback(), std::nullopt));
    return stage_.authored_;
}

Status Stage::publish(const Scene& scene) {
    Plan plan = simulation_.plan(scene, currentPlayback()->timeline.get());
    const std::scoped_lock lock(mutex_);
    if (openBlocks_ > 0)
        return fail("the scene cannot be edited while it is materialized");
    authored_.reset();
    latest_.reset();
    simulation_.load(std::move(plan));
    return {};
}

void Stage::request(double time) {
    simulation_.request(*currentPlayback(), time);
}

Status Stage::await(double time) {
    return simulation_.await(*currentPlayback(), time);
}

std::shared_ptr<const Playback> Stage::currentPlayback() {
    return lock().playback();
}

std::shared_ptr<const Moment> Stage::momentAt(double time) {
    if (!latest_ || latest_->tableau.time != time || !latest_->isReady())
        latest_ = std::make_shared<const Moment>(Moment::of(simulation_.playback(), time));
    return latest_;
}

Materialized::Materialized(const StageLock& lock, Time time) : stage_(lock.stage_), outer_(stage_.materialized_) {
    if (time)
        stage_.materialized_ = stage_.momentAt(*time);
    ++stage_.openBlocks_;
}

Materialized::~Materialized() {
    stage_.materialized_ = std::move(outer_);
    --stage_.openBlocks_;
}

} // namespace orrery
