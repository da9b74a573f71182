#include "engine/analysis/events.h"

#include "engine/plan/body_parts.h"

namespace orrery {
namespace {

/// About 64 steps.
double spanAtOnce(const Playback& playback) {
    return playback.finestClock().timeOf(64);
}

std::int64_t lastStepBy(const WorldDef& def, double time) {
    return time < 0 ? -1 : static_cast<std::int64_t>(def.stepAt(time));
}

/// After one time, and up to another.
std::vector<SceneEvent> eventsBetween(const Playback& playback, const EventFilter& filter, double after, double until) {
    std::vector<SceneEvent> events;
    for (std::size_t index = 0; index < playback.worlds.size(); ++index) {
        const PlayedWorld& world = playback.worlds[index];
        if (!world.run)
            continue;
        const std::int64_t first = lastStepBy(*world.def, after) + 1;
        const std::int64_t last = lastStepBy(*world.def, until);
        for (const auto& [step, type, a, b, point, strength, torque] : world.run->recording().events(first, last)) {
            const std::size_t subject = type == EventType::JointBreak ? world.joints[a] : world.bodies[a];
            const SceneEvent event{world.def->timeOf(step), type,  index,    subject,
                                   world.bodies[b],         point, strength, torque};
            if (filter.passes(event))
                events.push_back(event);
        }
    }
    std::ranges::stable_sort(events, {}, &SceneEvent::time);
    return events;
}

/// The time up to which no world will add an event.
struct Horizon {
    double time = -1;
    bool isFinal = true;
};

Horizon horizonOf(const Playback& playback, double until) {
    double furthest = -1;
    double slowest = infinity;
    for (const PlayedWorld& world : playback.worlds) {
        const Readable own = readableOf(world, until);
        const double time = own.lastStep < 0 ? -1 : world.def->timeOf(own.lastStep);
        furthest = std::max(furthest, time);
        if (!own.isComplete)
            slowest = std::min(slowest, time);
    }
    return {std::min(furthest, slowest), slowest == infinity};
}

} // namespace

std::string_view SceneEvent::strengthUnit() const {
    if (type == EventType::ContactBegin)
        return "N·s";
    return type == EventType::JointBreak ? "N" : "";
}

std::string SceneEvent::strengthText(std::string (*format)(double)) const {
    if (strengthUnit().empty())
        return {};
    const std::string text = fmt::format("{} {}", format(strength), strengthUnit());
    return type == EventType::JointBreak ? fmt::format("{}, {} N·m", text, format(torque)) : text;
}

EventTypes eventTypesOf(std::initializer_list<EventType> types) {
    EventTypes set;
    for (const EventType type : types)
        set.set(static_cast<std::size_t>(type));
    return set;
}

void EventFilter::limitTo(const Playback& playback, std::span<const std::size_t> occurrences) {
    concerned.assign(occurrences.empty() ? 0 : playback.occurrences().size(), false);
    for (const std::size_t top : occurrences) {
        for (std::size_t index = top; index < playback.occurrences()[top].end; ++index)
            concerned[index] = true;
        if (const std::size_t body = coveringBody(playback.occurrences(), top); body != noIndex)
            concerned[body] = true;
    }
}

bool EventFilter::passes(const SceneEvent& event) const {
    return types[static_cast<std::size_t>(event.type)] &&
           (concerned.empty() || concerned[event.a] || concerned[event.b]);
}

ScanProgress EventScan::advance(TimeLimit limit) {
    const Horizon horizon = horizonOf(*playback_, until_);
    while (listedUntil_ < horizon.time) {
        const double next = std::min(std::max(listedUntil_, 0.0) + spanAtOnce(*playback_), horizon.time);
        std::ranges::copy(eventsBetween(*playback_, filter_, listedUntil_, next), std::back_inserter(events_));
        listedUntil_ = next;
        if (next < horizon.time && limit.hasPassed())
            return ScanProgress::OutOfTime;
    }
    return horizon.isFinal ? ScanProgress::Finished : ScanProgress::WaitingForPhysics;
}

std::optional<SceneEvent> adjacentEvent(const Playback& playback, const EventFilter& filter, double time, bool forwards,
                                        double until) {
    const double span = spanAtOnce(playback);
    const double end = horizonOf(playback, until).time;
    if (forwards) {
        for (double from = time; from < end; from += span)
            if (const auto found = eventsBetween(playback, filter, from, std::min(from + span, end)); !found.empty())
                return found.front();
        return std::nullopt;
    }
    for (double to = std::min(time, end); to >= 0; to -= span) {
        std::vector<SceneEvent> found = eventsBetween(playback, filter, to - span, to);
        std::erase_if(found, [&](const SceneEvent& event) {
            const WorldDef& def = *playback.worlds[event.world].def;
            return def.stepAt(event.time) >= def.stepAt(time);
        });
        if (!found.empty())
            return found.back();
    }
    return std::nullopt;
}

} // namespace orrery
