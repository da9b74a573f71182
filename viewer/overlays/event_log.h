#pragma once

#include "viewer/overlays/shown_bodies.h"

namespace orrery {

/// The events of a few types in the shown worlds. It reads each recorded step once.
class EventLog {
public:
    EventLog(std::initializer_list<EventType> types) : types_(types) {}

    /// Up to the step that is shown, in order. Valid until the next call.
    std::span<const Event> of(const ShownWorld& world);

private:
    struct Log {
        Digest key;
        std::int64_t nextStep = 0;
        std::vector<Event> events;
    };

    std::vector<EventType> types_;
    std::map<std::size_t, Log> logs_; // By world.
};

} // namespace orrery
