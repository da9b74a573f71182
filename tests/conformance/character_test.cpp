#include "engine/physics/character.h"
#include "tests/conformance/backends.h"
#include "tests/physics/solids.h"
#include "tests/support/suite.h"

#include <numbers>

namespace orrery::test::conformance {

class CharacterTest : public QObject {
    Q_OBJECT

    /// Where it stands, a character keeps this far from the ground.
    static constexpr double gap = 1e-3;

    /// A static box between two corners, with any further members.
    static std::string block(int id, const Vec3& low, const Vec3& high, std::string_view more = {}) {
        const Vec3 centre = (low + high) / 2.0;
        const Vec3 size = high - low;
        return fmt::format(R"(, {{"id": {0}, "name": "Block{0}", "position": [{1}, {2}, {3}], {7}
                                  "shape": {{"type": "box", "size": [{4}, {5}, {6}]}}, "body": {{"type": "static"}}}})",
                           id, centre.x, centre.y, centre.z, size.x, size.y, size.z, more);
    }

    /// A wide plane through (x, 0, 0) that rises towards +X.
    static std::string slope(int id, double x, double degrees) {
        return fmt::format(R"(, {{"id": {}, "position": [{}, 0, 0], "rotation": [0, 0, {}],
                                  "shape": {{"type": "plane", "size": [60, 1, 60]}}, "body": {{"type": "static"}}}})",
                           id, x, degrees);
    }

    /// A member with a track that changes during the second second.
    static std::string moving(std::string_view track, std::string_view from, std::string_view to) {
        return fmt::format(R"("tracks": {{"{}": [{{"time": 1, "value": [{}]}}, {{"time": 2, "value": [{}]}}]}},)",
                           track, from, to);
    }

    /// `/Hero`, 2 m tall and of the row's shape, which walks at a velocity from where its feet are put.
    static Scene stage(const std::string& others, const Vec3& velocity, const Vec3& feet = Vec3(0),
                       std::string_view more = {}) {
        QFETCH_GLOBAL(QString, shape);
        return sceneOf(fmt::format(R"({{"id": 1, "name": "Hero", "position": [{}, {}, {}], "shape": {{{}}}, {}
                                        "body": {{"type": "character", "velocity": [{}, {}, {}]}}}}, {}{})",
                                   feet.x, feet.y + 1, feet.z, shape.toStdString(), more, velocity.x, velocity.y,
                                   velocity.z, floorNode, others));
    }

    static double halfWidth() {
        QFETCH_GLOBAL(double, radius);
        return radius;
    }

    static Vec3 feet(Tried& played, double time) { return played.position("/Hero", time) - Vec3(0, 1, 0); }

    static BodyState stateAt(Tried& played, double time) {
        const Moment moment = played.at(time);
        const BodyState* state = moment.stateOf(played.occurrence("/Hero"));
        return state ? *state : BodyState();
    }

    static int stepsInTheAir(Tried& played, double from, double to) {
        int count = 0;
        for (int step = static_cast<int>(from * 120); step <= to * 120; ++step)
            count += stateAt(played, step / 120.0).grounded ? 0 : 1;
        return count;
    }

