#include "engine/physics/solver/thread_limit.h"

#include <tbb/global_control.h>

#include <optional>

namespace orrery {

void limitThreadsOfAWorld(unsigned threads) {
    static std::optional<tbb::global_control> limit;
    limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
}

} // namespace orrery
