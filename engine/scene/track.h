#pragma once

#include "engine/core/ids.h"
#include "engine/curves/evaluation.h"
#include "engine/scene/attribute.h"

namespace orrery {

inline constexpr NodeId noNode{-1};

struct Track {
    const AttributeInfo* attribute = nullptr;
    KeyList keys;         // In a scene: at least one, in order of time.
    NodeId clip = noNode; // The clip that it is played from. Such a track is derived, and is not saved.
    Loop loop;

    double folded(double time) const { return loop.folded(time); }
    KeyRules rules() const {
        return {loop, attribute->range, attribute->type == ValueType::Flag || attribute->type == ValueType::Choice};
    }
    /// Inserts the key in order, in place of any at the same time.
    void put(Key key);
    const Key* keyAt(double time) const;
    bool operator==(const Track&) const = default;
};

/// Keys closer together than this are at the same time.
inline constexpr double keyTimeTolerance = 1e-7;

} // namespace orrery
