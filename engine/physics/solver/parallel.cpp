#include "engine/physics/solver/parallel.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <functional>

namespace orrery::rigid {

void forRangesOnThreads(std::size_t count, std::size_t grain,
                        const std::function<void(std::size_t, std::size_t)>& work) {
    using Range = tbb::blocked_range<std::size_t>;
    tbb::parallel_for(Range(0, count, grain), [&](const Range& range) { work(range.begin(), range.end()); });
}

} // namespace orrery::rigid
