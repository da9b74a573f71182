#pragma once

#include "engine/recording/budget.h"
#include "engine/recording/spill_file.h"

#include <type_traits>
#include <vector>

namespace orrery {

/// Where one run puts what does not fit in memory. What it writes lies together, and so is freed together.
struct SpillCursor {
    RecordingBudget budget = RecordingBudget::current();
    std::shared_ptr<SpillExtent> extent;
    std::size_t used = 0;
};

/// Bytes that never change: in memory if the budget had room for them, and otherwise on disk. Any thread may read them.
/// A disk that fails throws `std::system_error`.
class StoredBytes {
public:
    StoredBytes() = default;
    StoredBytes(std::span<const std::byte> bytes, SpillCursor& cursor);
    /// In memory, and outside the budget: for what is soon let go of.
    explicit StoredBytes(std::span<const std::byte> bytes)
        : size_(bytes.size()), inMemory_(bytes.begin(), bytes.end()) {}

    std::size_t size() const { return size_; }
    void read(std::size_t offset, std::span<std::byte> bytes) const;

    /// Those that they were made from.
    template <class Item>
    void appendTo(std::vector<Item>& items) const {
        static_assert(std::is_trivially_copyable_v<Item>);
        const std::size_t first = items.size();
        items.resize(first + size_ / sizeof(Item));
        read(0, std::as_writable_bytes(std::span(items).subspan(first)));
    }

    /// The same without a copy, unless they are on disk and have to be read into `room`, which starts empty.
    template <class Item>
    std::span<const Item> view(std::vector<Item>& room) const {
        if (!extent_)
            return {reinterpret_cast<const Item*>(inMemory_.data()), size_ / sizeof(Item)};
        appendTo(room);
        return room;
    }

private:
    std::size_t size_ = 0;
    MemoryCharge charge_{MemoryCharge::Kind::Motion, 0};
    std::vector<std::byte> inMemory_;
    std::shared_ptr<const SpillExtent> extent_;
    std::size_t start_ = 0;
};

} // namespace orrery
