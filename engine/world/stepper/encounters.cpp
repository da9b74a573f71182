#include "engine/world/stepper/encounters.h"

#include <algorithm>

namespace orrery {
namespace {

void reportEnded(const Arrangement& world, const BodyPairs& before, const BodyPairs& now, EventType type,
                 std::vector<Event>& events) {
    BodyPairs ended;
    std::ranges::set_difference(before, now, std::back_inserter(ended));
    for (const auto& [a, b] : ended)
        events.push_back({world.step, type, a, b, world.bodies[b].pose.position});
}

struct Touching {
    BodyPairs::value_type pair;
    const Contact* nearest = nullptr;
    double impulse = 0;
};

std::vector<Touching> byPair(std::span<const Contact> contacts) {
    std::vector<Touching> pairs;
    pairs.reserve(contacts.size() / 2);
    for (const Contact& contact : contacts) {
        const BodyPairs::value_type pair = std::minmax(contact.a, contact.b);
        if (pairs.empty() || pairs.back().pair != pair)
            pairs.push_back({pair, &contact});
        pairs.back().impulse += contact.impulse;
        if (contact.gap < pairs.back().nearest->gap)
            pairs.back().nearest = &contact;
    }
    if (!std::ranges::is_sorted(pairs, {}, &Touching::pair))
        std::ranges::stable_sort(pairs, {}, &Touching::pair);
    return pairs;
}

} // namespace

PosedCollider Arrangement::shapeOf(std::size_t body) const {
    const PosedCollider shape{colliders[body].get(), bodies[body].pose};
    return def.isFlat ? shape.atDepth(0) : shape;
}

bool Arrangement::canMeet(std::size_t a, std::size_t b) const {
    const BodyProperties& first = def.bodies[a].properties;
    const BodyProperties& second = def.bodies[b].properties;
    const auto isCarried = [&](std::size_t body, std::size_t by) {
        return def.bodies[body].properties.carrier == by && bodies[body].type == BodyType::Kinematic;
    };
    return a != b && bodies[a].type != BodyType::None && bodies[b].type != BodyType::None && !isCarried(a, b) &&
           !isCarried(b, a) && !def.layers.ignores(first.layer, second.layer) && !first.ignores(second) &&
           !second.ignores(first);
}

bool Arrangement::notices(std::size_t trigger, std::size_t body) const {
    const bool bothStatic = bodies[trigger].type == BodyType::Static && bodies[body].type == BodyType::Static;
    return def.bodies[trigger].properties.trigger && !bothStatic && !def.bodies[body].properties.trigger &&
           !def.bodies[body].isTerrain() && canMeet(trigger, body);
}

void followContacts(const Arrangement& world, std::span<const Contact> contacts, BodyPairs& touching,
                    std::vector<Event>& events) {
    // `canMeet` reads the bodies' defs, which the step has pushed out of the cache.
    const bool allLayersMeet = world.def.layers == LayerMatrix();
    const auto isPlain = [&](std::size_t body) {
        return allLayersMeet &&
               (world.bodies[body].type == BodyType::Dynamic || world.bodies[body].type == BodyType::Static);
    };
    const auto canMeet = [&](std::size_t a, std::size_t b) {
        return (isPlain(a) && isPlain(b)) || world.canMeet(a, b);
    };

    BodyPairs now;
    now.reserve(touching.size() + touching.size() / 4);
    auto known = touching.begin();
    for (const auto& [pair, nearest, impulse] : byPair(contacts)) {
        while (known != touching.end() && *known < pair)
            ++known;
        const bool touched = known != touching.end() && *known == pair;
        const bool touches = impulse > 0 || nearest->gap <= (touched ? endingGap : touchingGap);
        if (!touches || !canMeet(pair.first, pair.second) || (!now.empty() && now.back() == pair))
            continue;
        now.push_back(pair);
        if (!touched)
            events.push_back({world.step, EventType::ContactBegin, pair.first, pair.second, nearest->point, impulse});
    }
    reportEnded(world, touching, now, EventType::ContactEnd, events);
    touching = std::move(now);
}

void followTriggers(const Arrangement& world, const BodySearch& search, std::span<const TriggerCrossing> crossings,
                    BodyPairs& inside, std::vector<Event>& events) {
    const std::vector<BodyDef>& defs = world.def.bodies;
    BodyPairs now;
    const std::size_t earlier = events.size();
    for (std::size_t trigger = 0; trigger < defs.size(); ++trigger) {
        if (!defs[trigger].properties.trigger || world.bodies[trigger].type == BodyType::None)
            continue;
        const Bounds bounds = world.shapeOf(trigger).bounds();
        for (const std::size_t body : search(bounds)) {
            if (!world.notices(trigger, body) || !bounds.meets(world.shapeOf(body).bounds()) ||
                !overlaps(world.shapeOf(trigger), world.shapeOf(body)))
                continue;
            if (!std::ranges::binary_search(inside, now.emplace_back(trigger, body)))
                events.push_back(
                    {world.step, EventType::TriggerEnter, trigger, body, world.bodies[body].pose.position});
        }
    }
    std::vector<Event> passed;
    for (const auto& [trigger, body, time, point] : crossings)
        if (!std::ranges::binary_search(now, std::pair(trigger, body)))
            for (const EventType type : {EventType::TriggerEnter, EventType::TriggerExit})
                passed.push_back({world.step, type, trigger, body, point});
    events.insert(events.begin() + static_cast<std::ptrdiff_t>(earlier), passed.begin(), passed.end());
    reportEnded(world, inside, now, EventType::TriggerExit, events);
    inside = std::move(now);
}

} // namespace orrery
