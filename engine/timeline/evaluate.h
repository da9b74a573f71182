#pragma once

#include "engine/core/placement.h"
#include "engine/scene/node.h"

namespace orrery {

/// Seconds, or nothing for the authored state: tracks, lifespans and physics left aside.
using Time = std::optional<double>;

inline Value evaluate(const Track& track, double time) {
    return evaluate(track.keys, track.rules(), time);
}

Value valueAt(const Node& node, const AttributeInfo& attribute, Time time);

template <class T>
T valueAt(const Node& node, const Attribute<T>& attribute, Time time) {
    const Track* track = time ? node.track(attribute) : nullptr;
    return track ? T(valueAs<T>(evaluate(*track, *time))) : T(node.get(attribute));
}

Transform transformAt(const Node& node, Time time);
/// By its own lifespan, whatever its ancestors'.
bool existsAt(const Node& node, Time time);

} // namespace orrery
