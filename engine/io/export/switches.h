#pragma once

#include "engine/io/export/curve.h"
#include "engine/scene/node.h"

namespace orrery::exporting {

/// Something that is on or off at each time from zero on.
struct Switches {
    bool startsOn = true;
    std::vector<double> times; // It changes at each of these.

    bool isOnAt(double time) const;
    bool isEverOn() const { return startsOn || changes(); }
    bool changes() const { return !times.empty(); }
    /// From this time on, which is later than any so far.
    void turn(double time, bool on);
    bool operator==(const Switches&) const = default;
};

Switches both(const Switches& first, const Switches& second);

/// By its own spawn, despawn and visibility. A morph acts while it exists, visible or not.
bool showsAt(const Node& node, double time);
Switches showingOf(const Node& node, double until);

/// Zero while it is switched off.
Curve gated(const Curve& curve, const Switches& switches);

} // namespace orrery::exporting
