#include "tests/conformance/backends.h"
#include "tests/support/suite.h"

namespace orrery::test::conformance {

/// The hardest contacts: with terrain, and of fast bodies.
class ContactsTest : public QObject {
    Q_OBJECT

    static Scene changed(Scene scene, std::initializer_list<std::string_view> assignments) {
        for (const std::string_view assignment : assignments)
            scene = with(scene, assignment);
        return scene;
    }

    /// `/It`, a cube of 1 m, on `/Ground`, whose top is at height 0 and whose chunks meet at x = 0 and z = 0.
    static Scene onTerrain(std::initializer_list<std::string_view> assignments) {
        return changed(sceneOf(R"(
            {"id": 1, "name": "Ground", "type": "terrain", "terrain": {"fill": [[-40, -4, -8, 40, 0, 8]]}},
            {"id": 2, "name": "It", "position": [0, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}})",
                               R"("materials": [{"id": 1, "friction": 0}])"),
                       assignments);
    }

    /// `/It`, 20 cm wide, flies at `/Wall` at 200 m/s without gravity.
    static Scene shot(std::initializer_list<std::string_view> assignments) {
        return changed(sceneOf(R"(
            {"id": 1, "name": "Wall", "shape": {"type": "box", "size": [0.02, 40, 40]}, "body": {"type": "static"}},
            {"id": 2, "name": "It", "position": [-10.7, 0, 0], "scale": [0.2, 0.2, 0.2], "shape": {"type": "sphere"},
             "children": [3], "body": {"type": "dynamic", "velocity": [200, 0, 0], "ccd": true}},
            {"id": 3, "name": "Tail", "position": [-2, 0.5, 0]})",
                               R"("settings": {"gravity": [0, 0, 0]}, "materials": [{"id": 1, "restitution": 0.8}])"),
                       assignments);
    }

