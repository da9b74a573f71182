#pragma once

#include "engine/core/ids.h"
#include "engine/core/math.h"

#include <array>
#include <string_view>

namespace orrery {

enum class EventType : std::uint8_t { ContactBegin, ContactEnd, TriggerEnter, TriggerExit, JointBreak };

constexpr std::string_view nameOf(EventType type) {
    constexpr std::array<std::string_view, 5> names{"contact_begin", "contact_end", "trigger_enter", "trigger_exit",
                                                    "joint_break"};
    return names[static_cast<std::size_t>(type)];
}

struct Event {
    std::int64_t step = 0;
    EventType type = EventType::ContactBegin;
    std::size_t a = 0;   // A body of the def: the lower of a contact, or the trigger. For a break, a joint.
    std::size_t b = 0;   // The other body. For a break, the joint's `a`.
    Vec3 point{0};       // In the root's frame: of the first touch, of the joint, or else of `b`.
    double strength = 0; // The impulse of a first touch, or the force in a joint that broke.
    double torque = 0;   // In that joint.

    bool operator==(const Event&) const = default;
};

} // namespace orrery
