#include "tests/conformance/accuracy/experiments.h"

#include <algorithm>
#include <cmath>

namespace orrery::test::accuracy {
namespace {

double pyramidOfBricks(Rig& rig) {
    rig.addGround();
    Rig::Id top = 0;
    for (int row = 0; row < 9; ++row)
        for (int brick = 0; brick < 9 - row; ++brick)
            top = rig.add({.shape = box(0.22, 0.07, 0.1),
                           .position = {0.23 * (brick + row / 2.0), 0.07 * (row + 0.5), 0},
                           .mass = 2.5});
    return 1000 * distance(rig.at(top, 10).pose.position, rig.at(top, 0).pose.position);
}

double countAwake(Rig& rig, const std::vector<Rig::Id>& bodies, double time) {
    return static_cast<double>(
        std::ranges::count_if(bodies, [&](Rig::Id body) { return !rig.at(body, time).sleeping; }));
}

double heapOfSolids(Rig& rig) {
    rig.addGround();
    const std::vector<std::string> shapes{box(0.3, 0.12, 0.2), upright("prism", 0.13, 0.2),
                                          R"("type": "pyramid", "size": [0.25, 0.2, 0.25])"};
    std::vector<Rig::Id> heap;
    for (std::size_t index = 0; index < 36; ++index) {
        const std::size_t row = index / 3;
        heap.push_back(rig.add({.shape = shapes[(index + row) % 3],
                                .position = Vec3(0.42, 0.42, 0.04) * Vec3(index % 3, row + 1, index % 5),
                                .rotation = Vec3(29 * index, 47 * index, 83 * index),
                                .mass = 1 + static_cast<double>(index % 4)}));
    }
    return countAwake(rig, heap, 8);
}

double ragdoll(Rig& rig) {
    rig.addGround();
    constexpr std::string_view limits = R"("limited": true, "min_angle": -70, "max_angle": 70)";
    const Vec3 middle(0, 1.6, 0);
    const auto torso = rig.add(
        {.shape = box(0.3, 0.55, 0.2), .position = middle, .mass = 35, .velocity = {1, 0, 0.5}, .spin = {1, 0, 2}});
    std::vector parts{torso};
    const auto addLimb = [&](const Vec3& socket, double degrees, int bones, double mass) {
        Rig::Id last = torso;
        for (int bone = 0; bone < bones; ++bone) {
            const Vec3 start = middle + socket + 0.34 * bone * heading(degrees);
            parts.push_back(rig.add({.shape = box(0.1, 0.34, 0.09),
                                     .position = start + 0.17 * heading(degrees),
                                     .rotation = {0, 0, degrees - 90},
                                     .mass = mass / (bone + 1)}));
            rig.join(bone == 0 ? "point" : "hinge", parts.back(), last, start, bone == 0 ? "" : limits);
            last = parts.back();
        }
    };
    addLimb({0, 0.275, 0}, 90, 1, 5);
    for (const double side : {-1, 1}) {
        addLimb({0.15 * side, 0.22, 0}, 90 - 110 * side, 2, 2);
        addLimb({0.09 * side, -0.275, 0}, -90 + 12 * side, 2, 8);
    }
    return countAwake(rig, parts, 8);
}

double slidingNut(Rig& rig) {
    rig.addGround(35, 0.4);
    const auto nut = rig.add({.shape = upright("prism", 0.2, 0.1),
                              .position = 0.05 * heading(55),
                              .rotation = {0, 0, -35},
                              .mass = 4,
                              .friction = 0.4});
    const auto force = [&](double time) -> double { return rig.at(nut, time).contactForce; };
    return rig.most(0.25, 2, force) + rig.most(0.25, 2, [&](double time) { return -force(time); });
}

double slowFlywheel(Rig& rig) {
    const auto wheel =
        rig.add({.shape = upright("cylinder", 0.1, 0.03), .rotation = {90, 0, 0}, .spin = {0, 0, glm::radians(0.1)}});
    rig.join("hinge", wheel, Rig::world, Vec3(0));
    return tiltOf(rig.at(wheel, 20));
}

double balancedPole(Rig& rig) {
    const auto pole = rig.add({.shape = box(0.02, 2, 0.02), .position = heading(90.001), .rotation = {0, 0, 0.001}});
    rig.join("hinge", pole, Rig::world, Vec3(0));
    return tiltOf(rig.at(pole, 3));
}

} // namespace

Subject rest() {
    constexpr double poleInertia = 1 + (2 * 2 + 0.02 * 0.02) / 12;
    return {
        "Rest",
        {
            {"45 bricks stand in a pyramid: how far the top one moves in 10 s", "mm", 0, 1, pyramidOfBricks},
            {"36 boxes, prisms and pyramids fall in a heap: how many are awake after 8 s", "", 0, 0, heapOfSolids},
            {"A ragdoll of ten parts is thrown down: how many are awake after 8 s", "", 0, 0, ragdoll},
            {"A 4 kg prism slides down 35°: the range of its contact force from step to step", "N", 0, 0.2, slidingNut},
            {"A flywheel turns at 0.1°/s: its angle after 20 s", "°", 2, 0.01, slowFlywheel},
            {"A 2 m pole stands on a hinge, 0.001° from upright: its tilt after 3 s", "°",
             0.001 * std::cosh(3 * std::sqrt(g / poleInertia)), 0.04, balancedPole},
        }};
}

} // namespace orrery::test::accuracy
