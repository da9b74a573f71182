#pragma once

#include "engine/physics/backends/backends.h"

#include <atomic>
#include <functional>
#include <memory>

namespace orrery::test {

/// The native backend, watched. It must outlive the worlds that it makes.
struct CountingBackend {
    std::atomic<int> built = 0;
    std::atomic<int> alive = 0;
    std::atomic<int> steps = 0;
    /// Runs on the stepping thread, and may block or throw.
    std::function<void()> beforeStep;

    WorldFactory factory();
    /// As the only backend there is.
    Backends backends() { return {.lastResort = {"counting", factory()}}; }
};

} // namespace orrery::test
