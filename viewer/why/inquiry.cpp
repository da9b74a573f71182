#include "viewer/why/inquiry.h"

namespace orrery {
namespace {

constexpr std::chrono::milliseconds noticeDelay{300};

} // namespace

Inquiry::Inquiry(Workspace& workspace, Notices& notices)
    : workspace_(workspace), notice_(notices, "why", worker_, [this] { enter(Phase::Cancelled); }) {
    connect(&workspace, &Workspace::sceneChanged, this, &Inquiry::followEdit);
    connect(&workspace, &Workspace::sceneReplaced, this, &Inquiry::dismiss);
}

void Inquiry::ask(const Path& node, double time) {
    const std::shared_ptr<const Playback> playback = workspace_.playback();
    const std::size_t occurrence = playback->occurrences().find(node);
    const std::size_t body = bodyMeantBy(*playback, occurrence);
    if (body == noIndex) {
        refusal_ = "that body is no longer in the scene";
        return enter(Phase::Refused);
    }
    const PlayedWorld& world = playback->worlds[playback->worldOf(body)];
    node_ = node;
    time_ = time;
    world_ = world.id;
    key_ = world.key;
    enter(Phase::Tracing);
    workspace_.stage().request(time);
    worker_.run([playback, occurrence,
                 time](const Progress& progress) { return explainMotion(*playback, occurrence, time, progress); },
                [this, playback](Result<Explanation> found) {
                    if (!found) {
                        refusal_ = found.error().message;
                        return enter(Phase::Refused);
                    }
                    explanation_ = *std::move(found);
                    test(playback);
                    emit traced();
                });
    notice_.show("Tracing the motion", noticeDelay);
}

void Inquiry::test(const std::shared_ptr<const Playback>& playback) {
    enter(Phase::Testing);
    worker_.run([playback, explanation = *explanation_](
                    const Progress& progress) { return runTrials(*playback, explanation, progress); },
                [this](const Result<std::vector<Trial>>& trials) {
                    trials_ = trials.value_or(std::vector<Trial>());
                    enter(trials ? Phase::Answered : Phase::Cancelled);
                });
    notice_.show("Testing the cause", noticeDelay);
}

void Inquiry::dismiss() {
    enter(Phase::Unasked);
}

void Inquiry::choose(int link) {
    currentLink_ = link;
    emit linkChosen(link);
}

void Inquiry::enter(Phase phase) {
    phase_ = phase;
    worker_.cancel();
    notice_.withdraw();
    if (phase != Phase::Testing && phase != Phase::Answered && phase != Phase::Cancelled) {
        explanation_.reset();
        trials_.clear();
        currentLink_ = -1;
    }
    emit changed();
}

/// A capture that grows keeps its past.
void Inquiry::followEdit() {
    if (phase_ == Phase::Unasked || phase_ == Phase::Outdated || phase_ == Phase::Refused)
        return;
    const Playback& playback = *workspace_.playback();
    const std::size_t world = playback.findWorld(world_);
    if (world == noIndex || !playback.scene().contains(node_))
        dismiss();
    else if (playback.worlds[world].key != key_ && !playback.worlds[world].def->isCaptured())
        enter(Phase::Outdated);
}

} // namespace orrery
