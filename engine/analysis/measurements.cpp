#include "engine/analysis/measurements.h"

#include "engine/playback/script_effects.h"
#include "engine/world/scripts/scripting.h"

namespace orrery {
namespace {

constexpr double instant = 0x1p-20;

const BodyState* recordedState(const Frame& frame, const BodyDef& body) {
    if (body.slot >= frame.size())
        return nullptr;
    const auto& state = frame[body.slot];
    return state ? &*state : nullptr;
}

Energy energyOf(const BodyState& state, double mass, const MassDistribution& distribution, const Vec3& gravity) {
    const Vec3 spin = conjugate(state.pose.rotation) * state.angularVelocity;
    return {mass / 2 * (dot(state.velocity, state.velocity) + dot(spin, distribution.inertia * spin)),
            -mass * dot(gravity, state.pose.apply(distribution.centre))};
}

} // namespace

WorldSample::WorldSample(const PlayedWorld& world, const Colliders& colliders, const Frame& frame, double time)
    : authored_(*world.def), def_(defAt(world, time)), soon_(def_), colliders_(colliders), frame_(frame), time_(time) {
    if (const auto scripts = scriptsAt(world, time); scripts && !scripts->drifts.empty())
        soon_ = defAt(world, time, instant);
}

BodyType WorldSample::typeOf(std::size_t body) const {
    const BodyDef& entry = def_->bodies[body];
    const BodyType type = def_->typeAt(entry, static_cast<std::int64_t>(def_->stepAt(time_)));
    return type == BodyType::Static && entry.isEver(BodyType::Kinematic) ? BodyType::Kinematic : type;
}

/// Keys, a script or a carrier move it, so its velocities come from where it is an instant later.
BodyState WorldSample::guidedState(std::size_t index) const {
    const WorldDef& def = *def_;
    const BodyDef& body = def.bodies[index];
    Frame coasted;
    for (std::size_t carrier = body.properties.carrier; carrier != noIndex;
         carrier = def.bodies[carrier].properties.carrier) {
        coasted.resize(def.slotCount);
        if (const BodyState* state = recordedState(frame_, def.bodies[carrier]))
            coasted[def.bodies[carrier].slot] = {state->poseAfter(instant, colliders_[carrier]->mass.centre)};
    }
    const Pose from = def.place(body.transform, time_, frame_).pose;
    const Pose to = soon_->place(body.transform, time_ + instant, coasted).pose;
    const Vec3& centre = colliders_[index]->mass.centre;
    const Quat turn = to.rotation * conjugate(from.rotation);
    const auto rate = [](const Vec3& change) { return round(change / instant * 1e6) / 1e6; };
    return {from, rate(to.apply(centre) - from.apply(centre)),
            rate(Vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -2.0 : 2.0))};
}

std::optional<BodyMeasurement> WorldSample::measure(std::size_t body) const {
    const BodyDef& entry = def_->bodies[body];
    BodyMeasurement measured{typeOf(body)};
    if (measured.type == BodyType::None)
        return std::nullopt;
    if (const BodyState* state = recordedState(frame_, entry))
        measured.state = *state;
    else if (measured.type == BodyType::Static)
        measured.state.pose = def_->place(entry.transform, time_).pose;
    else
        measured.state = guidedState(body);

    if (measured.type == BodyType::Dynamic || authored_.bodies[body].isEver(BodyType::Dynamic)) {
        const double mass = entry.massWith(*colliders_[body]);
        measured.mass = mass;
        measured.energy = energyOf(measured.state, mass, colliders_[body]->mass,
                                   def_->gravity.at(time_) * def_->bodies[body].properties.gravityFactor);
    }
    return measured;
}

Energy WorldSample::energy() const {
    const Vec3 gravity = def_->gravity.at(time_);
    Energy sum;
    for (std::size_t index = 0; index < def_->bodies.size(); ++index) {
        const BodyDef& body = def_->bodies[index];
        const BodyState* state = recordedState(frame_, body);
        if (!state || typeOf(index) != BodyType::Dynamic)
            continue;
        const Energy own = energyOf(*state, body.massWith(*colliders_[index]), colliders_[index]->mass,
                                    gravity * body.properties.gravityFactor);
        sum.kinetic += own.kinetic;
        sum.potential += own.potential;
    }
    return sum;
}

} // namespace orrery
