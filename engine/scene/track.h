#pragma once

#include "engine/core/ids.h"
#include "engine/scene/attribute.h"
#include "engine/scene/key_list.h"

namespace orrery {

inline constexpr NodeId noNode{-1};

/// A span of time that repeats for ever after its end. A length of zero does not.
struct Loop {
    double start = 0;
    double length = 0;

    bool operator==(const Loop&) const = default;
};

struct Track {
    const AttributeInfo* attribute = nullptr;
    KeyList keys;         // In a scene: at least one, in order of time.
    NodeId clip = noNode; // The clip that it is played from. Such a track is derived, and is not saved.
    Loop loop;

    /// The same moment of the loop's first pass. The end of each pass stays an end.
    double folded(double time) const;
    /// Inserts the key in order, in place of any at the same time.
    void put(Key key);
    const Key* keyAt(double time) const;
    bool operator==(const Track&) const = default;
};

/// Keys closer together than this are at the same time.
inline constexpr double keyTimeTolerance = 1e-7;

void hashTrack(Hasher& hasher, const Track& track);

} // namespace orrery
