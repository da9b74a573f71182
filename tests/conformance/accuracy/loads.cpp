#include "tests/conformance/accuracy/experiments.h"

namespace orrery::test::accuracy {
namespace {

double drumOnSlabs(Rig& rig) {
    rig.addGround();
    for (int layer = 0; layer < 3; ++layer)
        rig.add({.shape = box(0.9, 0.1, 0.9), .position = {0.02 * layer, 0.05 + 0.1 * layer, 0}, .mass = 2});
    const auto drum = rig.add({.shape = upright("cylinder", 0.35, 0.7), .position = {-0.04, 0.67, 0}, .mass = 2000});
    return 1000 * rig.at(drum, 2).pose.position.y;
}

double everHeavierStack(Rig& rig) {
    rig.addGround();
    std::vector<Rig::Id> blocks;
    for (double height = 0.15; const double mass : {0.5, 3.0, 20.0, 100.0, 500.0}) {
        blocks.push_back(rig.add({.shape = box(0.4, 0.3, 0.4), .position = {0, height, 0}, .mass = mass}));
        height += 0.3;
    }
    return rig.at(blocks.front(), 3).contactForce;
}

double loadedSled(Rig& rig) {
    rig.addGround(0, 0.1);
    rig.add({.shape = box(1.5, 0.06, 1), .position = {0, 0.03, 0}, .velocity = {3, 0, 0}, .friction = 0.4});
    const auto load = rig.add(
        {.shape = box(1, 0.3, 0.8), .position = {0, 0.21, 0}, .mass = 1000, .velocity = {3, 0, 0}, .friction = 1.6});
    return rig.at(load, 2.5).pose.position.x;
}

double loadedChain(Rig& rig) {
    const Vec3 along = heading(-25);
    Rig::Id last = Rig::world;
    for (int link = 0; link < 16; ++link) {
        const auto next = rig.add({.shape = box(0.125, 0.03, 0.03),
                                   .position = 0.125 * (link + 0.5) * along,
                                   .rotation = {0, 0, -25},
                                   .mass = 0.25});
        rig.join("hinge", next, last, 0.125 * link * along);
        last = next;
    }
    const auto load =
        rig.add({.shape = box(0.3, 0.3, 0.3), .position = 2.15 * along, .rotation = {0, 0, -25}, .mass = 250});
    rig.join("hinge", load, last, 2.0 * along);
    return 1000 * rig.most(0, 1.5, [&](double time) { return length(rig.at(load, time).pose.apply({-0.15, 0, 0})); });
}

double weldedGallows(Rig& rig) {
    Rig::Id last = Rig::world;
    Vec3 end(0);
    for (int tube = 0; tube < 8; ++tube) {
        const bool isPost = tube < 4;
        const Vec3 along = isPost ? Vec3(0, 0.4, 0) : Vec3(0.4, 0, 0);
        const auto next = rig.add({.shape = upright("cylinder", 0.02, 0.4),
                                   .position = end + along / 2.0,
                                   .rotation = {0, 0, isPost ? 0 : 90},
                                   .mass = 0.1});
        rig.join("fixed", next, last, end);
        last = next;
        end += along;
    }
    const auto load = rig.add({.shape = ball(0.15), .position = end, .mass = 100});
    rig.join("fixed", load, last, end);
    return 1000 * rig.most(0, 3, [&](double time) { return distance(rig.at(load, time).pose.position, end); });
}

double swingingPlatform(Rig& rig) {
    const Vec3 along = heading(-40);
    const auto platform = rig.add({.shape = box(1.2, 0.1, 0.5), .position = along, .mass = 200});
    for (const Vec3& hook : {Vec3(-0.5, 0, 0), Vec3(0.5, 0, 0)}) {
        const auto rod = rig.add(
            {.shape = box(1, 0.02, 0.02), .position = hook + along / 2.0, .rotation = {0, 0, -40}, .mass = 0.2});
        rig.join("hinge", rod, Rig::world, hook);
        rig.join("hinge", rod, platform, hook + along);
    }
    return rig.most(0, 4, [&](double time) { return std::abs(tiltOf(rig.at(platform, time))); });
}

/// A bar of 12 kg between two driven jaws, with friction 0.4.
Rig::Id addGrippedBar(Rig& rig, int newtons) {
    const std::string motor = R"("motor": true, "motor_speed": 0.05, "motor_force": )" + std::to_string(newtons);
    for (const double side : {-1, 1}) {
        const Vec3 place(0.035 * side, 0, 0);
        const auto jaw = rig.add({.shape = box(0.01, 0.05, 0.04), .position = place, .mass = 0.02, .friction = 0.4});
        rig.join("slider", jaw, Rig::world, place, motor, {0, -90 * side, 0});
    }
    return rig.add({.shape = box(0.06, 0.7, 0.06), .position = {0, -0.05, 0}, .mass = 12, .friction = 0.4});
}

double firmGrip(Rig& rig) {
    const auto bar = addGrippedBar(rig, 200);
    return 1000 * (-0.05 - rig.at(bar, 4).pose.position.y);
}

double weakGrip(Rig& rig) {
    const auto bar = addGrippedBar(rig, 100);
    return (rig.at(bar, 0.1).velocity.y - rig.at(bar, 0.3).velocity.y) / 0.2;
}

template <double (*Measure)(Rig&)>
double atFineSteps(Rig& rig) {
    rig.setStepRate(2400);
    return Measure(rig);
}

} // namespace

Subject massRatios() {
    return {"Mass ratios",
            {
                {"A 2 t drum drops 2 cm onto three slabs of 2 kg: the height of its middle", "mm", 650, 1, drumOnSlabs},
                {"Blocks of 0.5, 3, 20, 100 and 500 kg stand with the lightest lowest: the forces on its two faces",
                 "N", (623.5 + 623) * g, 60, everHeavierStack},
                {"1 t rides a sled of 1 kg from 3 m/s, with friction 0.2 below: how far it goes", "m",
                 3 * 3 / (2 * 0.2 * g), 0.02, loadedSled},
            }};
}

Subject joints() {
    return {"Joints",
            {
                {"250 kg swings on a 2 m chain of 16 links of 250 g: the chain's greatest length", "mm", 2000, 2,
                 loadedChain},
                {"A gallows of eight welded tubes of 100 g holds 100 kg: the most that it gives", "mm", 0, 2,
                 weldedGallows},
                {"A 200 kg platform swings on two parallel rods of 200 g: its greatest tilt", "°", 0, 0.05,
                 swingingPlatform},
                {"Jaws of 20 g press a 12 kg bar with 200 N and friction 0.4: its slip in 4 s", "mm", 0, 1, firmGrip},
                {"The same with 100 N: its acceleration", "m/s²", g - 2 * 0.4 * 100 / 12, 0.03, weakGrip},
            }};
}

Subject smallerSteps() {
    return {"Smaller steps",
            {
                {"The drum on its slabs at 2,400 Hz", "mm", 650, 1, atFineSteps<drumOnSlabs>},
                {"The loaded chain at 2,400 Hz", "mm", 2000, 2, atFineSteps<loadedChain>},
            }};
}

} // namespace orrery::test::accuracy