private slots:
    void initTestCase_data() {
        addTrialColumns();
        QTest::addColumn<QString>("shape");
        QTest::addColumn<double>("radius");
        for (const Trial& trial : everyTrial()) {
            const auto add = [&](const char* name, const char* shape, double radius) {
                QTest::addRow("%s on %s", name, trial.label().constData())
                    << trial.backend << trial.isFlat << shape << radius;
            };
            if (trial.backend != "builtin")
                add("slim capsule", R"("type": "capsule", "radius": 0.2, "height": 2)", 0.2);
            add("capsule", R"("type": "capsule", "radius": 0.5, "height": 2)", 0.5);
            add("box", R"("type": "box", "size": [0.8, 2, 0.8])", 0.4);
            add("cylinder", R"("type": "cylinder", "radius": 0.4, "height": 2)", 0.4);
        }
    }

    void itFallsLandsAndKeepsEveryBitOfItsPlace() {
        Tried played(stage("", Vec3(0), {0, 5, 0}));
        VERIFY_NEAR(feet(played, 0.5).y, 5 - 9.81 / 8, 0.03);
        QVERIFY(!stateAt(played, 0.5).grounded && stateAt(played, 1.5).grounded);
        VERIFY_NEAR(feet(played, 1.5), Vec3(0), gap);
        QVERIFY(stateAt(played, 3) == stateAt(played, 1.5) && stateAt(played, 3).velocity == Vec3(0));
    }

    void itSlidesAlongAWallAndRestsInACorner() {
        NEEDS_DEPTH();
        Tried played(stage(block(2, {2, 0, -9}, {3, 3, 9}) + block(3, {-9, 0, 4}, {9, 3, 5}), {2, 0, 1}));
        VERIFY_NEAR(feet(played, 2), Vec3(2 - halfWidth(), 0, 2), gap);
        VERIFY_NEAR(stateAt(played, 2).velocity, Vec3(0, 0, 1), 1e-3);
        VERIFY_NEAR(feet(played, 4.5), Vec3(2 - halfWidth(), 0, 4 - halfWidth()), gap);
        QVERIFY(stateAt(played, 5) == stateAt(played, 4.5));
    }

    void seamsCostNoSpeed() {
        std::string tiles;
        for (int tile = 0; tile < 10; ++tile)
            tiles += block(10 + tile, {tile - 1, 0, -1}, {tile, 1, 1}) +
                     (isFlat() ? "" : block(30 + tile, {tile - 1, 0, 1}, {tile, 4, 2}));
        const std::string terrain = R"(, {"id": 2, "type": "terrain", "terrain": {"voxel_size": 0.125,
            "fill": [[-8, 0, -8, 80, 8, 8], [-8, 0, 8, 80, 32, 16]]}})";
        for (const std::string& ground : isFlat() ? std::vector{tiles} : std::vector{tiles, terrain}) {
            Tried played(stage(ground, {4, 0, 2}, {0, 1, 0}));
            for (int step = 60; step < 240; ++step)
                VERIFY_NEAR(stateAt(played, step / 120.0).velocity, Vec3(4, 0, 0), 1e-3);
            VERIFY_NEAR(feet(played, 2), inPlane({8, 1, 1 - halfWidth()}), gap);
        }
    }

    void itClimbsLedgesUpToItsStepHeight() {
        for (const double speed : {0.3, 2.0, 10.0}) {
            for (const double height : {0.05, 0.3, 0.32, 0.6}) {
                Tried played(stage(block(2, {0.6, 0, -9}, {30, height, 9}), {speed, 0, 0}));
                VERIFY_NEAR(feet(played, 1 / speed).y, height <= 0.3 ? height : 0, gap);
                if (height <= 0.3)
                    VERIFY_NEAR(feet(played, 1 / speed).x, 1, gap);
            }
        }
        Tried bold(
            stage(block(2, {1, 0, -9}, {30, 0.6, 9}), {2, 0, 0}, Vec3(0), R"("character": {"step_height": 0.7},)"));
        VERIFY_NEAR(feet(bold, 1), Vec3(2, 0.6, 0), gap);
        Tried underLintel(stage(block(2, {1, 0, -9}, {9, 0.1, 9}) + block(3, {1, 2.2, -9}, {9, 3, 9}), {2, 0, 0}));
        VERIFY_NEAR(feet(underLintel, 1), Vec3(2, 0.1, 0), gap);
        Tried overLog(stage(R"(, {"id": 2, "position": [1, 0.1, 0], "rotation": [90, 0, 0], "body": {"type": "static"},
                                   "shape": {"type": "cylinder", "radius": 0.1, "height": 9}})",
                            {2, 0, 0}));
        VERIFY_NEAR(feet(overLog, 1.5), Vec3(3, 0, 0), 0.01);
    }

    void itWalksUpAndDownVoxelStairsWithoutLeavingThem() {
        NEEDS_TERRAIN();
        std::vector<std::string> layers;
        for (int layer = 0; layer < 8; ++layer)
            layers.push_back(fmt::format("[{}, {}, -40, {}, {}, 40]", 4 + layer, layer, 28 - layer, layer + 1));
        const std::string stairs =
            fmt::format(R"(, {{"id": 2, "type": "terrain", "terrain": {{"voxel_size": 0.25, "fill": [{}]}}}})",
                        fmt::join(layers, ","));
        for (const double sideways : {0.0, 1.3}) {
            Tried played(stage(stairs, {2, 0, sideways}));
            VERIFY_NEAR(feet(played, 2), Vec3(4, 2, 2 * sideways), 0.01);
            VERIFY_NEAR(feet(played, 4), Vec3(8, 0, 4 * sideways), 0.01);
            QCOMPARE(stepsInTheAir(played, 0.1, 4), 0);
        }
    }

    void itFallsFromALedgeHigherThanAStep() {
        Tried played(stage(block(2, {-1, 0, -9}, {1, 1, 9}), {2, 0, 0}, {0, 1, 0}));
        QVERIFY(stepsInTheAir(played, 0.1, 2) > 30);
        VERIFY_NEAR(feet(played, 2), Vec3(4, 0, 0), 0.01);
    }

    void itKeepsItsPaceOnAGentleSlopeAndDoesNotCreep() {
        const double rise = std::tan(40 * std::numbers::pi / 180);
        for (const double speed : {2.0, -2.0, 0.0}) {
            Tried played(stage(slope(2, 0, 40), {speed, 0, speed / 2}, {10, 10 * rise + 0.4, 0}));
            VERIFY_NEAR(feet(played, 3) - feet(played, 1), inPlane({2, 2 * rise, 1}) * speed, gap);
            QCOMPARE(stepsInTheAir(played, 1, 3), 0);
            QVERIFY(speed != 0 || stateAt(played, 3) == stateAt(played, 1));
        }
    }

    void itNeitherClimbsNorStandsOnASteepSlope() {
        Tried pushing(stage(slope(2, 2, 50), {3, 0, 1}));
        VERIFY_NEAR(feet(pushing, 3) - feet(pushing, 2), inPlane({0, 0, 1}), gap);
        VERIFY_NEAR(feet(pushing, 3).y, 0, gap);
        QCOMPARE(stepsInTheAir(pushing, 0.1, 3), 0);

        Tried sliding(stage(slope(2, 0, 60), Vec3(0), {8, 14.6, 0}));
        QVERIFY(!stateAt(sliding, 1).grounded && stateAt(sliding, 4).grounded);
        VERIFY_NEAR(length(stateAt(sliding, 1.5).velocity - stateAt(sliding, 1).velocity), 9.81 * std::sqrt(0.75) / 2,
                    0.01);
        VERIFY_NEAR(feet(sliding, 4).y, 0, gap);

        Tried wedged(stage(slope(2, -2, 60) + slope(3, 2, -60), Vec3(0), {0.3, 6, 0}));
        QVERIFY(stateAt(wedged, 3).grounded && stateAt(wedged, 3) == stateAt(wedged, 4));
    }

    void itJumpsFromTheGroundAndBumpsItsHead() {
        const std::string jump = R"("tracks": {"body.velocity": [{"time": 0, "value": [0, 0, 0], "ease": "step"},
            {"time": 1, "value": [0, 5, 0], "ease": "step"}, {"time": 1.3, "value": [0, 0, 0]}]},)";
        Tried free(stage("", Vec3(0), Vec3(0), jump));
        VERIFY_NEAR(feet(free, 1.51).y, 25 / (2 * 9.81), 0.03);
        VERIFY_NEAR(feet(free, 2.1).y, 0, gap);

        Tried indoors(stage(block(2, {-9, 2.5, -9}, {9, 3, 9}), Vec3(0), Vec3(0), jump));
        VERIFY_NEAR(feet(indoors, 1.125).y, 0.5, 0.005);
        VERIFY_NEAR(feet(indoors, 1.5).y, 0, gap);
    }

    void itRidesPlatformsAndIsPushedByWalls() {
        for (const double lift : {3.0, -3.0}) {
            const std::string track = moving("position", "0, 4.5, 0", fmt::format("4, {}, 0", 4.5 + lift));
            Tried played(stage(block(2, {-2, 4, -2}, {2, 5, 2}, track), Vec3(0), {1, 5, 0}));
            VERIFY_NEAR(feet(played, 2.5), Vec3(5, 5 + lift, 0), gap);
            QCOMPARE(stepsInTheAir(played, 0.1, 2.5), 0);
        }
        Tried pushed(
            stage(block(2, {-3, 0, -3}, {-2, 3, 3}, moving("position", "-2.5, 1.5, 0", "2.5, 1.5, 0")), Vec3(0)));
        VERIFY_NEAR(feet(pushed, 2.5), Vec3(3 + halfWidth(), 0, 0), gap);
    }

    void itTurnsWithATurntable() {
        NEEDS_DEPTH();
        Tried turned(
            stage(block(2, {-3, 0, -3}, {3, 1, 3}, moving("rotation", "0, 0, 0", "0, 90, 0")), Vec3(0), {2, 1, 0}));
        VERIFY_NEAR(feet(turned, 2.5), Vec3(0, 1, -2), gap);
    }

    void itLeavesAnOverlapWithoutALeap() {
        const std::string terrain = R"(, {"id": 2, "type": "terrain", "terrain": {"fill": [[-9, 0, -9, 9, 9, 9]]}})";
        for (const double height : {8.8, 6.0}) {
            Tried played(stage(isFlat() ? block(2, {-9, 0, -9}, {9, 9, 9}) : terrain, Vec3(0), {0, height, 0}));
            VERIFY_NEAR(feet(played, 0.1), Vec3(0, 9, 0), gap);
        }
        Tried inCorner(stage(block(2, {0.1, 0, -9}, {3, 3, 9}), Vec3(0), {0, -0.1, 0}));
        VERIFY_NEAR(feet(inCorner, 0.1), Vec3(0.1 - halfWidth(), 0, 0), gap);
    }

    void itPassesTriggersAndIgnoredLayersAndFollowsGravity() {
        const std::string walls = block(2, {1, 0, -9}, {2, 3, 9}, R"("collider": {"trigger": true},)") +
                                  block(3, {3, 0, -9}, {4, 3, 9}, R"("collider": {"layer": 4},)") +
                                  block(4, {6, 0, -30}, {7, 30, 30});
        const Scene scene = with(stage(walls, {4, 0, 0}), "/:ignored_layer_pairs=[[0,4]]");
        Tried played(scene);
        VERIFY_NEAR(feet(played, 2), Vec3(6 - halfWidth(), 0, 0), gap);

        played.change(with(with(scene, "/:gravity=0,0,0"), "/Hero:body.velocity=4,1,0"));
        VERIFY_NEAR(feet(played, 2), Vec3(6 - halfWidth(), 2, 0), gap);
        played.change(with(with(scene, "/:gravity=9,0,0"), "/Hero:body.velocity=0,1,1"));
        VERIFY_NEAR(feet(played, 3), inPlane({6 - halfWidth(), 3, 3}), 0.02);
        QVERIFY(stateAt(played, 3).grounded);
    }

    void wanderingThroughRubbleItNeverEntersAnythingAndComesToRest() {
        NEEDS_TERRAIN();
        QFETCH_GLOBAL(QString, shape);
        const Solid hero = Solid::ofNodes(
            fmt::format(R"({{"id": 1, "shape": {{{}}}, "body": {{"type": "character"}}}})", shape.toStdString()));
        Dice dice(4);
        std::vector<Solid> rubble{Solid::ofNodes(R"({"id": 1, "type": "terrain", "position": [0, -3, 0],
            "terrain": {"voxel_size": 0.25, "hills": [128, 16, 128]}})")};
        QVERIFY(rubble[0].collider->voxels);
        rubble.push_back(Solid::box({200, 1, 200}, {{0, -3.5, 0}}));
        for (int count = 0; count < 120; ++count)
            rubble.push_back(Solid::of(Solid::convexShape(count % Solid::convexKinds, 1.5 + dice.within(1), dice),
                                       {dice.within(1) * Vec3(9, 1, 9), dice.rotation()}));
        std::vector<Obstacle> obstacles;
        for (const Solid& solid : rubble)
            obstacles.push_back({obstacles.size(), solid, solid.pose});

        for (int trip = 0; trip < 6; ++trip) {
            BodyState state{.pose = {dice.within(1) * Vec3(7, 0, 7) + Vec3(0, 6.5, 0)}};
            Stride stride{.gravity = {0, -9.81, 0}};
            for (int step = 0; step < 900; ++step) {
                if (step % 60 == 0)
                    stride.velocity = step < 600 ? dice.within(5) * Vec3(1, dice.below(4) == 0 ? 1 : 0, 1) : Vec3(0);
                state = walk(*hero.collider, state, stride, [&](const Bounds&) { return obstacles; }).state;
                const PosedCollider posed{hero.collider.get(), state.pose};
                const auto isEntered = [&](const Solid& solid) { return overlaps(posed, solid); };
                QVERIFY2(step % 10 != 0 || std::ranges::none_of(rubble, isEntered),
                         fmt::format("trip {}", trip).c_str());
                QVERIFY2(state.grounded || state.velocity.y < 11,
                         fmt::format("trip {} leaps at {}", trip, state.velocity.y).c_str());
            }
            QVERIFY2(state.grounded && state.velocity == Vec3(0),
                     fmt::format("trip {} ends at {} m/s", trip, length(state.velocity)).c_str());
        }
    }

    void itIgnoresDepthOnlyInTwoDimensions() {
        Tried played(stage(block(2, {1, 0, 5}, {9, 0.25, 5.01}) + block(3, {4, 0, -8}, {5, 3, -7}) +
                               block(4, {-1, -1, 0}, {1, 0.1, 0.01}),
                           {2, 0, 3}));
        if (isFlat()) {
            VERIFY_NEAR(feet(played, 0.1), Vec3(0.2, 0.1, 0), gap);
            VERIFY_NEAR(feet(played, 3), Vec3(4 - halfWidth(), 0.25, 0), gap);
        } else {
            QVERIFY(feet(played, 3).x > 5 && feet(played, 3).z > 6);
        }
    }
};

ORRERY_SUITE(CharacterTest)

} // namespace orrery::test::conformance

#include "character_test.moc"
