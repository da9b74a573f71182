#include "editor/fork/drift_watch.h"

#include "engine/capture/compare/drift_text.h"
#include "engine/capture/compare/ghost.h"
#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/settings.h"
#include "viewer/qt_text.h"

#include <mutex>
#include <utility>

namespace orrery {

struct DriftWatch::Mailbox {
    std::mutex mutex;
    std::optional<DriftReport> latest;
};

DriftWatch::DriftWatch(Workspace& workspace, GhostFile& ghost, Notices& notices)
    : workspace_(workspace), ghost_(ghost), notices_(notices), notice_(notices, topic, worker_, [this] { cancel(); }) {
    polling_.setInterval(80);
    connect(&polling_, &QTimer::timeout, this, &DriftWatch::collect);
    connect(&ghost, &GhostFile::changed, this, &DriftWatch::followGhost);
    connect(&ghost, &GhostFile::givenUp, this, [this] {
        announces_ = false;
        problem_ = "The ghost is not read";
        emit changed();
    });
    connect(&workspace, &Workspace::sceneChanged, this, &DriftWatch::followScene);
    connect(&workspace, &Workspace::sceneReplaced, this, [this] { announces_ = false; });
}

std::span<const DriftReport::Sample> DriftWatch::unedited() const {
    return measured_.worlds == original_.worlds || measured_.start != original_.start
               ? std::span<const DriftReport::Sample>()
               : unedited_;
}

std::optional<DriftReport::Difference> DriftWatch::mark() const {
    if (!drift_)
        return std::nullopt;
    return drift_->parting && drift_->tolerance > 0 ? drift_->parting : drift_->first;
}

void DriftWatch::showMark() {
    const auto difference = mark();
    if (!difference)
        return;
    workspace_.playhead().setPlaying(false);
    workspace_.playhead().seek(difference->time);
    const Pairing& pairing = *drift_->pairing;
    if (difference->pair != noIndex && pairing.pairs[difference->pair].own != noIndex)
        workspace_.selection().set({pairing.own.playback->occurrences().pathOf(pairing.pairs[difference->pair].own)});
}

void DriftWatch::announceNext() {
    announces_ = true;
}

DriftWatch::Inputs DriftWatch::inputs() const {
    const Playback& playback = *workspace_.playback();
    const std::size_t holder = ghostHolderOf(playback);
    Inputs inputs{.start = holder == noIndex ? 0 : playback.occurrences()[holder].node->get(attr::ghostStart),
                  .duration = playback.scene().settings().get(attr::duration)};
    for (const PlayedWorld& world : playback.worlds)
        inputs.worlds.push_back(world.key);
    return inputs;
}

void DriftWatch::followGhost() {
    worker_.cancel();
    polling_.stop();
    notice_.withdraw();
    notices_.withdraw(topic);
    drift_.reset();
    unedited_.clear();
    problem_.clear();
    if (ghost_.playback()) {
        original_ = inputs();
        start();
    }
    emit changed();
}

void DriftWatch::followScene() {
    if (!ghost_.playback())
        return;
    // A capture that grows would otherwise never be compared to its end.
    const bool goesOn = worker_.isBusy() && (!drift_ || drift_->tolerance == 0);
    if (const Inputs now = inputs(); now != measured_ && !(goesOn && now.start == measured_.start &&
                                                           ComparedRun::of(workspace_.playback(), {}).isCaptured()))
        start();
}

void DriftWatch::start() {
    measured_ = inputs();
    mailbox_ = std::make_shared<Mailbox>();
    const auto work = [own = workspace_.playback(), other = ghost_.playback(), name = ghost_.name().toStdString(),
                       mailbox = mailbox_](const Progress& progress) {
        const auto post = [&](const DriftReport& drift) {
            const std::scoped_lock lock(mailbox->mutex);
            mailbox->latest = drift;
        };
        return measureDrift(ComparedRun::of(own, "this scene"), ComparedRun::of(other, name), {.meanwhile = post},
                            progress);
    };
    worker_.replace(work, [this](const Result<DriftReport>& result) { finish(result); });
    polling_.start();
    if (announces_)
        notice_.show("Comparing with " + ghost_.name(), std::chrono::milliseconds(400));
}

void DriftWatch::collect() {
    std::unique_lock lock(mailbox_->mutex);
    auto latest = std::exchange(mailbox_->latest, std::nullopt);
    lock.unlock();
    const bool repeatsCapture = latest && drift_ && latest->tolerance == 0 && latest->until < drift_->until;
    if (!latest || repeatsCapture)
        return;
    drift_ = std::move(latest);
    if (measured_.worlds == original_.worlds && drift_->tolerance > 0)
        unedited_ = drift_->samples;
    problem_.clear();
    if (const auto found = mark(); found && found->time <= drift_->until && announces_)
        announce();
    emit changed();
}

void DriftWatch::finish(const Result<DriftReport>& result) {
    polling_.stop();
    notice_.withdraw();
    drift_.reset();
    if (result) {
        mailbox_->latest = *result;
        collect();
    } else {
        problem_ = toSentence(result.error().message);
    }
    if (announces_)
        announce();
    emit changed();
    followScene();
}

void DriftWatch::announce() {
    announces_ = false;
    showMark();
    const auto found = mark();
    if (!drift_)
        notices_.post(GhostFile::topic, {Notice::Kind::Error, problem_});
    else if (!found && notices_.textOf(GhostFile::topic).isEmpty())
        notices_.post(GhostFile::topic,
                      {.text = toSentence("the two are " + describeLikeness(*drift_)), .fades = true});
}

void DriftWatch::cancel() {
    announces_ = false;
    worker_.cancel();
    polling_.stop();
    notice_.withdraw();
    emit changed();
}

} // namespace orrery
