#pragma once

#include "engine/playback/simulation.h"

#include <functional>
#include <set>

namespace orrery::shrinking {

/// How a scene fails.
struct Symptom {
    std::string message;
    std::string gist;           // Two failures with the same one are alike.
    std::vector<Path> subjects; // What it is about, as far as that is known.
    Path suspect;               // What it may be about.
    std::set<Path> seen;        // All that was looked at on the way to it.
    std::set<Path> named;       // What the test finds by its path.
    double time = 0;            // Nothing later matters.
    std::shared_ptr<const Playback> playback;
};

struct Terms {
    SimulationOptions simulation;
    std::function<bool()> isCancelled;
};

/// A way to tell whether a scene fails. Many threads run it at once.
struct Check {
    /// No symptom if the scene passes, and an error if there is no telling.
    std::function<Result<std::optional<Symptom>>(const Scene&, const Terms&)> run;
    /// Whether its message says what happened, and not only that something is amiss.
    bool isSpecific = false;
};

/// The message without what it measures: its numbers, their units, and the numbers of namesakes in paths. Digits
/// within a name, as in `Box12`, stay.
std::string gistOf(std::string_view message);

} // namespace orrery::shrinking
