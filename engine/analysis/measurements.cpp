#include "engine/analysis/measurements.h"

namespace orrery {
namespace {

const BodyState* recordedState(const Frame& frame, const BodySpec& body) {
    if (body.slot >= frame.size())
        return nullptr;
    const auto& state = frame[body.slot];
    return state ? &*state : nullptr;
}

/// Keys or a carrier move it, so its velocities come from where it is an instant later.
BodyState guidedState(const WorldSample& now, std::size_t index) {
    constexpr double instant = 0x1p-20;
    const WorldSpec& spec = now.spec;
    const BodySpec& body = spec.bodies[index];
    Frame coasted;
    for (std::size_t carrier = body.properties.carrier; carrier != noIndex;
         carrier = spec.bodies[carrier].properties.carrier) {
        coasted.resize(spec.slotCount);
        if (const BodyState* state = recordedState(now.frame, spec.bodies[carrier]))
            coasted[spec.bodies[carrier].slot] = {state->poseAfter(instant, now.colliders[carrier]->mass.centre)};
    }
    const Pose from = spec.place(body.link, now.time, now.frame).pose;
    const Pose to = spec.place(body.link, now.time + instant, coasted).pose;
    const Vec3& centre = now.colliders[index]->mass.centre;
    const Quat turn = to.rotation * conjugate(from.rotation);
    const auto rate = [](const Vec3& change) { return round(change / instant * 1e6) / 1e6; };
    return {from, rate(to.apply(centre) - from.apply(centre)),
            rate(Vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -2.0 : 2.0))};
}

Energy energyOf(const BodyState& state, double mass, const MassDistribution& distribution, const Vec3& gravity) {
    const Vec3 spin = conjugate(state.pose.rotation) * state.angularVelocity;
    return {mass / 2 * (dot(state.velocity, state.velocity) + dot(spin, distribution.inertia * spin)),
            -mass * dot(gravity, state.pose.apply(distribution.centre))};
}

BodyType typeOf(const WorldSample& now, const BodySpec& body) {
    return now.spec.typeAt(body, static_cast<std::int64_t>(now.spec.stepAt(now.time)));
}

} // namespace

std::optional<BodyMeasurement> WorldSample::measure(std::size_t body) const {
    const BodySpec& entry = spec.bodies[body];
    BodyMeasurement measured{typeOf(*this, entry)};
    if (measured.type == BodyType::None)
        return std::nullopt;
    if (const BodyState* state = recordedState(frame, entry))
        measured.state = *state;
    else if (measured.type == BodyType::Static)
        measured.state.pose = spec.place(entry.link, time).pose;
    else
        measured.state = guidedState(*this, body);

    if (spec.nodeOf(entry).isEver(BodyType::Dynamic)) {
        const double mass = spec.massOf(entry, *colliders[body]);
        measured.mass = mass;
        measured.energy = energyOf(measured.state, mass, colliders[body]->mass, spec.gravityAt(time));
    }
    return measured;
}

Energy WorldSample::energy() const {
    const Vec3 gravity = spec.gravityAt(time);
    Energy sum;
    for (std::size_t index = 0; index < spec.bodies.size(); ++index) {
        const BodySpec& body = spec.bodies[index];
        const BodyState* state = recordedState(frame, body);
        if (!state || typeOf(*this, body) != BodyType::Dynamic)
            continue;
        const Energy own = energyOf(*state, spec.massOf(body, *colliders[index]), colliders[index]->mass, gravity);
        sum.kinetic += own.kinetic;
        sum.potential += own.potential;
    }
    return sum;
}

} // namespace orrery
