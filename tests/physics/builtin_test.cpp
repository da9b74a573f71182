#include "engine/geometry/convex_hull.h"
#include "engine/physics/backends/builtin/boundary.h"
#include "engine/playback/queries/query.h"
#include "engine/recording/verification.h"
#include "tests/physics/solids.h"
#include "tests/portable/example_hashes.h"
#include "tests/portable/solver_scenes.h"
#include "tests/support/suite.h"

#include <QFile>

#include <map>

namespace orrery::test {
namespace {

using builtin::Fixed;
using builtin::toDouble;
using builtin::toFixed;

constexpr auto onBuiltin = R"("settings": {"physics_backend": "builtin"})";

std::string boxAt(int id, const Vec3& place, double turn = 0, double mass = 1) {
    return fmt::format(R"(, {{"id": {0}, "name": "Box{0}", "position": [{1}, {2}, {3}], "rotation": [0, {4}, 0],
                              "shape": {{"type": "box"}}, "body": {{"type": "dynamic", "mass": {5}}}}})",
                       id, place.x, place.y, place.z, turn, mass);
}

/// What a world of cubes does in a time, while a change of gravity in its last bits keeps it awake.
struct Rest {
    double furthestMove = 0;
    double energyGain = -infinity; // The most at any step, in joules.

    Rest(const std::string& boxes, int seconds, bool maySleep) {
        const Plan plan = planWorlds(sceneOf(floorNode + boxes, onBuiltin), Backends::discover());
        const WorldDef& def = *plan.worlds.front().def;
        const auto world = def.buildWorld();
        std::vector<Vec3> starts;
        for (const BodyDef& body : def.bodies) {
            starts.push_back(def.place(body.transform, 0).pose.position);
            world->addBody(starts.size() - 1, body.properties, cook(body.collider),
                           {def.place(body.transform, 0).pose});
        }
        for (int step = 0; step < 120 * seconds; ++step) {
            world->setGravity({0, -9.81 + (maySleep ? 0 : step % 2 * 1e-9), 0});
            world->step();
            double gain = 0;
            for (std::size_t body = 1; body < starts.size(); ++body) {
                const BodyState state = world->stateOf(body);
                const Vec3 move = state.pose.position - starts[body];
                furthestMove = std::max(furthestMove, length(move));
                gain += def.bodies[body].properties.mass * (9.81 * move.y + dot(state.velocity, state.velocity) / 2 +
                                                            dot(state.angularVelocity, state.angularVelocity) / 12);
            }
            energyGain = std::max(energyGain, gain);
        }
    }
};

/// Nothing collides in the second world that it makes.
Backend unreliableBackend() {
    Backend backend = Backends::discover().lastResort;
    backend.create = [create = backend.create, made = std::make_shared<int>(0)](WorldSettings settings) {
        settings.layers.ignore(0, 0, ++*made == 2);
        return create(settings);
    };
    return backend;
}

} // namespace

