#pragma once

#include "engine/core/ids.h"
#include "engine/core/math.h"

#include <memory>

namespace orrery {

enum class Influence : std::uint8_t {
    StartingVelocity,
    Spawn,
    Push,
    Keys,
    TypeKey,
    Walk,
    ScriptForce,
    ScriptVelocity,
    ScriptTeleport,
    ScriptMove,
    ScriptChange,
    ProgramForce,
    ProgramTeleport,
    ProgramMove,
    Gravity,
    Wind,
    FieldGravity,
    Motor,
    Spring,
    Contact,
    Joint,
    Carrier,
    Overlap,
    Support,
    Removal,
    Break
};

/// One thing that set another moving, for as long as it went on doing so.
struct Impetus {
    Influence kind = Influence::Contact;
    std::size_t from = noIndex; // These three are occurrences.
    std::size_t to = noIndex;
    std::size_t through = noIndex; // The joint that passed it on.
    std::size_t body = noIndex;    // Of the def, if `to` is one.
    /// In the def: the push, joint, trigger, transform or other body that acts, or the member whose script does.
    std::size_t source = noIndex;
    int line = 0;

    std::int64_t step = 0;
    std::int64_t lastStep = 0;
    Vec3 point{0};                   // Where it began, in the root's frame.
    double impulse = 0;              // Over all its steps.
    std::shared_ptr<Impetus> parent; // What had set `from` moving. Null for a first cause.
    const Impetus* first = nullptr;  // The last of its ancestors. Null for a first cause.

    const Impetus& firstCause() const { return first ? *first : *this; }
    /// Whether the other is more of the same.
    bool goesOnAs(const Impetus& other) const {
        return kind == other.kind && from == other.from && source == other.source && line == other.line &&
               parent == other.parent;
    }
};

/// Unlike `make_shared`, it frees a chain of any length without recursion.
std::shared_ptr<Impetus> share(Impetus impetus);

} // namespace orrery
