#include "engine/recording/checkpoint.h"

#include <iterator>
#include <utility>

namespace orrery {
namespace {

/// More are kept only as far as motion pays for them, so that a world at rest stops growing.
constexpr std::size_t freeCheckpoints = 8;
/// The one just added, and the latest.
constexpr std::size_t fewestCheckpoints = 2;

} // namespace

void CheckpointShelf::add(std::shared_ptr<const Checkpoint> checkpoint, std::size_t motionBytes) {
    const std::int64_t step = checkpoint->state.step;
    const std::size_t bytes = checkpoint->charge.bytes();
    const bool isEarned = motionBytes >= motionSpent_ + bytes;
    if (!kept_.emplace(step, Kept{std::move(checkpoint), isEarned}).second)
        return;
    bytes_ += bytes;
    if (isEarned)
        motionSpent_ = motionBytes;
    else if (++unearned_ > freeCheckpoints)
        dropLeastMissed(step, true);

    const std::size_t budget = RecordingBudget::current().checkpoints;
    while (kept_.size() > fewestCheckpoints && bytes_ > budget / 2)
        dropLeastMissed(step);
    // One that another recording shares frees nothing, so this gives up only one more than it has gained.
    for (int dropped = 0; dropped < 2; ++dropped)
        if (kept_.size() > fewestCheckpoints && MemoryCharge::total(MemoryCharge::Kind::Checkpoints) > budget)
            dropLeastMissed(step);
}

std::shared_ptr<const Checkpoint> CheckpointShelf::before(std::int64_t step) const {
    const auto next = kept_.lower_bound(step);
    return next == kept_.begin() ? nullptr : std::prev(next)->second.checkpoint;
}

/// That is the one that leaves the shortest gap.
void CheckpointShelf::dropLeastMissed(std::int64_t spared, bool sparesEarned) {
    auto chosen = kept_.end();
    std::int64_t shortest = neverStep;
    std::int64_t previous = 0;
    for (auto entry = kept_.begin(); std::next(entry) != kept_.end(); previous = (entry++)->first) {
        const std::int64_t gap = std::next(entry)->first - previous;
        if (gap < shortest && entry->first != spared && !(sparesEarned && entry->second.isEarned)) {
            shortest = gap;
            chosen = entry;
        }
    }
    bytes_ -= chosen->second.checkpoint->charge.bytes();
    unearned_ -= chosen->second.isEarned ? 0 : 1;
    kept_.erase(chosen);
}

} // namespace orrery
