#include "engine/footage/footage.h"

namespace orrery {
namespace captured {

std::uint32_t stampOf(ByteSpan bytes) {
    return static_cast<std::uint32_t>(Digest::of(bytes).low);
}

std::shared_ptr<const WorldFootage> WorldFootage::blank() {
    static const auto nothing = std::make_shared<const WorldFootage>(
        WorldFootage{.cast = std::make_shared<const Cast>(Cast{{{{0, std::make_shared<const WorldInfo>()}}}}),
                     .clock = std::make_shared<const StepClock>(),
                     .reels = {std::make_shared<const Reel>()}});
    return nothing;
}

const Reel& WorldFootage::reelOf(std::int64_t step) const {
    return **(std::ranges::upper_bound(reels.begin() + 1, reels.end(), step, {}, &Reel::first) - 1);
}

} // namespace captured

std::shared_ptr<const captured::WorldFootage> Footage::world(captured::Id id) const {
    const auto found = std::ranges::find(worlds, id, [](const auto& one) { return one->info().id; });
    return found == worlds.end() ? nullptr : *found;
}

double Footage::length() const {
    double longest = 0;
    for (const auto& one : worlds)
        longest = std::max(longest, one->length());
    return longest;
}

} // namespace orrery
