#include "tests/conformance/backends.h"
#include "tests/support/suite.h"

#include <numbers>

namespace orrery::test::conformance {

/// What bodies do in each backend, against answers from mechanics.
class BodiesTest : public QObject {
    Q_OBJECT

    /// `/It`, a dynamic cube of 1 m that rests on the floor until the assignments change it.
    static Scene onFloor(std::initializer_list<std::string_view> assignments, const std::string& others = {}) {
        Scene scene = sceneOf(floorNode + R"(, {"id": 1, "name": "It", "position": [0, 0.5, 0],
                                                "shape": {"type": "box"}, "body": {"type": "dynamic"}})" +
                                  (others.empty() ? "" : ",") + others,
                              R"("materials": [{"id": 1, "restitution": 0.8}, {"id": 2, "friction": 0.08},
                                                {"id": 3, "restitution": 1}])");
        for (const std::string_view assignment : assignments)
            scene = with(scene, assignment);
        return scene;
    }

    static std::string rootType() { return isFlat() ? R"("type": "physics_root_2d")" : R"("type": "physics_root")"; }

    /// As an assignment, about Y or else about the plane's normal.
    static std::string spin(double degrees) {
        return fmt::format("/It:body.angular_velocity=0,{},{}", spinAxis().y * degrees, spinAxis().z * degrees);
    }
    static Vec3 spinAxis() { return unitAxis(isFlat() ? 2 : 1); }

    static bool sleeps(Tried& played, std::string_view path, double time) {
        return played.at(time).stateOf(played.occurrence(path))->sleeping;
    }

