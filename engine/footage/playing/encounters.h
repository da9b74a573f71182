#pragma once

#include "engine/footage/playing/casting.h"
#include "engine/world/event.h"

namespace orrery::captured {

/// What touches at one step of a capture, in metres and by the def's numbers.
struct Encounters {
    using Pair = std::pair<std::size_t, std::size_t>;

    /// All that two bodies have to do with each other.
    struct Meeting {
        Pair bodies; // The trigger first, or else the lower.
        bool isOfTrigger = false;
        Vec3 point{0};
        double impulse = 0;
    };

    static Encounters at(const Roles& roles, std::int64_t step);
    /// In order of their bodies.
    std::vector<Meeting> meetings() const;

    std::vector<Contact> contacts;
    std::vector<Contact> overlaps; // With a trigger, which is `a`.
};

/// What began and ended on the way to a step.
std::vector<Event> eventsBetween(const Roles& roles, std::span<const Encounters::Meeting> before,
                                 std::span<const Encounters::Meeting> now, std::int64_t step,
                                 const FrameOnDemand& frame);

} // namespace orrery::captured
