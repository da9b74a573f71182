#pragma once

#include "engine/recording/stored_bytes.h"
#include "engine/world/world_def.h"

namespace orrery {

/// One slot of a frame, with every bit of its state and no padding.
struct PackedSlot {
    Pose pose;
    Vec3 velocity{0};
    Vec3 angularVelocity{0};
    float contactForce = 0;
    std::uint32_t slot : 29 = 0;
    std::uint32_t hasState : 1 = 0;
    std::uint32_t sleeping : 1 = 0;
    std::uint32_t grounded : 1 = 0;
};

/// A frame, whole or as the slots in which it differs from a whole one.
class StoredFrame {
public:
    StoredFrame() = default;
    /// The slots are in order.
    StoredFrame(std::shared_ptr<const StoredFrame> base, std::span<const PackedSlot> packed, SpillCursor& cursor);

    /// Bodies that spawn later give two defs with the same beginning different numbers of slots.
    Frame unpack(std::size_t slotCount) const;
    std::optional<BodyState> stateOf(std::size_t slot) const;
    /// Without its base.
    std::size_t bytes() const { return packed_.size(); }

private:
    std::size_t count() const { return packed_.size() / sizeof(PackedSlot); }

    std::shared_ptr<const StoredFrame> base_;
    StoredBytes packed_;
};

/// Stores a run's frames, one after the other, at a cost that follows what moves.
class FramePacker {
public:
    /// The last one again if nothing has changed.
    std::shared_ptr<const StoredFrame> pack(const Frame& frame, SpillCursor& cursor);

private:
    std::vector<PackedSlot> previous_; // By slot.
    std::vector<bool> hasChanged_;     // Since the base.
    std::size_t repeats_ = 0;          // Slots stored since then that were as in the step before.
    std::vector<PackedSlot> chosen_;
    std::shared_ptr<const StoredFrame> base_;
    std::shared_ptr<const StoredFrame> last_;
};

} // namespace orrery
