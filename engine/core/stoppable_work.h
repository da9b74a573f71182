#pragma once

#include <functional>
#include <stop_token>

/// Lets a worker that is told to stop leave a long step unfinished. No failure is recorded for that step.
namespace orrery {

/// Returns when the work ends or is abandoned.
void runStoppable(const std::stop_token& stop, const std::function<void()>& work);
/// Whether this thread is inside `runStoppable`, and has been told to stop.
bool isWorkStopped();
/// If so, unwinds to there.
void abandonWorkIfStopped();

} // namespace orrery
