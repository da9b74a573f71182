#pragma once

#include "engine/script/authoring/session.h"
#include "engine/script/authoring/sightings.h"

namespace orrery {

struct Rehearsal {
    std::optional<lua::Failure> failure;
    Sightings sightings; // It has a playback, even if the script simulated nothing.
};

/// Runs a script as a test, and leaves no trace: what it prints or writes to files goes nowhere, and so do its edits.
/// Fails if it is cancelled, if it does not compile, and if it does what cannot be pretended, such as starting a
/// program.
Result<Rehearsal> rehearse(const ScriptSession::Request& request, SimulationOptions options,
                           std::function<bool()> isCancelled);

} // namespace orrery
