#include "tests/portable/solver_scenes.h"

#include "engine/physics/backends/builtin/collision/casts.h"
#include "engine/physics/backends/builtin/dynamics/solver.h"

#include <random>

namespace orrery::test {
namespace {

using namespace builtin;

class Trial {
public:
    Trial() { state.gravity = {0, ratio(-981, 100), 0}; }

    /// From −1 to 1.
    Vec anyVector() { return {anyNumber(), anyNumber(), anyNumber()}; }

    Index add(Shape shape, const Placing& place, Build::Kind kind = Build::Kind::Dynamic, Fixed mass = 1) {
        shape.measure();
        Build build{.kind = kind,
                    .shape = std::make_shared<const Shape>(std::move(shape)),
                    .mass = mass,
                    .inverseInertia = {{{{6, 0, 0}, {0, 8, 0}, {0, 0, 4}}}},
                    .lopsidedInertia = Mat{{{{ratio(2, 3), 0, 0}, {0, ratio(1, 2), 0}, {0, 0, 1}}}},
                    .rootOfFriction = ratio(7, 10),
                    .restitution = ratio(1, 4)};
        state.bodies.push_back({std::make_shared<const Build>(std::move(build)), place});
        return static_cast<Index>(state.bodies.size() - 1);
    }

    /// With a ray at the last body after each step.
    std::uint64_t run(int steps) {
        for (int step = 0; step < steps; ++step) {
            solver_.step(state);
            for (const Body& body : state.bodies)
                for (const Vec& v :
                     {body.place.position, body.place.rotation.v, body.motion.velocity, body.motion.spin})
                    mix(v);
            const Body& last = state.bodies.back();
            const Vec way = unit(anyVector());
            if (const auto hit =
                    castRay(way * -9, way, placed(last, last.place.rotation.axes(), last.place.position)).entry)
                mix(hit->normal * hit->gap);
        }
        return hash_;
    }

    State state;

private:
    Fixed anyNumber() { return Fixed::fromBits(2 * static_cast<std::int64_t>(random_())) - 1; }
    void mix(const Vec& v) {
        for (const Fixed number : {v.x, v.y, v.z})
            hash_ = (hash_ ^ hash_ >> 29 ^ static_cast<std::uint64_t>(number.bits())) * 0x100'0000'01B3;
    }

    Solver solver_;
    std::mt19937 random_{1};
    std::uint64_t hash_ = 0;
};

Shape solid(Piece::Core core, const Vec& extents = splat(ratio(1, 2))) {
    const bool isRound = core == Piece::Core::Segment;
    return {.solids = {{.core = core,
                        .extents = extents,
                        .straight = isRound ? extents.y : 0,
                        .radius = isRound ? extents.x : 0}}};
}

std::uint64_t pileOfBoxes() {
    Trial trial;
    trial.add(solid(Piece::Core::Box, {50, 1, 50}), {{0, -1, 0}}, Build::Kind::Static);
    for (int level = 1; level <= 30; ++level)
        trial.add(solid(Piece::Core::Box), {trial.anyVector() + Vec{0, 2 + level, 0}, Rotation::by(trial.anyVector())});
    return trial.run(480);
}

std::uint64_t roundThingsInAFunnel() {
    Trial trial;
    const std::vector<Vec> corners{{0, 0, 0}, {9, 4, 9}, {9, 4, -9}, {-9, 4, -9}, {-9, 4, 9}};
    const std::vector<Sheet::Corners> facets{{0, 1, 2}, {0, 2, 3}, {0, 3, 4}, {0, 4, 1}};
    trial.add({.sheets = {std::make_shared<const Sheet>(corners, facets)}}, {}, Build::Kind::Static);
    using enum Piece::Core;
    for (int level = 0; const Piece::Core core : {Segment, Cylinder, Cone, Oval, Box, Segment, Cylinder, Cone, Oval})
        trial.add(solid(core, {ratio(2, 5), ratio(1, 4), ratio(1, 2)}),
                  {trial.anyVector() * 2 + Vec{0, 5 + ++level, 0}, Rotation::by(trial.anyVector())});
    return trial.run(480);
}

std::uint64_t chainOfEveryJoint() {
    Trial trial;
    using enum Joint::Kind;
    Index last = nobody;
    for (int link = 0; const Joint::Kind kind : {Hinge, Point, Slider, Fixed, Spring, Hinge}) {
        const Index body = trial.add(solid(Piece::Core::Box), {{2 * link + 1, 0, 0}}, Build::Kind::Dynamic, 1 + link);
        trial.state.joints.emplace_back(Joint{kind,
                                              body,
                                              last,
                                              {{-1, 0, 0}},
                                              {{link == 0 ? 0 : 1, 0, 0}},
                                              false,
                                              std::pair(builtin::Fixed(-1), builtin::Fixed(1)),
                                              30,
                                              100,
                                              2,
                                              1});
        trial.state.bodies[body].motion.spin = trial.anyVector();
        last = body;
        ++link;
    }
    return trial.run(480);
}

} // namespace

std::vector<SolverHash> solverHashes() {
    return {{"pile of boxes", pileOfBoxes(), 0x353E'708E'DDB5'2DD3},
            {"round things in a funnel", roundThingsInAFunnel(), 0xB66D'022A'1CDB'B787},
            {"chain of every joint", chainOfEveryJoint(), 0x3015'DABD'54E1'CFE2}};
}

} // namespace orrery::test
