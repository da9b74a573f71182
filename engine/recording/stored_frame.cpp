#include "engine/recording/stored_frame.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace orrery {
namespace {

static_assert(sizeof(PackedSlot) == 14 * sizeof(double));

PackedSlot packSlot(std::size_t slot, const std::optional<BodyState>& state) {
    PackedSlot packed;
    if (state)
        packed = {state->pose, state->velocity, state->angularVelocity, state->contactForce, 0,
                  1,           state->sleeping, state->grounded};
    packed.slot = slot & ((1U << 29) - 1);
    return packed;
}

/// Unlike `==`, it tells the two zeros apart.
bool haveSameBits(const PackedSlot& a, const PackedSlot& b) {
    return std::memcmp(std::as_bytes(std::span(&a, 1)).data(), std::as_bytes(std::span(&b, 1)).data(), sizeof(a)) == 0;
}

std::vector<PackedSlot> packStates(const Frame& frame) {
    std::vector<PackedSlot> packed;
    packed.reserve(frame.size());
    for (std::size_t slot = 0; slot < frame.size(); ++slot)
        if (frame[slot])
            packed.push_back(packSlot(slot, frame[slot]));
    return packed;
}

} // namespace

StoredFrame::StoredFrame(const Frame& frame) : packed_(std::as_bytes(std::span<const PackedSlot>(packStates(frame)))) {}

StoredFrame::StoredFrame(std::shared_ptr<const StoredFrame> base, std::span<const PackedSlot> packed,
                         SpillCursor& cursor)
    : base_(std::move(base)), packed_(std::as_bytes(packed), cursor) {}

Frame StoredFrame::unpack(std::size_t slotCount) const {
    Reader reader(*this);
    Frame frame(slotCount);
    for (std::size_t slot = 0; slot < slotCount; ++slot)
        if (const PackedSlot* packed = reader.find(slot))
            frame[slot] = packed->state();
    return frame;
}

std::optional<BodyState> StoredFrame::stateOf(std::size_t slot) const {
    // A slot is no later in the list than its number, and is just there if all before it are listed.
    std::size_t first = 0;
    std::size_t end = std::min(count(), slot + 1);
    for (std::size_t index = end - 1; first < end; index = (first + end) / 2) {
        PackedSlot packed;
        packed_.read(index * sizeof(PackedSlot), std::as_writable_bytes(std::span(&packed, 1)));
        if (packed.slot == slot)
            return packed.hasState ? std::optional(packed.state()) : std::nullopt;
        if (packed.slot < slot)
            first = index + 1;
        else
            end = index;
    }
    return base_ ? base_->stateOf(slot) : std::nullopt;
}

StoredFrame::Reader::Reader(const StoredFrame& frame) {
    own_.slots = frame.packed_.view(own_.fromDisk);
    if (frame.base_)
        base_.slots = frame.base_->packed_.view(base_.fromDisk);
}

std::shared_ptr<const StoredFrame> FramePacker::pack(const Frame& frame, SpillCursor& cursor) {
    while (previous_.size() < frame.size())
        previous_.push_back(packSlot(previous_.size(), std::nullopt));
    hasChanged_.resize(frame.size());
    std::size_t changes = 0;
    std::size_t changesSinceBase = 0;
    std::size_t states = 0;
    for (std::size_t slot = 0; slot < frame.size(); ++slot) {
        const PackedSlot packed = packSlot(slot, frame[slot]);
        states += packed.hasState;
        if (!haveSameBits(packed, previous_[slot])) {
            previous_[slot] = packed;
            hasChanged_[slot] = true;
            ++changes;
        }
        changesSinceBase += hasChanged_[slot] ? 1 : 0;
    }
    if (last_ && changes == 0)
        return last_;

    // A new base is due once the bodies that have come to rest since the last have cost as much as one.
    repeats_ += changesSinceBase - changes;
    const auto slotsThat = [&](std::size_t count, const auto& isChosen) -> std::span<const PackedSlot> {
        if (count == previous_.size())
            return previous_;
        chosen_.clear();
        std::ranges::copy_if(previous_, std::back_inserter(chosen_), isChosen);
        return chosen_;
    };
    if (base_ && repeats_ + changes < states) {
        const auto changed =
            slotsThat(changesSinceBase, [&](const PackedSlot& one) -> bool { return hasChanged_[one.slot]; });
        return last_ = std::make_shared<const StoredFrame>(base_, changed, cursor);
    }
    hasChanged_.clear();
    repeats_ = 0;
    const auto present = slotsThat(states, [](const PackedSlot& one) { return one.hasState != 0; });
    return last_ = base_ = std::make_shared<const StoredFrame>(nullptr, present, cursor);
}

} // namespace orrery
