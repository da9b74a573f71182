#include "engine/physics/solver/parallel.h"

namespace orrery::rigid {

/// In place of oneTBB, for another processor. It goes backwards, which must change no bit either.
void forRangesOnThreads(std::size_t count, std::size_t /*grain*/,
                        const std::function<void(std::size_t, std::size_t)>& work) {
    for (std::size_t end = count; end > 0; --end)
        work(end - 1, end);
}

} // namespace orrery::rigid
