#include "engine/authoring/physics/bake.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/transform.h"
#include "tests/authoring/fixtures.h"
#include "tests/support/suite.h"

namespace orrery::test {

class BakeTest : public QObject {
    Q_OBJECT

    /// Two bodies, one inside the other, under a mirrored and keyed parent in a tilted world.
    static Scene tumble() {
        return sceneOf(floorNode + R"(,
            {"id": 1, "name": "World", "type": "physics_root", "position": [5, 0, 0], "rotation": [0, 30, 10],
             "children": [900, 2]},
            {"id": 2, "name": "Arm", "scale": [-2, 2, 2], "children": [3],
             "tracks": {"position": [{"time": 0, "value": [0, 1, 0]}, {"time": 2, "value": [3, 1, 0]}]}},
            {"id": 3, "name": "Crate", "position": [0, 1, 0], "children": [4], "shape": {"type": "box"},
             "body": {"type": "dynamic", "angular_velocity": [200, 0, 90]}},
            {"id": 4, "name": "Lid", "position": [2, 1, 0], "rotation": [10, 0, 25], "shape": {"type": "box"},
             "body": {"type": "dynamic", "velocity": [1, 0, 0]}})",
                       R"("settings": {"duration": 2, "fps": 30})");
    }

    static constexpr std::array<std::string_view, 2> tumbling{"/World/Arm/Crate", "/World/Arm/Crate/Lid"};

private slots:
    void aPoseBecomesTheStart() {
        Played played(tumble());
        const Moment moment = played.at(0.8);
        const Scene scene = must(useAsStart(moment, pathsIn(tumble(), {"/World"}))).scene;
        Played restarted(scene);
        for (const std::string_view path : tumbling) {
            VERIFY_NEAR(
                gap(placementIn(restarted.at(0).tableau, path).matrix(), placementIn(moment.tableau, path).matrix()), 0,
                1e-9);
            QCOMPARE(restarted.velocity(path, 0), Vec3(0));
        }
    }

    void bakedKeysRepeatEveryFrame() {
        Played played(tumble());
        played.at(2);
        const Scene scene = must(bakeToKeys(played.simulation().playback(), pathsIn(tumble(), {"/"}))).scene;
        for (const std::string_view path : tumbling) {
            QCOMPARE(nodeIn(scene, path).get(attr::bodyType), BodyType::Kinematic);
            for (int frame = 0; frame <= 60; ++frame)
                VERIFY_NEAR(gap(placementIn(scene, path, frame / 30.0).matrix(),
                                placementIn(played.at(frame / 30.0).tableau, path).matrix()),
                            0, 1e-4);
        }
    }

    void steadyMotionNeedsFewKeys() {
        const Scene drifting = sceneOf(
            R"({"id": 1, "name": "Ball", "shape": {"type": "sphere"}, "body": {"type": "dynamic", "velocity": [1, 0, 0]}})",
            R"("settings": {"duration": 2, "gravity": [0, 0, 0]})");
        Played played(drifting);
        played.at(2);
        const Scene scene = must(bakeToKeys(played.simulation().playback(), pathsIn(drifting, {"/Ball"}))).scene;
        QCOMPARE(nodeIn(scene, "/Ball").track(attr::position)->keys.size(), 2U);
        QCOMPARE(nodeIn(scene, "/Ball").track(attr::rotation)->keys.size(), 1U);
    }

    void bakingNeedsBodiesAndTheirRecording() {
        Played played(tumble());
        played.at(1);
        const auto playback = played.simulation().playback();
        VERIFY_FAILS(bakeToKeys(playback, pathsIn(tumble(), {"/World"})), "up to 1 s of the 2 s");
        VERIFY_FAILS(useAsStart(Moment::of(playback, 1.5), pathsIn(tumble(), {"/World"})), "not simulated");
        VERIFY_FAILS(bakeToKeys(playback, pathsIn(tumble(), {"/World/Floor"})), "no dynamic body");
    }

    void sharedBodiesAreRefusedOrMadeUnique() {
        const Scene scene = sceneOf(twoWorldNodes, R"("settings": {"duration": 1})");
        Played played(scene);
        const Moment moment = played.at(1);
        const auto moonBall = pathsIn(scene, {"/Moon/Ball"});
        QCOMPARE(sharedBodies(scene, pathsIn(scene, {"/Moon"})), moonBall);
        VERIFY_FAILS(useAsStart(moment, moonBall), "/Moon/Ball occurs in several places");
        VERIFY_FAILS(bakeToKeys(moment.playback, moonBall), "make it unique");

        const Edited started = must(useAsStart(moment, moonBall, SharedBodies::MakeUnique));
        QCOMPARE(started.selection, pathsIn(started.scene, {"/Moon/Ball"}));
        QCOMPARE(nodeIn(started.scene, "/Earth/Ball"), nodeIn(scene, "/Earth/Ball"));
        VERIFY_NEAR(nodeIn(started.scene, "/Moon/Ball").get(attr::position).y, 10 - 1.62 / 2, 0.01);

        const Scene baked = must(bakeToKeys(moment.playback, pathsIn(scene, {"/"}), SharedBodies::MakeUnique)).scene;
        QCOMPARE(outline(baked), "Earth(Floor* Ball) Moon(Floor* Ball)");
        VERIFY_NEAR(placementIn(baked, "/Earth/Ball", 1).pose.position.y, 10 - 9.81 / 2, 0.05);
    }
};

ORRERY_SUITE(BakeTest)

} // namespace orrery::test

#include "bake_test.moc"
