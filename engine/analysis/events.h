#pragma once

#include "engine/analysis/scan.h"

#include <bitset>
#include <utility>

namespace orrery {

/// An `Event` of any world, with occurrences in place of bodies and joints.
struct SceneEvent {
    double time = 0;
    EventType type = EventType::ContactBegin;
    std::size_t world = 0;
    std::size_t a = 0;
    std::size_t b = 0;
    Vec3 point{0}; // In the frame of the world's root.
    double strength = 0;
    double torque = 0; // In a joint that broke.

    /// Empty for a type that has no strength.
    std::string_view strengthUnit() const;
    /// Such as "19.62 N, 9.81 N·m". Empty for a type that has none.
    std::string strengthText(std::string (*format)(double)) const;
};

inline constexpr std::size_t eventTypeCount = static_cast<std::size_t>(EventType::JointBreak) + 1;
using EventTypes = std::bitset<eventTypeCount>;

EventTypes eventTypesOf(std::initializer_list<EventType> types);

/// At first it passes everything.
struct EventFilter {
    EventTypes types = EventTypes().set();
    std::vector<bool> concerned; // By occurrence, or empty for all.

    /// To the events of these occurrences, their descendants and the bodies that they are parts of. None means all.
    void limitTo(const Playback& playback, std::span<const std::size_t> occurrences);
    bool passes(const SceneEvent& event) const;
};

/// Lists events in order of time, and at one time in order of world. So it keeps pace with the slowest world.
class EventScan {
public:
    EventScan(std::shared_ptr<const Playback> playback, double until, EventFilter filter = {})
        : playback_(std::move(playback)), until_(until), filter_(std::move(filter)) {}

    ScanProgress advance(TimeLimit limit = {});
    /// What it has found since the last call.
    std::vector<SceneEvent> take() { return std::exchange(events_, {}); }

private:
    std::shared_ptr<const Playback> playback_;
    double until_;
    EventFilter filter_;
    double listedUntil_ = -1;
    std::vector<SceneEvent> events_;
};

/// The nearest one after or before the time, among what is recorded up to `until`.
std::optional<SceneEvent> adjacentEvent(const Playback& playback, const EventFilter& filter, double time, bool forwards,
                                        double until);

} // namespace orrery
