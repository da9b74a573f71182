#include "engine/recording/stored_bytes.h"

#include <algorithm>
#include <utility>

namespace orrery {
namespace {

constexpr auto motion = MemoryCharge::Kind::Motion;

} // namespace

StoredBytes::StoredBytes(std::span<const std::byte> bytes, SpillCursor& cursor)
    : size_(bytes.size()), charge_(motion, MemoryCharge::total(motion) + size_ <= cursor.budget.motion ? size_ : 0) {
    if (charge_.bytes() == size_) {
        inMemory_.assign(bytes.begin(), bytes.end());
        return;
    }
    if (!cursor.extent || cursor.used + size_ > cursor.extent->size()) {
        cursor.extent = std::make_shared<SpillExtent>(cursor.budget.folder, size_);
        cursor.used = 0;
    }
    cursor.extent->write(cursor.used, bytes);
    extent_ = cursor.extent;
    start_ = std::exchange(cursor.used, cursor.used + size_);
}

void StoredBytes::read(std::size_t offset, std::span<std::byte> bytes) const {
    if (extent_)
        extent_->read(start_ + offset, bytes);
    else
        std::copy_n(inMemory_.data() + offset, bytes.size(), bytes.data());
}

} // namespace orrery
