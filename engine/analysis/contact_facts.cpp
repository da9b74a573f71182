#include "engine/analysis/contact_facts.h"

#include "engine/analysis/measurements.h"
#include "engine/playback/script_effects.h"

namespace orrery {
namespace {

/// Below this a contact sticks: in metres per second, and as a share of the speed at which a surface rolls by.
constexpr double slowestSlide = 0.005;
constexpr double slowestSkid = 0.01;

struct PointMotion {
    Vec3 velocity{0};
    double turning = 0; // The part of its speed that comes from the body's spin.
};

PointMotion motionAt(const WorldSample& sample, const Colliders& colliders, std::size_t body, const Vec3& point) {
    const BodyState state = sample.measure(body).value_or(BodyMeasurement()).state;
    const Vec3 turning = cross(state.angularVelocity, point - state.pose.apply(colliders[body]->mass.centre));
    return {state.velocity + turning, length(turning)};
}

} // namespace

std::vector<ContactFacts> describeContacts(const PlayedWorld& world, std::int64_t step,
                                           std::span<const Contact> contacts, const PairTest& isWanted) {
    const auto frame = contacts.empty() ? nullptr : world.run->recording().frame(step);
    if (!frame)
        return {};
    const double time = world.def->timeOf(step);
    const auto colliders = collidersAt(world, time);
    const WorldSample sample(world, *colliders, *frame, time);
    std::vector<ContactFacts> described;
    std::map<std::pair<std::size_t, std::size_t>, double> forces; // By pair.
    for (auto [a, b, point, normal, gap, impulse] : contacts) {
        if (!isWanted(world.bodies[a], world.bodies[b])) {
            std::swap(a, b);
            normal = -normal;
            if (!isWanted(world.bodies[a], world.bodies[b]))
                continue;
        }
        const PointMotion own = motionAt(sample, *colliders, a, point);
        const PointMotion other = motionAt(sample, *colliders, b, point);
        const Vec3 apart = own.velocity - other.velocity;
        ContactFacts facts{.body = world.bodies[a],
                           .partner = world.bodies[b],
                           .point = point,
                           .normal = normal,
                           .depth = std::max(-gap, 0.0),
                           .force = impulse > 0 ? impulse * world.def->rateAt(step) : 0,
                           .friction =
                               sample.def().bodies[a].properties.frictionWith(sample.def().bodies[b].properties),
                           .slip = length(apart - dot(apart, normal) * normal)};
        if (facts.slip > slowestSlide + slowestSkid * std::max(own.turning, other.turning))
            facts.grip = ContactFacts::Grip::Sliding;
        else if (facts.force > 0)
            facts.grip = ContactFacts::Grip::Sticking;
        forces[{facts.body, facts.partner}] += facts.force;
        described.push_back(facts);
    }
    std::ranges::stable_sort(described, std::greater(), [&](const ContactFacts& facts) {
        return std::tuple(forces.at({facts.body, facts.partner}), facts.body, facts.partner, facts.force);
    });
    return described;
}

} // namespace orrery
