#include "engine/playback/run.h"

namespace orrery {

void Run::want(std::int64_t step) {
    std::int64_t before = wanted_;
    while (before < step && !wanted_.compare_exchange_weak(before, step)) {
    }
}

} // namespace orrery
