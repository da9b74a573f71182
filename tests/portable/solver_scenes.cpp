#include "tests/portable/solver_scenes.h"

#include "engine/core/primitive_meshes.h"
#include "engine/physics/backends/builtin/builtin_world.h"

#include <bit>
#include <random>

namespace orrery::test {
namespace {

class SolverTrial {
public:
    /// Each part from −1 to 1.
    Vec3 anyVector() { return {anyNumber(), anyNumber(), anyNumber()}; }
    Pose anyPoseNear(const Vec3& place) { return {place + anyVector(), quatFromEuler(180.0 * anyVector())}; }

    std::size_t add(const Shape& shape, const Pose& pose, BodyType type = BodyType::Dynamic, double mass = 1) {
        world->addBody(count_, {.type = type, .mass = mass, .restitution = count_ % 4 == 1 ? 0.25 : 0},
                       cook({.dynamic = type == BodyType::Dynamic, .sources = {{shape, {}}}}), {pose});
        return count_++;
    }

    std::uint64_t run(int steps) {
        for (int step = 0; step < steps; ++step) {
            world->step();
            for (std::size_t body = 0; body < count_; ++body)
                for (const BodyState state = world->stateOf(body);
                     const Vec3& v : {state.pose.position, state.velocity, state.angularVelocity})
                    for (const double number : {v.x, v.y, v.z})
                        hash_ = (hash_ ^ hash_ >> 29 ^ std::bit_cast<std::uint64_t>(number)) * 0x100'0000'01B3;
        }
        return hash_;
    }

    const std::unique_ptr<World> world = builtinBackend().create({});

private:
    double anyNumber() { return static_cast<double>(random_()) * 0x1p-31 - 1; }

    std::mt19937 random_{1};
    std::size_t count_ = 0;
    std::uint64_t hash_ = 0;
};

Shape boxOfSize(const Vec3& size) {
    return {ShapeType::Box, primitive::box(), size};
}

/// Large enough to be cut into regions for threads.
std::uint64_t pileOfBoxes() {
    SolverTrial trial;
    trial.add(boxOfSize({100, 2, 100}), {{0, -1, 0}}, BodyType::Static);
    for (int level = 0; level < 5; ++level)
        for (int row = 0; row < 9; ++row)
            for (int column = 0; column < 9; ++column)
                trial.add(boxOfSize(Vec3(1)),
                          {1.05 * Vec3(row + level % 2 * 0.4, level + 0.5, column + level % 2 * 0.4),
                           quatFromEuler(trial.anyVector())});
    return trial.run(90);
}

std::uint64_t roundThingsInAFunnel() {
    SolverTrial trial;
    const MeshPointer funnel = Mesh::shared({Points({{0, 0, 0}, {9, 4, 9}, {9, 4, -9}, {-9, 4, -9}, {-9, 4, 9}}),
                                             Triangles({{0, 1, 2}, {0, 2, 3}, {0, 3, 4}, {0, 4, 1}})});
    trial.add({ShapeType::Mesh, funnel}, {}, BodyType::Static);
    const std::array<Shape, 5> shapes{{{ShapeType::Capsule, primitive::capsule(2), Vec3(0.5)},
                                       {ShapeType::Cylinder, primitive::cylinder(), {0.8, 0.5, 0.8}},
                                       {ShapeType::Cone, primitive::cone(), {0.8, 0.5, 0.8}},
                                       {ShapeType::Ellipsoid, primitive::sphere(), {0.8, 0.5, 1}},
                                       boxOfSize({0.8, 0.5, 1})}};
    for (std::size_t level = 0; level < 10; ++level)
        trial.add(shapes[level % shapes.size()], trial.anyPoseNear({0, 6 + level, 0}));
    return trial.run(480);
}

std::uint64_t chainOfEveryJoint() {
    SolverTrial trial;
    const JointAxis moving{JointAxis::Motion::Limited, {-1, 1}, {30}};
    const JointAxis free{.motion = JointAxis::Motion::Free, .friction = 0.1, .armature = 0.1};
    const JointAxis sprung{.motion = JointAxis::Motion::Free, .spring = {100, 2}};
    const std::array<JointRules, 7> kinds{{{{{{}, {}, {}, {}, {}, moving}}},
                                           {.axes = {{{}, {}, {}, moving, free, free}}, .isConical = true},
                                           {{{{}, {}, moving}}, AlongZ},
                                           {},
                                           {{{{}, {}, sprung}}, AlongZ},
                                           {{{{}, sprung, {}, {}, moving, free}}},
                                           {.axes = {{{}, {}, {}, {}, {}, free}}, .gearing = Gearing{0, -2}}}};
    JointCommands commands;
    commands[AlongZ] = commands[AboutZ] = {AxisCommand::Mode::Motor, 1};
    commands[AboutY] = {.mode = AxisCommand::Mode::Servo, .target = 0.5};
    for (std::size_t link = 0; link < kinds.size(); ++link) {
        trial.add(boxOfSize({1, 0.5, 0.25}), {{2 * link + 1, 0, 0}}, BodyType::Dynamic, 1 + static_cast<double>(link));
        trial.world->addJoint(
            link, {link, link == 0 ? noIndex : link - 1, {{-1, 0, 0}}, {{link == 0 ? 0 : 1, 0, 0}}, kinds[link]});
        trial.world->command(link, commands);
        trial.world->setVelocity(link, Vec3(0), trial.anyVector());
    }
    return trial.run(480);
}

} // namespace

std::vector<SolverHash> solverHashes() {
    return {{"pile of boxes", pileOfBoxes(), 0xC3AC'AAA8'9F65'BF7B},
            {"round things in a funnel", roundThingsInAFunnel(), 0x632D'6B52'1E1D'ADC4},
            {"chain of every joint", chainOfEveryJoint(), 0xAC90'2587'A8E9'4BE2}};
}

} // namespace orrery::test
