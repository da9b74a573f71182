#include "tests/conformance/accuracy/experiments.h"

namespace orrery::test::accuracy {
namespace {

double puckOverPlanks(Rig& rig) {
    for (int plank = 0; plank < 60; ++plank)
        rig.addStatic({.shape = box(0.25, 0.04, 1), .position = {0.25 * plank, -0.02, 0}});
    const auto puck = rig.add(
        {.shape = upright("prism", 0.09, 0.05), .position = {0.1, 0.025, 0}, .velocity = {7, 0, 0}, .friction = 0});
    return rig.at(puck, 2).velocity.x;
}

double wheelOverTriangles(Rig& rig) {
    rig.addStatic({.shape = strip(55, 0.2)});
    const auto wheel = rig.add({.shape = upright("cylinder", 0.08, 0.1),
                                .position = {0.3, 0.08, 0.03},
                                .rotation = {90, 0, 0},
                                .velocity = {5, 0, 0},
                                .spin = {0, 0, -5 / 0.08}});
    return 1000 * rig.most(0, 2, [&](double time) { return std::abs(rig.at(wheel, time).pose.position.y - 0.08); });
}

double blockDownTriangles(Rig& rig) {
    rig.addStatic({.shape = strip(40, 0.15), .rotation = {0, 0, -12}});
    const auto block = rig.add({.shape = box(0.25, 0.1, 0.2),
                                .position = 0.3 * heading(-12) + 0.05 * heading(78),
                                .rotation = {0, 0, -12},
                                .friction = 0});
    return length(rig.at(block, 2).velocity);
}

double ballRollingOut(Rig& rig) {
    rig.addGround();
    const auto bowl = rig.add({.shape = ball(0.06),
                               .position = {0, 0.06, 0},
                               .velocity = {2, 0, 0},
                               .spin = {0, 0, -2 / 0.06},
                               .rollingFriction = 0.05});
    return rig.at(bowl, 8).pose.position.x;
}

Rig::Id addLogOnSlope(Rig& rig, double degrees) {
    rig.addGround(degrees);
    return rig.add({.shape = upright("cylinder", 0.2, 1),
                    .position = 0.2 * heading(90 - degrees),
                    .rotation = {90, 0, 0},
                    .mass = 80,
                    .rollingFriction = 0.05});
}

double logOnGentleSlope(Rig& rig) {
    const auto log = addLogOnSlope(rig, 2);
    return 1000 * distance(rig.at(log, 5).pose.position, rig.at(log, 0).pose.position);
}

double logOnSteepSlope(Rig& rig) {
    return length(rig.at(addLogOnSlope(rig, 10), 2).velocity);
}

} // namespace

Subject seams() {
    return {
        "Seams",
        {
            {"A smooth prism crosses 56 flush planks at 7 m/s: its speed after them", "m/s", 7, 0.01, puckOverPlanks},
            {"A wheel rolls at 5 m/s over 10 m of triangles: the most that it rises or sinks", "mm", 0, 0.3,
             wheelOverTriangles},
            {"A smooth block slides down 12° of triangles: its speed after 2 s", "m/s", 2 * g * heading(12).y, 0.01,
             blockDownTriangles},
        }};
}

Subject rollingFriction() {
    return {"Rolling friction",
            {
                {"A ball rolls from 2 m/s with a rolling friction of 0.05: how far it goes", "m",
                 2 * 2 / (2 * 5.0 / 7 * 0.05 * g), 0.05, ballRollingOut},
                {"A log with the same lies on 2°: how far it moves in 5 s", "mm", 0, 1, logOnGentleSlope},
                {"It lies on 10°: its speed after 2 s", "m/s", 2 * 2.0 / 3 * g * (heading(10).y - 0.05 * heading(10).x),
                 0.01, logOnSteepSlope},
            }};
}

} // namespace orrery::test::accuracy
