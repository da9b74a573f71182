#include "editor/probe/probe_history.h"

#include "engine/capture/growth.h"
#include "engine/scene/attributes/settings.h"

namespace orrery {
namespace {

constexpr double mostSamples = 36'000;
constexpr std::size_t samplesPerBatch = 120;

using Tracks = std::vector<ProbeHistory::Track>;

Tracks sampled(Tracks batch, const std::shared_ptr<const Playback>& playback, std::span<const double> times,
               const std::stop_token& cancel) {
    for (const double time : times) {
        if (cancel.stop_requested())
            break;
        const Moment moment = Moment::of(playback, time);
        for (auto& [probe, outcomes] : batch)
            outcomes.push_back(outcomeOfProbe(moment, probe));
    }
    return batch;
}

} // namespace

ProbeHistory::ProbeHistory(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::sceneChanged, this, &ProbeHistory::restart);
    connect(&workspace, &Workspace::progressChanged, this, &ProbeHistory::advance);
    restart();
}

double ProbeHistory::timeOf(std::size_t sample) const {
    return std::min(static_cast<double>(sample) * framesPerSample_ / fps_, duration_);
}

std::size_t ProbeHistory::sampleAt(double time) const {
    const double nearest = std::round(time * fps_ / framesPerSample_);
    return static_cast<std::size_t>(std::clamp(nearest, 0.0, static_cast<double>(samples_ - 1)));
}

std::optional<ProbeHistory::Place> ProbeHistory::missFrom(double time, bool forwards, std::size_t probe) const {
    std::optional<Place> nearest;
    for (const auto& [candidate, outcomes] : tracks_) {
        if (probe != noIndex && probe != candidate)
            continue;
        for (std::size_t sample = 0; sample < outcomes.size(); ++sample) {
            const bool startsRun =
                outcomes[sample] == ProbeOutcome::Miss && (sample == 0 || outcomes[sample - 1] != ProbeOutcome::Miss);
            const double ahead = forwards ? timeOf(sample) - time : time - timeOf(sample);
            if (startsRun && ahead > 1e-9 && (!nearest || ahead < std::abs(nearest->time - time)))
                nearest = {candidate, timeOf(sample)};
        }
    }
    return nearest;
}

void ProbeHistory::restart() {
    const auto since = grownSince(std::exchange(sampled_, workspace_.scene()), workspace_.scene());
    const std::pair earlierRate(fps_, framesPerSample_);
    const Settings& settings = workspace_.scene().settings();
    duration_ = settings.get(attr::duration);
    fps_ = settings.get(attr::fps);
    framesPerSample_ = std::max(std::ceil(duration_ * fps_ / mostSamples), 1.0);
    samples_ = static_cast<std::size_t>(std::ceil(duration_ * fps_ / framesPerSample_ - 1e-9)) + 1;
    const std::vector<std::size_t> probes = pinnedProbes(*workspace_.playback()->timeline);
    if (since && earlierRate == std::pair(fps_, framesPerSample_) && probes.size() == tracks_.size()) {
        lasting_ = std::min({lasting_, samples_ - 1, static_cast<std::size_t>(*since * fps_ / framesPerSample_)});
    } else {
        worker_.cancel();
        tracks_.assign(probes.size(), {});
    }
    for (std::size_t index = 0; index < probes.size(); ++index)
        tracks_[index].probe = probes[index];
    dropOutdated();
    emit changed();
    advance();
}

void ProbeHistory::dropOutdated() {
    if (worker_.isBusy()) // Its batch goes on from the last sample.
        return;
    for (Track& track : tracks_)
        track.outcomes.resize(std::min(track.outcomes.size(), lasting_));
    lasting_ = noIndex;
}

void ProbeHistory::advance() {
    if (worker_.isBusy() || isComplete())
        return;
    const auto playback = workspace_.playback();
    const auto isRecorded = [&](double time) {
        return std::ranges::all_of(playback->worlds, [&](const PlayedWorld& world) { return world.isSettledAt(time); });
    };
    std::vector<double> times;
    for (std::size_t sample = known();
         sample < samples_ && times.size() < samplesPerBatch && isRecorded(timeOf(sample)); ++sample)
        times.push_back(timeOf(sample));
    if (times.empty())
        return;

    Tracks batch;
    for (const Track& track : tracks_)
        batch.push_back({track.probe});
    worker_.run([=](const Progress& progress) { return sampled(batch, playback, times, progress.cancel); },
                [this](const Tracks& done) {
                    for (std::size_t index = 0; index < done.size(); ++index)
                        std::ranges::copy(done[index].outcomes, std::back_inserter(tracks_[index].outcomes));
                    dropOutdated();
                    emit changed();
                    advance();
                });
}

} // namespace orrery
