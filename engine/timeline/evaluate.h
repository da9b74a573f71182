#pragma once

#include "engine/core/placement.h"
#include "engine/scene/node.h"

namespace orrery {

/// Seconds, or nothing for the authored state: tracks, lifespans and physics left aside.
using Time = std::optional<double>;

/// Before the first key and after the last, the value holds. Overshoot stays within the attribute's range.
Value evaluate(const Track& track, double time);

/// The slope that a spline uses where a key gives none: level at the ends and at peaks, so that it never overshoots.
Vec4 automaticTangent(const Track& track, std::size_t key);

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
