#pragma once

#include "engine/core/range.h"
#include "engine/curves/key_list.h"

namespace orrery {

/// A span of time that repeats for ever after its end. A length of zero does not.
struct Loop {
    double start = 0;
    double length = 0;

    /// The same moment of the first pass. The end of each pass stays an end.
    double folded(double time) const;
    bool operator==(const Loop&) const = default;
};

/// How a list of keys gives the values between and beyond them.
struct KeyRules {
    Loop loop;
    Range range;        // Overshoot stays within it.
    bool jumps = false; // Whatever the eases say.
};

/// There is at least one key. Before the first and after the last, the value holds.
Value evaluate(const KeyList& keys, const KeyRules& rules, double time);

/// The slope that a spline uses where a key gives none: level at the ends and at peaks, so that it never overshoots.
Vec4 automaticTangent(const KeyList& keys, std::size_t key);

/// Of the motion from the first key up to `until`. Keys that only go on holding a value add nothing.
void hashMotion(Hasher& hasher, const KeyList& keys, const KeyRules& rules, double until);

} // namespace orrery
