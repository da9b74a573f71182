#pragma once

#include "engine/analysis/problem.h"
#include "engine/playback/playback.h"

/// The problems that the simulation reports by itself.
namespace orrery {

/// The flaws of the plan, and its warnings that concern no node. They need no recording.
std::vector<Problem> setupProblems(const Playback& playback);
/// Each `body.inertia` that no matter can have.
std::vector<Problem> inertiaProblems(const Playback& playback);
/// One for each world that stops before the time.
std::vector<Problem> stopProblems(const Playback& playback, double until);
/// The bodies of captures whose states are not finite by then.
std::vector<Problem> lostProblems(const Playback& playback, double until);

} // namespace orrery
