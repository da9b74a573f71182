#include "tests/conformance/accuracy/experiments.h"

#include <numbers>

namespace orrery::test::accuracy {
namespace {

double pelletOffPlate(Rig& rig) {
    rig.removeGravity();
    rig.addStatic({.shape = box(0.001, 0.5, 0.5)});
    const auto pellet = rig.add({.shape = ball(0.003),
                                 .position = {-6.1, 0.03, 0},
                                 .mass = 0.001,
                                 .velocity = {300, 0, 0},
                                 .restitution = 0.6});
    return -rig.at(pellet, 0.2).velocity.x;
}

double dartIntoSheet(Rig& rig) {
    rig.removeGravity();
    rig.addStatic({.shape = strip(4, 0.25)});
    const auto dart = rig.add({.shape = upright("capsule", 0.004, 0.12),
                               .position = {0.41, 3.3, 0.07},
                               .mass = 0.02,
                               .velocity = {0, -80, 0}});
    return 1000 * rig.at(dart, 0.25).pose.position.y;
}

double tilesHeadOn(Rig& rig) {
    rig.removeGravity();
    const std::string tile = box(0.005, 0.2, 0.2);
    const auto light = rig.add({.shape = tile, .position = {-1.9, 0, 0}, .velocity = {40, 0, 0}, .restitution = 1});
    rig.add({.shape = tile, .position = {1.7, 0, 0}, .mass = 3, .velocity = {-40, 0, 0}, .restitution = 1});
    return -rig.at(light, 0.25).velocity.x;
}

double paddleOnBall(Rig& rig) {
    rig.removeGravity();
    rig.addTurning({.shape = box(2, 0.01, 0.2), .rotation = {0, 0, -52}}, {0, 0, 38}, 0.05);
    const auto struck =
        rig.add({.shape = ball(0.02), .position = {0.8, 0.025, 0}, .mass = 0.003, .friction = 0, .restitution = 0.4});
    return length(rig.at(struck, 0.25).velocity);
}

double rodOnPeg(Rig& rig) {
    rig.removeGravity();
    rig.addStatic({.shape = upright("cylinder", 0.005, 0.3), .position = {0.4, 0.01, 0}, .rotation = {90, 0, 0}});
    const auto rod = rig.add(
        {.shape = box(1, 0.01, 0.01), .rotation = {0, 0, -70}, .spin = {0, 0, 60}, .friction = 0, .restitution = 1});
    return length(rig.at(rod, 0.25).velocity);
}

} // namespace

Subject fastAndThinThings() {
    constexpr double rodInertia = (1 + 0.01 * 0.01) / 12;
    return {"Fast and thin things",
            {
                {"A 6 mm pellet at 300 m/s meets a 1 mm plate, with restitution 0.6: its speed back", "m/s", 0.6 * 300,
                 1, pelletOffPlate},
                {"A dead 120 mm dart at 80 m/s meets a sheet of triangles: how far short its middle stops", "mm", 60,
                 0.5, dartIntoSheet},
                {"Elastic 5 mm tiles of 1 and 3 kg meet at 40 m/s each: the lighter one's speed back", "m/s", 80, 0.5,
                 tilesHeadOn},
                {"A 1 cm paddle keyed at 1,800°/s hits a ball 0.8 m out, with restitution 0.4: the ball's speed", "m/s",
                 1.4 * 10 * std::numbers::pi * 0.8, 0.7, paddleOnBall},
                {"An elastic 1 m rod that spins at 60 rad/s hits a peg 0.4 m out: the speed that it gains", "m/s",
                 2 * 60 * 0.4 / (1 + 0.4 * 0.4 / rodInertia), 0.3, rodOnPeg},
            }};
}

} // namespace orrery::test::accuracy
