#pragma once

#include "engine/geometry/proximity.h"
#include "engine/world/event.h"
#include "engine/world/world_def.h"

/// Which bodies touch, and which are inside triggers, whatever the backend.
namespace orrery {

inline bool isInBackend(BodyType type) {
    return type != BodyType::None && type != BodyType::Character;
}

inline bool isSimulated(BodyType type) {
    return type == BodyType::Dynamic || type == BodyType::Character;
}

/// A body of the def at one step.
struct Presence {
    BodyType type = BodyType::None;
    Pose pose;
};

/// A world between two steps.
struct Arrangement {
    const WorldDef& def;
    const Colliders& colliders;
    std::span<const Presence> bodies;
    std::int64_t step = 0;

    /// In a 2D world, all at one depth.
    PosedCollider shapeOf(std::size_t body) const;
    /// Whether both exist, neither carries the other, and the layer matrix lets them meet.
    bool canMeet(std::size_t a, std::size_t b) const;
    /// Whether the first is a trigger that reports the second. It notices neither terrain nor other triggers, and a
    /// static one no static body.
    bool notices(std::size_t trigger, std::size_t body) const;
};

inline constexpr double touchingGap = 0.001;
/// A contact lasts until it is wider than it had to be to begin, so that a resting pair does not flicker.
inline constexpr double endingGap = 0.01;

using BodyPairs = std::vector<std::pair<std::size_t, std::size_t>>; // In order.
/// Gives at least the bodies that meet the bounds, in order.
using BodySearch = std::function<std::vector<std::size_t>(const Bounds&)>;

/// A body that has been in a trigger during a step.
struct TriggerCrossing {
    std::size_t trigger = 0;
    std::size_t body = 0;
    double time = 0; // Of its entry, as a share of the step.
    Vec3 point{0};   // Where the body was then.
};

/// Brings `touching` up to date, and adds an event for each change.
void followContacts(const Arrangement& world, std::span<const Contact> contacts, BodyPairs& touching,
                    std::vector<Event>& events);
/// The same for `inside`, whose pairs are a trigger and a body. A crossing that is over gives an entry and an exit.
void followTriggers(const Arrangement& world, const BodySearch& search, std::span<const TriggerCrossing> crossings,
                    BodyPairs& inside, std::vector<Event>& events);

} // namespace orrery
