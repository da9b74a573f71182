#pragma once

#include "engine/world/stepper/encounters.h"

namespace orrery {

/// What is known of the way that bodies took during the step that led to an arrangement.
struct StepHistory {
    std::span<const Presence> before; // For a body that jumped, where it landed.
    std::span<const Vec3> velocities; // By body: of a dynamic one, when the step began.
    const Frame& frame;               // At its end.
    std::span<const Contact> contacts;
};

/// The triggers and bodies that have overlapped on their way, of those that were not `inside` when the step began. It
/// looks only at what moves far for its size.
std::vector<TriggerCrossing> findTriggerCrossings(const Arrangement& world, const StepHistory& history,
                                                  const BodySearch& search, const BodyPairs& inside);

} // namespace orrery
