#pragma once

#include "engine/playback/playback.h"

namespace orrery {

/// One point at which two bodies touch, in the frame of their root.
struct ContactFacts {
    enum class Grip : std::uint8_t { Unloaded, Sticking, Sliding };

    std::size_t body = 0; // These two are occurrences.
    std::size_t partner = 0;
    Vec3 point{0};
    Vec3 normal{0}; // It points at the body.
    double depth = 0;
    double force = 0;    // Newtons along the normal.
    double friction = 0; // Of the two surfaces combined.
    double slip = 0;     // How fast they move along each other there.
    Grip grip = Grip::Unloaded;
};

/// Whether the contacts of the first occurrence with the second are wanted.
using PairTest = std::function<bool(std::size_t body, std::size_t partner)>;

/// Of the contacts of a recorded step, the wanted ones, each once. The pair with the most force comes first, and
/// within a pair the strongest point.
std::vector<ContactFacts> describeContacts(const PlayedWorld& world, std::int64_t step,
                                           std::span<const Contact> contacts, const PairTest& isWanted);

} // namespace orrery
