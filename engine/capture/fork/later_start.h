#pragma once

#include "engine/scene/node.h"

namespace orrery::captured {

/// Makes some later time the new time 0.
struct LaterStart {
    double time = 0;
    double rate = 60; // A time that is one of so many a second but for rounding becomes exactly that.

    /// Moves its keys, its lifespan and its clip. False if it is gone by then.
    bool applyTo(Node& node) const;
    double timeFor(double earlier) const;
};

} // namespace orrery::captured
