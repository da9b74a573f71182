#pragma once

#include "engine/analysis/accidents/accident.h"
#include "engine/analysis/movements.h"

namespace orrery {

/// Finds bodies that turn back at every step or every second one, along or about any axis, for long and fast for their
/// size. No step resolves such a motion, so it is never the physics that was meant.
class JitterCheck {
public:
    void check(const Movements& movements, Accidents& accidents);

private:
    /// One axis of one body. A swing is its motion from one turning point to the next.
    struct Shaking {
        double speed = 0; // The greatest of this swing, with its sign.
        std::int64_t swingSince = 0;
        std::int64_t since = 0;     // Of the unbroken run of short swings.
        std::int64_t loudSince = 0; // Of those at its end that are fast.
        int loudSwings = 0;
    };
    struct Watch {
        std::array<Shaking, 6> axes;
        std::size_t assembly = noIndex;
    };

    std::vector<Watch> watches_;
};

} // namespace orrery