private slots:
    void initTestCase_data() { listTrials(); }

    void aThrownBodyFollowsAParabolaAndKeepsItsSpin() {
        Tried played(onFloor({"/It:position=0,50,0", "/It:body.velocity=3,4,0", spin(45)}));
        VERIFY_NEAR(played.position("/It", 2), Vec3(6, 50 + 8 - 2 * g, 0), 1e-9);
        VERIFY_NEAR(played.velocity("/It", 2), Vec3(3, 4 - 2 * g, 0), rounding(1e-9));
        VERIFY_NEAR(played.rotation("/It", 2), quatFromEuler(90.0 * spinAxis()), rounding(1e-6));
    }

    void aSlowDriftDoesNotFallAsleep() {
        Tried played(onFloor({"/:gravity=0,0,0", "/It:position=0,5,0", "/It:body.velocity=0.1,0,0"}));
        VERIFY_NEAR(played.position("/It", 10), Vec3(1, 5, 0), rounding(1e-9));
    }

    void everyColliderRestsAtItsOwnHeight_data() {
        QTest::addColumn<QString>("shape");
        QTest::addColumn<QString>("collider");
        QTest::addColumn<QString>("floor");
        QTest::addColumn<double>("height");
        const std::map<QString, double> heights{
            {"box", 0.3},      {"sphere", 0.7},  {"ellipsoid", 0.3}, {"capsule", 0.7}, {"cone", 0.4},
            {"cylinder", 0.4}, {"pyramid", 0.3}, {"prism", 0.4},     {"torus", 0.15},  {"plane", 0}};
        for (const char* floor : {"box", "plane"}) {
            for (const auto& [shape, height] : heights)
                if (shape != "plane" || shape != floor) // Two sheets without thickness pass between steps.
                    QTest::addRow("%s on a %s", qPrintable(shape), floor) << shape << "auto" << floor << height;
            for (const char* collider : {"box", "cylinder", "cone", "hull", "mesh"})
                QTest::addRow("%s collider on a %s", collider, floor) << "pyramid" << collider << floor << 0.3;
            for (const char* collider : {"sphere", "capsule"})
                QTest::addRow("%s collider on a %s", collider, floor) << "pyramid" << collider << floor << 1.0;
        }
    }

    void everyColliderRestsAtItsOwnHeight() {
        QFETCH(const QString, shape);
        QFETCH(const QString, collider);
        QFETCH(const QString, floor);
        QFETCH(const double, height);
        Tried played(onFloor({"/It:shape.type=" + shape.toStdString(), "/It:collider.type=" + collider.toStdString(),
                              "/It:shape.size=2,0.6,2", "/It:shape.radius=0.7", "/It:shape.height=0.8",
                              "/It:position=3,1.2,1", "/Floor:shape.type=" + floor.toStdString(),
                              floor == "box" ? "/Floor:position=0,-0.5,0" : "/Floor:position=0,0,0"}));
        VERIFY_NEAR(played.position("/It", 4).y, height, 0.003);
        VERIFY_NEAR(played.position("/It", 4), Vec3(3, height, 1), 0.15);
    }

    void aCompoundStandsOnItsPartsAndTipsTowardsItsWeight() {
        const std::string legs = R"({"id": 2, "name": "Table", "position": [9, 3, 0], "body": {"type": "dynamic"},
                                     "shape": {"type": "box", "size": [3, 0.2, 1]}, "children": [3, 4]},
            {"id": 3, "name": "Left", "position": [-1, -1, 0], "shape": {"type": "box", "size": [0.2, 2, 1]}},
            {"id": 4, "name": "Right", "position": [1, -1, 0], "shape": {"type": "box", "size": [0.2, 2, 1]}})";
        Tried standing(onFloor({}, legs));
        VERIFY_NEAR(standing.position("/Table", 3), Vec3(9, 2, 0), 0.005);
        VERIFY_NEAR(standing.position("/Table/Left", 3), Vec3(8, 1, 0), 0.005);

        Tried tipping(onFloor({"/Table/Right:shape.type=none"}, legs));
        QVERIFY(eulerFromQuat(tipping.rotation("/Table", 3)).z < -30);
    }

    void aMeshAwayFromItsOriginSpinsAboutItsCentreOfMass() {
        Tried played(sceneOf(R"({"id": 1, "name": "It", "body": {"type": "dynamic", "angular_velocity": [0, 0, 180]},
            "shape": {"type": "mesh", "vertices": [[5, 1, 1], [5, -1, -1], [3, 1, -1], [3, -1, 1]],
                      "triangles": [[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]]}})",
                             R"("settings": {"gravity": [0, 0, 0]})"));
        VERIFY_NEAR(played.position("/It", 1), Vec3(8, 0, 0), rounding(1e-6));
        // Half-way between two steps.
        VERIFY_NEAR(played.position("/It", 0.5 + 1.0 / 240),
                    Vec3(4, 0, 0) + quatFromEuler({0, 0, 90.75}) * Vec3(-4, 0, 0), 1e-3);
    }

    void scalePassesDownToTheCollider() {
        Tried played(sceneOf(floorNode + R"(,
            {"id": 1, "name": "Giant", )" +
                             rootType() + R"(, "scale": [3, 3, 3], "children": [900, 2]},
            {"id": 2, "name": "It", "position": [0, 2, 0], "scale": [-1, 0.5, 1], "shape": {"type": "box"},
             "body": {"type": "dynamic"}})"));
        QCOMPARE(played.position("/Giant/It", 0), Vec3(0, 6, 0));
        VERIFY_NEAR(played.position("/Giant/It", 3).y, 0.75, 0.003);
    }

    void theLargerRestitutionOfAPairCounts() {
        for (const char* bouncy : {"/It:material=1", "/Floor:material=1"}) {
            Tried played(onFloor({"/It:shape.type=sphere", "/It:position=0,5.5,0", bouncy}));
            const double fall = std::sqrt(2 * 5 / g);
            VERIFY_NEAR(played.position("/It", 1.8 * fall).y, 0.5 + 0.64 * 5, 0.15);
        }
    }

    void aPerfectBounceKeepsItsHeightAndADeadOneStaysDown() {
        const auto highest = [](Tried played, double from, double to) {
            double height = 0;
            for (int step = 0; from + step / 120.0 < to; ++step)
                height = std::max(height, played.position("/It", from + step / 120.0).y - 0.5);
            return height;
        };
        for (const double drop : {1.0, 2.3, 5.0}) {
            const std::string start = fmt::format("/It:position=0,{},0", drop + 0.5);
            const double fall = std::sqrt(2 * drop / g);
            VERIFY_NEAR(highest(Tried(onFloor({"/It:shape.type=sphere", "/It:material=3", start})), 7 * fall, 9 * fall),
                        drop, 0.01 * drop);
            for (const char* shape : {"/It:shape.type=sphere", "/It:shape.type=box"})
                VERIFY_NEAR(highest(Tried(onFloor({shape, start})), fall + 0.02, fall + 1), 0, 0.002);
        }
    }

    void frictionIsTheGeometricMeanEvenAcrossTheEdgesOfAMesh() {
        for (const char* floor : {"/Floor:collider.type=auto", "/Floor:collider.type=mesh"}) {
            Tried played(onFloor({"/It:material=2", "/It:position=-2,0.5,0", "/It:body.velocity=4,0,0", floor}));
            // Each step moves at the speed that it ends with, which loses half a step of the first speed.
            VERIFY_NEAR(played.position("/It", 3), Vec3(-2 + 16 / (2 * 0.2 * g) - 4 / 240.0, 0.5, 0), 0.05);
            VERIFY_NEAR(played.rotation("/It", 3), noRotation, 0.02);
        }
    }

    void aCollisionConservesMomentum() {
        Tried played(onFloor({"/:gravity=0,0,0", "/It:position=0,5,0", "/It:shape.type=sphere", "/It:body.mass=3",
                              "/It:body.velocity=4,0,0"},
                             R"({"id": 2, "name": "Target", "position": [3, 5, 0], "material": 1,
                                  "shape": {"type": "sphere"}, "body": {"type": "dynamic"}})"));
        VERIFY_NEAR(played.velocity("/It", 1), Vec3(2.2, 0, 0), 1e-3);
        VERIFY_NEAR(played.velocity("/Target", 1), Vec3(5.4, 0, 0), 1e-3);
    }

    void aTallStackStands() {
        std::string stack;
        for (int level = 1; level < 20; ++level)
            stack += fmt::format(R"({}{{"id": {}, "name": "Level{}", "position": [0, {}.5, 0],
                                        "shape": {{"type": "box"}}, "body": {{"type": "dynamic"}}}})",
                                 level > 1 ? "," : "", level + 1, level, level);
        Tried played(onFloor({}, stack));
        VERIFY_NEAR(played.position("/Level19", 8), Vec3(0, 19.5, 0), 0.1);
    }

    void aBoxCarriesAHundredTimesItsMass() {
        Tried played(onFloor({}, R"({"id": 2, "name": "Load", "position": [0, 1.5, 0], "shape": {"type": "box"},
                                      "body": {"type": "dynamic", "mass": 100}})"));
        VERIFY_NEAR(played.position("/Load", 4), Vec3(0, 1.5, 0), 0.03);
    }

    void aRoundBodyRollsAwayWithWhatItsInertiaLeaves() {
        // Sliding turns into rolling at 1 / (1 + I / mr²) of the speed.
        for (const auto& [shape, share] :
             {std::pair("/It:shape.type=sphere", 5.0 / 7), {"/It:shape.type=cylinder", 2.0 / 3}}) {
            Tried played(onFloor({shape, "/It:rotation=90,0,0", "/It:body.velocity=3,0,0"}));
            VERIFY_NEAR(played.position("/It", 2) - played.position("/It", 1), Vec3(3 * share, 0, 0), 0.002);
        }
    }

    void aCapsuleRollsStraight() {
        Tried played(onFloor(
            {"/It:shape.type=capsule", "/It:shape.height=2", "/It:rotation=90,0,0", "/It:body.velocity=3,0,0"}));
        QVERIFY(played.position("/It", 4).x > 8);
        VERIFY_NEAR(played.position("/It", 4).z, 0, 0.05);
    }

    void aTinyHullComesToRest() {
        Tried played(onFloor(
            {"/It:shape.type=pyramid", "/It:scale=0.01,0.01,0.01", "/It:position=0,0.1,0", "/It:rotation=10,20,30"}));
        QVERIFY(sleeps(played, "/It", 8));
        VERIFY_NEAR(played.position("/It", 8).y, 0.004, 0.003);
    }

    void dampingIsExponential() {
        Tried played(onFloor({"/:gravity=0,0,0", "/It:position=0,5,0", "/It:body.velocity=4,0,0",
                              "/It:body.damping=1.5", spin(90), "/It:body.angular_damping=0.5"}));
        VERIFY_NEAR(played.velocity("/It", 2), Vec3(4 * std::exp(-3), 0, 0), rounding(1e-6));
        VERIFY_NEAR(played.rotation("/It", 2), quatFromEuler(180 * (1 - std::exp(-1)) * spinAxis()), 0.003);
    }

    void lockedAxesHoldThroughATumble() {
        Tried played(onFloor({"/It:shape.size=2,0.4,1", "/It:position=0,3,0", "/It:rotation=25,40,10",
                              "/It:body.velocity=1,0,1", "/It:body.lock_position=z", "/It:body.lock_rotation=xy"}));
        const Quat turn = played.rotation("/It", 3) * conjugate(played.rotation("/It", 0));
        VERIFY_NEAR(Vec3(turn.x, turn.y, played.position("/It", 3).z), Vec3(0), rounding(1e-9));
        QVERIFY(std::abs(turn.z) > 0.02);
        QVERIFY(played.position("/It", 3).y < 1);
    }

    void aLowCentreOfMassRightsABall() {
        Tried played(onFloor({"/It:shape.type=sphere", "/It:rotation=0,0,70", "/It:body.mass_offset=0,-0.3,0",
                              "/It:body.angular_damping=6"}));
        VERIFY_NEAR(played.rotation("/It", 8), noRotation, 0.01);
        VERIFY_NEAR(played.position("/It", 8), Vec3(0.5 * glm::radians(70.0), 0.5, 0), 0.02);
    }

    void aBodyThatStartsAsleepHangsUntilItIsHit() {
        Tried played(onFloor({"/It:position=0,3,0", "/It:body.asleep=true"}, R"(
            {"id": 2, "name": "Stone", "position": [0, 6, 0], "spawn": 2, "shape": {"type": "sphere"},
             "body": {"type": "dynamic"}})"));
        QCOMPARE(played.position("/It", 2.5), Vec3(0, 3, 0));
        VERIFY_NEAR(played.position("/It", 5).y, 0.5, 0.003);
    }

    void aKeyReleasesAKinematicBodyWithItsSpeed() {
        Tried played(sceneOf(floorNode + R"(,
            {"id": 1, "name": "It", "shape": {"type": "box"}, "body": {"type": "kinematic", "mass_offset": [0, -0.2, 0]},
             "tracks": {"position": [{"time": 0, "value": [0, 9, 0]}, {"time": 4, "value": [8, 9, 0]}],
                        "body.type": [{"time": 0, "value": "kinematic"}, {"time": 1, "value": "dynamic"}]}})"));
        VERIFY_NEAR(played.position("/It", 2), Vec3(4, 9 - g / 2, 0), 0.05);
        VERIFY_NEAR(played.position("/It", 6).y, 0.5, 0.003);
    }

    void aKeyedPlatformCarriesItsRider() {
        for (const char* type : {"/Lift:body.type=kinematic", "/Lift:body.type=static"}) {
            Tried played(onFloor({"/It:position=0,2.5,0", type}, R"(
                {"id": 2, "name": "Lift", "shape": {"type": "box", "size": [4, 1, 4]}, "tracks": {"position": [
                    {"time": 4, "value": [0, 1.5, 0], "ease": "smooth"}, {"time": 8, "value": [6, 7.5, 0]}]}})"));
            QVERIFY(sleeps(played, "/It", 3.9));
            for (const double time : {6.0, 9.0})
                VERIFY_NEAR(played.position("/It", time) - played.position("/Lift", time), Vec3(0, 1, 0), 0.005);
            VERIFY_NEAR(played.velocity("/Lift", 6), Vec3(2.25, 2.25, 0), 1e-4);
        }
    }

    void aRamPushesASleeperAndIsNotPushedBack() {
        Tried played(onFloor({"/It:body.mass=1000"}, R"(
            {"id": 2, "name": "Ram", "shape": {"type": "box"}, "body": {"type": "kinematic"}, "tracks": {"position": [
                {"time": 3, "value": [-3, 0.5, 0]}, {"time": 8, "value": [2, 0.5, 0]}]}})"));
        QVERIFY(sleeps(played, "/It", 4));
        QCOMPARE(played.position("/Ram", 7), Vec3(1, 0.5, 0));
        VERIFY_NEAR(played.position("/It", 7), Vec3(2, 0.5, 0), 0.02);
    }

    void aDynamicChildStartsWhereItsParentPutsItAndThenIsFree() {
        Tried played(
            onFloor({"/Plane/It:position=0,4,0", "/Plane/It:spawn=1"}, R"({"id": 2, "name": "Plane", "children": [1],
            "tracks": {"position": [{"time": 0, "value": [0, 0, 0]}, {"time": 4, "value": [40, 0, 0]}]}})"));
        QCOMPARE(played.position("/Plane/It", 1), Vec3(10, 4, 0));
        VERIFY_NEAR(played.position("/Plane/It", 4), Vec3(10, 0.5, 0), 0.01);
    }

    void aStaticChildRidesOnADynamicBodyAndPushesOthers() {
        Tried played(sceneOf(R"(
            {"id": 1, "name": "Ship", "shape": {"type": "box"}, "body": {"type": "dynamic", "velocity": [1, 0, 0]},
             "children": [2]},
            {"id": 2, "name": "Mast", "position": [0, 2, 0], "shape": {"type": "box", "size": [1, 4, 1]},
             "body": {"type": "static"}},
            {"id": 3, "name": "Buoy", "position": [3, 3, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}})",
                             R"("settings": {"gravity": [0, 0, 0]})"));
        VERIFY_NEAR(played.position("/Ship/Mast", 5), Vec3(5, 2, 0), rounding(1e-9));
        VERIFY_NEAR(played.position("/Buoy", 5), Vec3(6, 3, 0), 0.02);
    }

    void aSleeperFallsWhenItsSupportDespawns() {
        Tried played(onFloor({"/Floor:despawn=4"}));
        QVERIFY(sleeps(played, "/It", 4));
        VERIFY_NEAR(played.velocity("/It", 5), Vec3(0, -g, 0), rounding(1e-6));
    }

    void aWholeSleepingStackFallsWhenItsSupportDespawns() {
        Tried played(onFloor({"/Floor:despawn=4"}, R"({"id": 2, "name": "Top", "position": [0, 1.5, 0],
                                                        "shape": {"type": "box"}, "body": {"type": "dynamic"}})"));
        QVERIFY(sleeps(played, "/Top", 4));
        VERIFY_NEAR(played.velocity("/Top", 5), Vec3(0, -g, 0), 0.1);
    }

    void keyedGravityWakesSleepers() {
        Tried played(onFloor({}, R"({"id": 2, "name": "Room", )" + rootType() + R"(, "children": [900, 1],
            "tracks": {"gravity": [{"time": 0, "value": [0, -9, 0], "ease": "step"}, {"time": 4, "value": [0, 2, 0]}]}})"));
        QVERIFY(sleeps(played, "/Room/It", 4));
        VERIFY_NEAR(played.velocity("/Room/It", 5), Vec3(0, 2, 0), 0.01);
    }

    void aHiddenBodyCollidesButATriggerOrAnAbsentOneDoesNot() {
        VERIFY_NEAR(Tried(onFloor({"/Floor:visible=false"})).position("/It", 1).y, 0.5, 0.003);
        for (const char* change : {"/Floor:collider.trigger=true", "/Floor:spawn=2", "/Floor:body.type=none"})
            VERIFY_NEAR(Tried(onFloor({change})).velocity("/It", 1), Vec3(0, -g, 0), rounding(1e-9));
    }

    void onlyTheIgnoredPairOfLayersPassesThrough() {
        const Scene scene = onFloor({"/:ignored_layer_pairs=[[31,4]]", "/Floor:collider.layer=31"});
        VERIFY_NEAR(Tried(scene).position("/It", 1).y, 0.5, 0.003);
        VERIFY_NEAR(Tried(with(scene, "/It:collider.layer=4")).velocity("/It", 1), Vec3(0, -g, 0), rounding(1e-9));
    }

    void degenerateBodiesStillSimulate() {
        for (const Scene& scene :
             {onFloor({"/It:shape.type=none"}), onFloor({"/It:scale=0,0,0"}), onFloor({"/It:scale=1,0,1"}),
              onFloor({"/It:shape.type=mesh", "/It:shape.vertices=[[0,0,0],[1,0,0],[2,0,0]]",
                       "/It:shape.triangles=[[0,1,2]]"}),
              onFloor({"/It:shape.type=mesh", "/It:shape.vertices=[[0,0,0]]", "/It:shape.triangles=[[0,0,0]]",
                       "/It:collider.type=mesh"})})
            VERIFY_NEAR(Tried(with(scene, "/It:position=0,20,0")).velocity("/It", 1), Vec3(0, -g, 0), rounding(1e-9));
    }
};

ORRERY_SUITE(BodiesTest)

} // namespace orrery::test::conformance

#include "bodies_test.moc"
