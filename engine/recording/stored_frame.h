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

    BodyState state() const { return {pose, velocity, angularVelocity, sleeping != 0, grounded != 0, contactForce}; }
};

/// A frame, whole or as the slots in which it differs from a whole one.
class StoredFrame {
public:
    class Reader;

    StoredFrame() = default;
    /// Whole, in memory and outside the budget.
    explicit StoredFrame(const Frame& frame);
    /// The slots are in order, and the base is whole.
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

/// Goes through the slots of a frame in rising order, where they lie. Of the base it reads only what is still in force.
class StoredFrame::Reader {
public:
    explicit Reader(const StoredFrame& frame);
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    /// Null if it has no state.
    const PackedSlot* find(std::size_t slot) {
        const PackedSlot* found = own_.find(slot);
        found = found ? found : base_.find(slot);
        return found && found->hasState ? found : nullptr;
    }

private:
    struct List {
        std::vector<PackedSlot> fromDisk;
        std::span<const PackedSlot> slots;
        std::size_t next = 0;

        const PackedSlot* find(std::size_t slot) {
            if (slot < slots.size() && slots.back().slot == slots.size() - 1) // It has no gaps.
                return &slots[slot];
            while (next < slots.size() && slots[next].slot < slot)
                ++next;
            return next < slots.size() && slots[next].slot == slot ? &slots[next] : nullptr;
        }
    };

    List own_;
    List base_;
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