private slots:
    void initTestCase_data() { listTrials(); }

    void everyShapeRestsOnTerrain() {
        NEEDS_TERRAIN();
        for (const char* shape : {"box", "sphere", "cylinder", "cone", "pyramid", "ellipsoid"}) {
            Tried played(onTerrain({fmt::format("/It:shape.type={}", shape), "/It:position=0.3,1.5,0"}));
            VERIFY_NEAR(played.position("/It", 4).y, 0.5, 0.003);
        }
    }

    void seamsMakeNoBumps_data() {
        QTest::addColumn<QString>("change");
        QTest::newRow("flat") << "/Ground:terrain.voxel_size=1";
        QTest::newRow("fine") << "/Ground:terrain.voxel_size=0.25";
        QTest::newRow("mirrored") << "/Ground:scale=-1,1,2";
        // The posts and the hollows beside and below the path cut the floor into many boxes.
        QTest::newRow("ragged") << "/Ground:terrain.fill=[[-40,-1,-1,40,0,1],[-3,-3,-3,-1,0,3],[0,-2,-2,1,0,1],"
                                   "[2,-1,1,3,2,2],[-5,-1,-2,-4,0,0],[4,-4,0,5,0,3]]";
    }

    void seamsMakeNoBumps() {
        NEEDS_TERRAIN();
        QFETCH(const QString, change);
        const Scene scene = onTerrain({change.toStdString(), "/It:position=-7,0.5,0.1", "/It:body.velocity=7,0,0"});
        for (const Scene& moving :
             {changed(scene, {"/It:material=1"}), changed(scene, {"/It:material=1", "/It:body.ccd=true"}),
              changed(scene, {"/It:shape.type=sphere",
                              fmt::format("/It:body.angular_velocity=0,0,{}", -glm::degrees(14.0))})}) {
            Tried played(moving);
            for (int step = 20; step <= 240; ++step) {
                VERIFY_NEAR(played.position("/It", step / 120.0), Vec3(-7 + 7 * step / 120.0, 0.5, 0.1), 0.004);
                VERIFY_NEAR(played.velocity("/It", step / 120.0), Vec3(7, 0, 0), 0.01);
            }
        }
    }

    void aBoxSlidesAlongAWallIntoACornerAndSleeps() {
        NEEDS_TERRAIN();
        Tried played(onTerrain({"/Ground:terrain.fill=[[-9,-1,-4,9,0,4],[-9,0,1,9,3,2],[6,0,-4,7,3,4]]",
                                "/:gravity=2,-9.81,3", "/It:position=-3,0.5,0.5", "/It:material=1"}));
        VERIFY_NEAR(played.velocity("/It", 2), Vec3(4, 0, 0), 0.01);
        VERIFY_NEAR(played.position("/It", 7), Vec3(5.5, 0.5, 0.5), 0.002);
        QVERIFY(played.at(7).stateOf(played.occurrence("/It"))->sleeping);
    }

    void aPlankBridgesAGapAndABallFallsThrough() {
        NEEDS_TERRAIN();
        const Scene scene = onTerrain({"/Ground:terrain.fill=[[-9,-1,-4,-1,0,4],[1,-1,-4,9,0,4]]"});
        VERIFY_NEAR(Tried(with(scene, "/It:shape.size=2.4,1,1")).position("/It", 2), Vec3(0, 0.5, 0), 0.002);
        VERIFY_NEAR(Tried(with(scene, "/It:shape.type=sphere")).velocity("/It", 1), Vec3(0, -g, 0), rounding(1e-9));
    }

    void aBodyInsideTerrainComesOutWithoutAJump() {
        NEEDS_TERRAIN();
        for (const char* shape : {"/It:shape.type=box", "/It:shape.type=sphere"}) {
            for (const double height : {0.3, -0.1, -1.4}) {
                Tried played(onTerrain({shape, fmt::format("/It:position=0.2,{},0", height)}));
                for (const double time : {0.4, 0.6, 2.0})
                    VERIFY_NEAR(played.position("/It", time), Vec3(0.2, 0.5, 0), 0.01);
            }
        }
    }

    void aFastBodyStopsOnTerrainWithoutAsking() {
        NEEDS_TERRAIN();
        for (const char* shape : {"/It:shape.type=box", "/It:shape.type=sphere"}) {
            Tried played(
                onTerrain({shape, "/It:scale=0.2,0.2,0.2", "/It:position=0,9,0", "/It:body.velocity=0,-400,0"}));
            VERIFY_NEAR(played.position("/It", 1).y, 0.1, 0.003);
        }
    }

    void ballsAndBoxesStayAboveHills() {
        NEEDS_TERRAIN();
        for (const char* shape : {"sphere", "box", "torus"}) {
            Tried played(onTerrain({"/Ground:terrain.fill=[]", "/Ground:terrain.hills=128,12,128",
                                    "/Ground:terrain.voxel_size=0.5", fmt::format("/It:shape.type={}", shape),
                                    "/It:position=0,8,0", "/It:rotation=20,30,40", "/It:body.velocity=3,0,1"}));
            QVERIFY(played.position("/It", 6).y > 0.5);
            QVERIFY(length(played.velocity("/It", 6)) < 3);
        }
    }

    void aContinuousBodyOfAnyShapeStopsAtAThinWall() {
        VERIFY_NEAR(Tried(shot({"/It:body.ccd=false"})).position("/It", 0.5), Vec3(89.3, 0, 0), 1e-9);
        for (const char* wall : {"/Wall:collider.type=auto", "/Wall:collider.type=mesh"})
            for (const char* shape : {"sphere", "box", "capsule", "cylinder", "pyramid", "torus"})
                for (const char* tail : {"/It/Tail:shape.type=none", "/It/Tail:shape.type=box"}) {
                    Tried played(shot({wall, tail, fmt::format("/It:shape.type={}", shape), "/It:rotation=10,20,30"}));
                    QVERIFY2(played.position("/It", 0.2).x < 0, fmt::format("{} {} {}", shape, wall, tail).c_str());
                    QVERIFY(played.velocity("/It", 0.2).x < 10);
                }
    }

    void aContinuousBodyKeepsItsBounce() {
        for (const char* shape : {"/It:shape.type=sphere", "/It:shape.type=box"}) {
            Tried played(shot({shape, "/It:material=1"}));
            const double wayBack = 160 * (7 / 120.0 - (10.7 - 0.11) / 200);
            VERIFY_NEAR(played.position("/It", 7 / 120.0).x, -0.11 - wayBack, 0.005);
            VERIFY_NEAR(played.velocity("/It", 0.2), Vec3(-160, 0, 0), 0.5);
        }
    }

    void twoShotsMeetHeadOn() {
        Tried played(shot({"/It:material=1", "/Wall:shape.type=sphere", "/Wall:shape.radius=0.1",
                           "/Wall:body.type=dynamic", "/Wall:body.ccd=true", "/Wall:body.velocity=-300,0,0"}));
        VERIFY_NEAR(played.velocity("/It", 0.2), Vec3(-250, 0, 0), 0.01);
        VERIFY_NEAR(played.velocity("/Wall", 0.2), Vec3(150, 0, 0), 0.01);
    }

    void aFastBatHitsAContinuousBall() {
        Tried played(sceneOf(R"(
            {"id": 1, "name": "Bat", "shape": {"type": "box", "size": [0.02, 1, 1]}, "body": {"type": "kinematic"},
             "tracks": {"position": [{"time": 0, "value": [-5.3, 0, 0]}, {"time": 1, "value": [94.7, 0, 0]}]}},
            {"id": 2, "name": "It", "shape": {"type": "sphere", "radius": 0.05},
             "body": {"type": "dynamic", "ccd": true, "asleep": true}})",
                             R"("settings": {"gravity": [0, 0, 0]})"));
        VERIFY_NEAR(played.velocity("/It", 0.5), Vec3(100, 0, 0), 0.1);
    }

    void aBallThatJustFitsOverACrateLeavesItThere() {
        Tried played(sceneOf(floorNode + R"(,
            {"id": 1, "name": "Crate", "position": [0, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 2, "name": "Ram", "shape": {"type": "sphere"}, "body": {"type": "kinematic"}, "tracks": {"position": [
                {"time": 0, "value": [-2.01, 1.4999, 0]}, {"time": 1, "value": [2, 1.4999, 0]}]}})"));
        VERIFY_NEAR(played.position("/Crate", 2), Vec3(0, 0.5, 0), 0.05);
    }

    void whatAPressCrushesDoesNotFlyOff() {
        Tried played(sceneOf(floorNode + R"(,
            {"id": 1, "name": "It", "position": [0, 0.5, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}},
            {"id": 2, "name": "Press", "rotation": [0, 0, 3], "shape": {"type": "box", "size": [4, 1, 4]},
             "body": {"type": "kinematic"}, "tracks": {"position": [
                {"time": 0, "value": [0, 1.6, 0]}, {"time": 1, "value": [0, 1.2, 0]}, {"time": 2, "value": [0, 2, 0]}]}})"));
        for (int step = 0; step < 360; ++step)
            QVERIFY(length(played.velocity("/It", step / 120.0)) < 3);
        VERIFY_NEAR(played.position("/It", 3).y, 0.5, 0.001);
    }

    void aFastWheelRollsStraightOverAMesh() {
        std::string vertices;
        std::string triangles;
        for (int x = 0; x <= 150; ++x) {
            vertices += fmt::format("{0}[{1}, 0, -1], [{1}, 0, 1]", x > 0 ? "," : "", 0.4 * x - 1);
            if (x > 0)
                triangles += fmt::format("{0}[{1}, {2}, {3}], [{2}, {4}, {3}]", x > 1 ? "," : "", 2 * x - 2, 2 * x - 1,
                                         2 * x, 2 * x + 1);
        }
        Tried played(sceneOf(fmt::format(R"(
            {{"id": 1, "name": "Road", "shape": {{"type": "mesh", "vertices": [{}], "triangles": [{}]}}, "body": {{"type": "static"}}}},
            {{"id": 2, "name": "It", "position": [0, 0.3, 0], "rotation": [90, 0, 0],
              "shape": {{"type": "cylinder", "radius": 0.3, "height": 0.2}},
              "body": {{"type": "dynamic", "velocity": [57, 0, 0], "angular_velocity": [0, 0, {}]}}}})",
                                         vertices, triangles, -glm::degrees(57 / 0.3))));
        VERIFY_NEAR(played.position("/It", 1), Vec3(57, 0.3, 0), 0.001);
    }

    void aLoadRisesStraightOnABodyThatGrows() {
        Tried played(sceneOf(floorNode + R"(,
            {"id": 1, "name": "Jack", "position": [0, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"},
             "tracks": {"scale": [{"time": 0, "value": [1, 1, 1]}, {"time": 2, "value": [2, 2, 2]}]}},
            {"id": 2, "name": "Load", "position": [0, 1.5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic", "mass": 80}})"));
        VERIFY_NEAR(played.position("/Load", 3), Vec3(0, 2.5, 0), 0.001);
    }

    void aPyramidOfSmallBricksStandsAndSleeps() {
        std::string bricks = floorNode;
        for (int level = 0; level < 15; ++level)
            for (int place = 0; place < 15 - level; ++place)
                bricks += fmt::format(R"(, {{"id": {0}, "name": "Brick{0}", "position": [{1}, {2}, 0],
                    "shape": {{"type": "box", "size": [0.03, 0.03, 0.03]}}, "body": {{"type": "dynamic"}}}})",
                                      15 * level + place + 1, 0.0306 * (place + level / 2.0), 0.03 * (level + 0.5));
        Tried played(sceneOf(bricks));
        VERIFY_NEAR(played.position("/Brick211", 2), Vec3(0.0306 * 7, 0.435, 0), 1e-4);
        QVERIFY(played.at(2).stateOf(played.occurrence("/Brick211"))->sleeping);
    }

    void aContinuousBodyPassesTriggersAndIgnoredLayers() {
        for (const char* change : {"/Wall:collider.trigger=true", "/:ignored_layer_pairs=[[0,0]]"})
            VERIFY_NEAR(Tried(shot({change})).position("/It", 0.5), Vec3(89.3, 0, 0), rounding(1e-9));
    }
};

ORRERY_SUITE(ContactsTest)

} // namespace orrery::test::conformance

#include "contacts_test.moc"
