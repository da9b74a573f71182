#include "tests/conformance/accuracy/experiments.h"

#include <cmath>

namespace orrery::test::accuracy {
namespace {

/// Of one kilogram, about its own axes.
Vec3 inertiaOfBox(const Vec3& size) {
    return (dot(size, size) - size * size) / 12.0;
}

Vec3 angularMomentumOf(const BodyState& state, const Vec3& size) {
    return state.pose.rotation * (inertiaOfBox(size) * (conjugate(state.pose.rotation) * state.angularVelocity));
}

double kineticEnergyOf(const BodyState& state, const Vec3& size) {
    return (dot(state.velocity, state.velocity) + dot(state.angularVelocity, angularMomentumOf(state, size))) / 2;
}

constexpr Vec3 plank(0.5, 0.06, 0.22);

Rig::Id addTumblingPlank(Rig& rig) {
    rig.removeGravity();
    return rig.add({.shape = box(plank.x, plank.y, plank.z), .spin = {0.4, 1, 15}});
}

double tumblingEnergy(Rig& rig) {
    const auto body = addTumblingPlank(rig);
    return 100 * kineticEnergyOf(rig.at(body, 20), plank) / kineticEnergyOf(rig.at(body, 0), plank);
}

double tumblingMomentum(Rig& rig) {
    const auto body = addTumblingPlank(rig);
    const Vec3 start = angularMomentumOf(rig.at(body, 0), plank);
    return 100 * distance(angularMomentumOf(rig.at(body, 20), plank), start) / length(start);
}

/// A disc on a pivot, whose axis leans 60° from upright.
struct Top {
    static constexpr double radius = 0.08;
    static constexpr double thickness = 0.015;
    static constexpr double arm = 0.05;
    static constexpr double spin = 120;

    /// The slower of the two rates at which it circles without nodding.
    static double precession() {
        const double along = radius * radius / 2 * spin;
        const double across = (radius * radius / 4 + thickness * thickness / 12 + arm * arm) * heading(60).x;
        return (along - std::sqrt(along * along - 4 * across * g * arm)) / (2 * across);
    }

    static double measure(Rig& rig) {
        const Vec3 axis = heading(30);
        const Vec3 circling(0, precession(), 0);
        const auto disc = rig.add({.shape = upright("cylinder", radius, thickness),
                                   .position = arm * axis,
                                   .rotation = {0, 0, -60},
                                   .velocity = cross(circling, arm * axis),
                                   .spin = circling + (spin - dot(circling, axis)) * axis});
        rig.join("point", disc, Rig::world, Vec3(0));
        const Vec3 place = rig.at(disc, 2).pose.position;
        return std::atan2(-place.z, place.x) / 2;
    }
};

double swingingRod(Rig& rig) {
    const auto rod = rig.add({.shape = box(0.03, 0.8, 0.03), .position = 0.4 * heading(30), .rotation = {0, 0, 120}});
    rig.join("hinge", rod, Rig::world, Vec3(0));
    return rig.most(18, 20, [&](double time) { return std::abs(tiltOf(rig.at(rod, time))); });
}

double doublePendulum(Rig& rig) {
    const Vec3 size(0.6, 0.04, 0.04);
    const auto upper = rig.add({.shape = box(size.x, size.y, size.z), .position = {0.3, 0, 0}});
    const auto lower = rig.add({.shape = box(size.x, size.y, size.z), .position = {0.9, 0, 0}});
    rig.join("hinge", upper, Rig::world, Vec3(0));
    rig.join("hinge", lower, upper, {0.6, 0, 0});
    const double atFirst = (0.3 + 0.9) * g; // Above that of hanging still.
    double energy = atFirst;
    for (const BodyState& state : {rig.at(upper, 10), rig.at(lower, 10)})
        energy += kineticEnergyOf(state, size) + g * state.pose.position.y;
    return 100 * energy / atFirst;
}

double cradle(Rig& rig) {
    Rig::Id last = 0;
    for (int index = 0; index < 6; ++index) {
        const Vec3 hook(0.0302 * index, 0, 0);
        last = rig.add({.shape = ball(0.015),
                        .position = hook + 0.2 * heading(index == 0 ? -115 : -90),
                        .mass = 0.1,
                        .friction = 0,
                        .restitution = 1});
        rig.join("hinge", last, Rig::world, hook);
    }
    return rig.most(0.25, 0.6, [&](double time) { return tiltOf(rig.at(last, time)); });
}

double cupOnTurntable(Rig& rig) {
    rig.addTurning({.shape = box(1.5, 0.04, 1.5), .position = {0, -0.02, 0}}, {0, 1440, 0}, 12);
    const Vec3 spin(0, glm::radians(120.0), 0);
    const Vec3 place(0, 0.03, 0.6);
    const auto cup = rig.add({.shape = upright("cylinder", 0.045, 0.06),
                              .position = place,
                              .mass = 0.2,
                              .velocity = cross(spin, place),
                              .spin = spin});
    return 1000 * distance(rig.at(cup, 9).pose.position, place);
}

} // namespace

Subject energyAndSpin() {
    return {"Energy and spin",
            {
                {"A free plank flips about its middle axis at 15 rad/s: the energy left after 20 s", "%", 100, 0.5,
                 tumblingEnergy, true},
                {"The same: the change in its angular momentum", "%", 0, 0.5, tumblingMomentum, true},
                {"A 16 cm top spins at 120 rad/s, 5 cm from its pivot and 60° from upright: its precession", "rad/s",
                 Top::precession(), 0.02, Top::measure, true},
                {"A hinged 0.8 m rod is let go at 120°: its swing after 18 s", "°", 120, 1, swingingRod},
                {"A double pendulum of 0.6 m rods is let go level: the energy left after 10 s", "%", 100, 2,
                 doublePendulum},
                {"The first of six balls in a cradle falls from 25°: the last one's swing", "°", 25, 0.4, cradle},
                {"A cup rides 0.6 m out on a table that turns at 120°/s: its drift in three turns", "mm", 0, 5,
                 cupOnTurntable, true},
            }};
}

} // namespace orrery::test::accuracy
