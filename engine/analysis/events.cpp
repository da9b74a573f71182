#include "engine/analysis/events.h"

#include "engine/plan/body_parts.h"

namespace orrery {
namespace {

constexpr std::int64_t stepsAtOnce = 64;

std::vector<SceneEvent> eventsOfSteps(const Playback& playback, const EventFilter& filter, std::int64_t first,
                                      std::int64_t last) {
    std::vector<SceneEvent> events;
    for (std::size_t index = 0; index < playback.worlds.size(); ++index) {
        const PlayedWorld& world = playback.worlds[index];
        if (!world.run)
            continue;
        for (const auto& [step, type, a, b, point, strength] : world.run->recording().events(first, last)) {
            const std::size_t subject = type == EventType::JointBreak ? world.joints[a] : world.bodies[a];
            const SceneEvent event{world.def->timeOf(step), type, index, subject, world.bodies[b], point, strength};
            if (filter.passes(event))
                events.push_back(event);
        }
    }
    std::ranges::stable_sort(events, {}, &SceneEvent::time);
    return events;
}

/// The steps that no world will add an event to.
Readable readableOfAll(const Playback& playback, double until) {
    std::int64_t furthest = -1;
    std::int64_t slowest = neverStep;
    for (const PlayedWorld& world : playback.worlds) {
        const Readable own = readableOf(world, until);
        furthest = std::max(furthest, own.lastStep);
        if (!own.isComplete)
            slowest = std::min(slowest, own.lastStep);
    }
    return {std::min(furthest, slowest), slowest == neverStep};
}

} // namespace

std::string_view SceneEvent::strengthUnit() const {
    if (type == EventType::ContactBegin)
        return "N·s";
    return type == EventType::JointBreak ? "N" : "";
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
    const Readable readable = readableOfAll(*playback_, until_);
    while (step_ <= readable.lastStep) {
        const std::int64_t last = std::min(step_ + stepsAtOnce - 1, readable.lastStep);
        std::ranges::copy(eventsOfSteps(*playback_, filter_, step_, last), std::back_inserter(events_));
        step_ = last + 1;
        if (limit.hasPassed())
            break;
    }
    return readable.progressAt(step_);
}

std::optional<SceneEvent> adjacentEvent(const Playback& playback, const EventFilter& filter, double time, bool forwards,
                                        double until) {
    const WorldDef& clock = *playback.worlds.front().def;
    const std::int64_t end = readableOfAll(playback, until).lastStep;
    if (forwards) {
        for (auto step = static_cast<std::int64_t>(clock.stepAt(time)) + 1; step <= end; step += stepsAtOnce)
            if (const auto found = eventsOfSteps(playback, filter, step, std::min(step + stepsAtOnce - 1, end));
                !found.empty())
                return found.front();
    } else {
        for (std::int64_t step = std::min(clock.firstStepFrom(time) - 1, end); step >= 0; step -= stepsAtOnce)
            if (const auto found = eventsOfSteps(playback, filter, step - stepsAtOnce + 1, step); !found.empty())
                return found.back();
    }
    return std::nullopt;
}

} // namespace orrery
