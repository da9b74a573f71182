#include "engine/core/allocator.h"

#include <malloc.h>

#include <algorithm>
#include <mutex>

namespace orrery {

/// glibc learns the sizes in use by itself, but only up to 32 MiB. It returns a larger block to the system when it is
/// freed, and faulting the next one in takes five times as long as filling it.
void expectBlocksOf([[maybe_unused]] std::size_t bytes) {
#ifdef __GLIBC__
    static std::mutex mutex;
    static std::size_t threshold = std::size_t{32} << 20;
    constexpr std::size_t mostThreshold = std::size_t{1} << 29;
    const std::scoped_lock lock(mutex);
    if (const std::size_t wanted = std::min(bytes + bytes / 8, mostThreshold); wanted > threshold) {
        threshold = wanted;
        mallopt(M_MMAP_THRESHOLD, static_cast<int>(threshold));
        mallopt(M_TRIM_THRESHOLD, static_cast<int>(2 * threshold));
    }
#endif
}

} // namespace orrery
