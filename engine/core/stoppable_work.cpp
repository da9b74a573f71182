#include "engine/core/stoppable_work.h"

namespace orrery {
namespace {

/// Not a `std::exception`, which would be recorded as the failure of a world.
struct Abandoned {};

thread_local std::stop_token threadStop;

} // namespace

void runStoppable(const std::stop_token& stop, const std::function<void()>& work) {
    threadStop = stop;
    try {
        work();
    } catch (const Abandoned&) { // NOLINT(bugprone-empty-catch)
    }
    threadStop = {};
}

bool isWorkStopped() {
    return threadStop.stop_requested();
}

void abandonWorkIfStopped() {
    if (isWorkStopped())
        throw Abandoned(); // NOLINT(bugprone-std-exception-baseclass)
}

} // namespace orrery