class BuiltinTest : public QObject {
    Q_OBJECT
private slots:
    void numbersRoundByExactRules() {
        QCOMPARE(toFixed(1.5).bits(), std::int64_t{3} << 31);
        QCOMPARE(toFixed(-0x1p-33).bits(), -1);
        QCOMPARE(toDouble(toFixed(-999'999.125)), -999'999.125);
        QVERIFY(Fixed(3) * builtin::ratio(1, 2) == builtin::ratio(3, 2) && sqrt(Fixed(1'000'000)) == 1000);
        Dice dice(1);
        for (int round = 0; round < 5000; ++round) {
            const Fixed x = toFixed(dice.between(-1, 1) * std::exp2(dice.between(-30, 20)));
            const Fixed y = toFixed(dice.between(-9, 9));
            VERIFY_NEAR(toDouble(sqrt(abs(x))), std::sqrt(std::abs(toDouble(x))), 0x1p-32);
            VERIFY_NEAR(toDouble(unit(builtin::Vec{x, y, x})), normalize(toDouble(builtin::Vec{x, y, x})), 0x1p-32);
        }
    }

    void nothingWrapsRound() {
        const Fixed large = 2'000'000'000;
        QVERIFY_THROWS_EXCEPTION(builtin::OutOfRange, large + large);
        QVERIFY_THROWS_EXCEPTION(builtin::OutOfRange, -large - large);
        QVERIFY_THROWS_EXCEPTION(builtin::OutOfRange, large * 2);
        QVERIFY_THROWS_EXCEPTION(builtin::OutOfRange, large / builtin::ratio(1, 2));
        QVERIFY_THROWS_EXCEPTION(builtin::OutOfRange, large / 0);
        QVERIFY_THROWS_EXCEPTION(builtin::OutOfRange, toFixed(std::nan("")));
    }

    void aQueryBeyondItsRangeIsRefused() {
        const Scene scene = sceneOf(floorNode + boxAt(1, {0, 5, 0}), onBuiltin);
        VERIFY_FAILS(runQuery(Played(scene).at(0), {.origin = {0, 1e8, 0}, .maxDistance = 1e9}), "too far away");
    }

    void aStackStandsThousandsOfKilometresOut() {
        const Scene scene = sceneOf(floorNode + boxAt(1, {5e6, 0.6, 0}, 10) + boxAt(2, {5e6, 1.7, 0}, 30), onBuiltin);
        VERIFY_NEAR(Played(with(scene, "/Floor:position=5e6,-0.5,0")).position("/Box2", 2), Vec3(5e6, 1.5, 0), 1e-4);
    }

    void stacksStandForAMinuteAndGainNoEnergy() {
        Dice dice(2);
        std::string tower;
        std::string pyramid;
        for (int level = 0; level < 20; ++level) {
            tower += boxAt(level + 1, {dice.between(-0.02, 0.02), level + 0.5, dice.between(-0.02, 0.02)},
                           dice.between(-5, 5));
            for (int place = 0; place < 20 - level; ++place)
                pyramid += boxAt(20 * level + place + 1, {1.02 * (place + level / 2.0), level + 0.5, 0});
        }
        const std::string loaded = boxAt(1, {0, 0.5, 0}) + boxAt(2, {0.1, 1.5, 0}, 0, 100);
        for (const auto& [rest, most] : {std::pair(Rest(tower, 60, false), 0.05),
                                         {Rest(pyramid, 60, true), 0.005},
                                         {Rest(loaded, 60, false), 0.005}}) {
            VERIFY_NEAR(rest.furthestMove, 0, most);
            VERIFY_NEAR(std::max(rest.energyGain, 0.0), 0, 1e-5);
        }
    }

    void aContinuousBodyThatIsKnockedAtAWallStopsThere() {
        const Scene scene = sceneOf(R"(
            {"id": 1, "name": "Wall", "position": [0.6, 0, 0], "shape": {"type": "box", "size": [0.01, 9, 9]}, "body": {"type": "static"}},
            {"id": 2, "name": "Ball", "shape": {"type": "sphere", "radius": 0.05}, "body": {"type": "dynamic"}},
            {"id": 3, "name": "Shot", "position": [-0.2, 0, 0], "despawn": 0.008, "shape": {"type": "sphere", "radius": 0.05},
             "body": {"type": "dynamic", "velocity": [300, 0, 0]}})",
                                    onBuiltin);
        VERIFY_NEAR(Played(scene).position("/Ball", 0.1).x, 0.545, 0.001);
    }

    void aHullHoldsItsPointsAndIsClosed() {
        Dice dice(3);
        for (const Vec3 spread : {Vec3(1), Vec3(100, 0.01, 1), Vec3(1, 0, 1)}) {
            for (const double grid : {2.0, 1e6}) {
                std::vector<Vec3f> points(300);
                for (Vec3f& point : points)
                    point = round(dice.within(1) * grid) / grid * spread;
                const MeshPointer hull = convexHull(Points(points));
                std::map<std::pair<unsigned, unsigned>, int> edges;
                QVERIFY(hull->triangles.size() >= 4);
                for (const Triangle& corners : hull->triangles) {
                    const auto vertex = [&](int corner) { return Vec3(hull->vertices[corners[corner]]); };
                    const Vec3 normal = normalize(cross(vertex(1) - vertex(0), vertex(2) - vertex(0)));
                    QVERIFY(std::ranges::all_of(
                        points, [&](const Vec3& point) { return dot(point - vertex(0), normal) < 1e-5; }));
                    for (int side = 0; side < 3; ++side)
                        edges[std::minmax(corners[side], corners[(side + 1) % 3])] +=
                            corners[side] < corners[(side + 1) % 3] ? 1 : -1;
                }
                QVERIFY(std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; }));
            }
        }
    }

    void verifyingFindsTheFirstStepThatDiffers() {
        const Scene scene = sceneOf(floorNode + boxAt(1, {0, 0.5 + 9.81 / 8, 0}));
        const Verification verdict = must(verify(planWorlds(scene, {{}, unreliableBackend()}).worlds.front().def, 3));
        QCOMPARE(verdict.repeated.value_or(Divergence()).step, 60);
        QCOMPARE(verdict.repeated.value_or(Divergence()).body, 1U);
        QVERIFY(verdict.resumedFrom == 120 && !verdict.resumed && verdict.hashes.size() == 361);
    }

    void theSolverGivesItsPinnedBits() {
        for (const auto& [scene, found, pinned] : solverHashes())
            QCOMPARE(fmt::format("{}: {:x}", scene, found), fmt::format("{}: {:x}", scene, pinned));
    }

    /// A change to these breaks every recording that users have compared, so make it only to correct a wrong result.
    void theExamplesGiveTheirPinnedBits() {
        const QString found = QString::fromStdString(must(exampleHashes()));
        QFile pinned("tests/portable/example_hashes.txt");
        if (qEnvironmentVariableIntValue("ORRERY_UPDATE_HASHES") == 1)
            QVERIFY(pinned.open(QIODevice::WriteOnly) && pinned.write(found.toUtf8()) > 0 && (pinned.close(), true));
        QVERIFY(pinned.open(QIODevice::ReadOnly));
        QCOMPARE(found.split('\n'), QString::fromUtf8(pinned.readAll()).split('\n'));
    }
};

ORRERY_SUITE(BuiltinTest)

} // namespace orrery::test

#include "builtin_test.moc"
