#include "engine/playback/run_cache.h"

#include "engine/footage/playing/projector.h"
#include "engine/recording/simulator.h"

namespace orrery {
namespace {

constexpr std::size_t idleMotionBytes = std::size_t{4} << 30;
constexpr std::size_t idleOtherBytes = std::size_t{128} << 20;
constexpr std::size_t idleRecordings = 256;

} // namespace

RunCache::RunCache() : known_(std::make_shared<KnownSteps>()) {}

std::shared_ptr<Run> RunCache::runFor(const WorldPlan& plan) {
    Entry& entry = entries_[plan.key];
    entry.lastUse = ++uses_;
    if (!entry.recording)
        entry.recording = std::make_shared<Recording>(plan.def);
    auto run = entry.run.lock();
    if (!run && plan.casting)
        entry.run = run = std::make_shared<Run>(entry.recording, std::make_unique<Projector>(plan.casting));
    else if (!run)
        entry.run = run = std::make_shared<Run>(entry.recording, std::make_unique<Simulator>(known_));
    return run;
}

void RunCache::trim() {
    std::erase_if(entries_, [](const auto& entry) { // It costs nothing to make again, and holds a file open.
        return entry.second.run.expired() && entry.second.recording->def()->isCaptured();
    });
    std::map<std::uint64_t, Digest, std::greater<>> idleNewestFirst;
    for (const auto& [key, entry] : entries_)
        if (entry.run.expired())
            idleNewestFirst.emplace(entry.lastUse, key);
    std::size_t motion = 0;
    std::size_t other = 0;
    std::size_t count = 0;
    for (const auto& [lastUse, key] : idleNewestFirst) {
        const std::shared_ptr<const Recording> recording = entries_.at(key).recording;
        const Recording::Size size = recording->size();
        // The one that crosses a limit stays, so that an edit can take over from a recording of any size.
        if (motion > idleMotionBytes || other > idleOtherBytes || ++count > idleRecordings)
            entries_.erase(key);
        motion += size.motion;
        other += size.checkpoints + size.index + recording->def()->bytes();
    }
}

} // namespace orrery
