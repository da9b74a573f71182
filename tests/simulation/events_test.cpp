#include "engine/recording/contact_replay.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <numbers>

namespace orrery::test {

class EventsTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view noGravity = R"("settings": {"gravity": [0, 0, 0]})";

    /// `/Zone`, a trigger 2 m wide at the origin, and `/Ball`, which crosses it from 1.5 s to 4.5 s.
    static Scene zoneAndBall() {
        return sceneOf(R"(
            {"id": 1, "name": "Zone", "shape": {"type": "box", "size": [2, 2, 2]}, "body": {"type": "static"},
             "collider": {"trigger": true}},
            {"id": 2, "name": "Ball", "position": [-3, 0, 0], "shape": {"type": "sphere"},
             "body": {"type": "dynamic", "velocity": [1, 0, 0]}})",
                       noGravity);
    }

    static Scene crateOnFloor(std::string_view more = "", std::string_view nodes = "") {
        return sceneOf(fmt::format(R"({}, {{"id": 1, "name": "Crate", "position": [0, 0.5, 0], {}
            "shape": {{"type": "box"}}, "body": {{"type": "dynamic", "mass": 2}}}} {})",
                                   floorNode, more, nodes));
    }

    /// Each as "1.5 trigger_enter /Zone /Ball", to a tenth of a second.
    static std::string eventsOf(const Scene& scene, double until) {
        Played played(scene);
        played.at(until);
        const PlayedWorld& world = played.playback().worlds[0];
        std::vector<std::string> lines;
        for (const Event& event : world.run->recording().events(0, neverStep)) {
            const auto& owners = event.type == EventType::JointBreak ? world.joints : world.bodies;
            lines.push_back(fmt::format("{:.1f} {} {} {}", world.def->timeOf(event.step), nameOf(event.type),
                                        played.pathOf(owners[event.a]), played.pathOf(world.bodies[event.b])));
        }
        return fmt::to_string(fmt::join(lines, "; "));
    }

private slots:
    void aTriggerReportsWhateverMovesThroughIt() {
        const std::string crossing = "1.5 trigger_enter /Zone /Ball; 4.5 trigger_exit /Zone /Ball";
        QCOMPARE(eventsOf(zoneAndBall(), 6), crossing);
        QCOMPARE(eventsOf(with(zoneAndBall(), "/Ball:body.type=character"), 6), crossing);
        QCOMPARE(eventsOf(sceneOf(R"(
            {"id": 1, "name": "Zone", "shape": {"type": "box", "size": [2, 2, 2]}, "body": {"type": "kinematic"},
             "collider": {"trigger": true},
             "tracks": {"position": [{"time": 0, "value": [3, 0, 0]}, {"time": 6, "value": [-3, 0, 0]}]}},
            {"id": 2, "name": "Ball", "shape": {"type": "sphere"}, "body": {"type": "static"}})"),
                          6),
                 crossing);
    }

    void aTriggerGoesByShapesLayersAndLifespans() {
        QCOMPARE(eventsOf(with(zoneAndBall(), "/Ball:position=-3,1.4,1.4"), 6), "");
        QCOMPARE(eventsOf(with(zoneAndBall(), "/:ignored_layer_pairs=[[0, 0]]"), 6), "");
        QCOMPARE(eventsOf(with(zoneAndBall(), "/Ball:collider.trigger=true"), 6), "");
        for (const char* ending : {"/Ball:despawn=2", "/Zone:despawn=2"})
            QCOMPARE(eventsOf(with(zoneAndBall(), ending), 6),
                     "1.5 trigger_enter /Zone /Ball; 2.0 trigger_exit /Zone /Ball");
    }

    void aContactBeginsOnceAndLastsThroughSleepAndCheckpoints() {
        const Scene scene = with(crateOnFloor(), "/Crate:position=0,1.726,0");
        QCOMPARE(eventsOf(scene, 8), "0.5 contact_begin /Floor /Crate");
        QCOMPARE(eventsOf(with(scene, "/Floor:despawn=6"), 8),
                 "0.5 contact_begin /Floor /Crate; 6.0 contact_end /Floor /Crate");
    }

    void aRestingBodyFeelsItsWeightAwakeAndAsleep() {
        Played played(crateOnFloor());
        for (const double time : {0.5, 1.0, 1.01, 7.0})
            VERIFY_NEAR(played.at(time).stateOf(played.occurrence("/Crate"))->contactForce, 2 * 9.81, 0.2);
    }

    void contactsAreFoundAgainInAnyOrder() {
        Played played(sceneOf(pileNodes(8)));
        played.at(3);
        const PlayedWorld& world = played.playback().worlds[0];
        ContactReplay replay(world.def);
        for (const std::int64_t step : {250, 251, 120, 121, 119, 360, 240}) {
            std::vector<double> forces(world.bodies.size());
            const std::vector<Contact> contacts = replay.at(world.run->recording(), step);
            QVERIFY(!contacts.empty());
            for (const Contact& contact : contacts)
                for (const std::size_t body : {contact.a, contact.b})
                    forces[body] += 120 * contact.impulse;
            for (std::size_t body = 0; body < forces.size(); ++body)
                if (const std::size_t slot = world.def->bodies[body].slot; slot != noIndex)
                    VERIFY_NEAR(forces[body], (*world.run->recording().frame(step))[slot]->contactForce, 1e-3);
        }
        QVERIFY(replay.at(world.run->recording(), 361).empty());
    }

    void aTriggersGravityActsInsideItOnlyAndTurnsWithIt() {
        Scene scene = with(with(zoneAndBall(), "/Zone:trigger.own_gravity=true"), "/Zone:trigger.gravity=0,-1,0");
        Played played(with(scene, "/Zone:rotation=0,0,90"));
        VERIFY_NEAR(played.velocity("/Ball", 1.4), Vec3(1, 0, 0), 1e-9);
        // It gains 1 m/s² over the 3 m in which it overlaps.
        VERIFY_NEAR(played.velocity("/Ball", 5), Vec3(std::sqrt(7.0), 0, 0), 0.02);
    }

    void windDragsABodyAsAirWouldAndNeverPastItsOwnSpeed() {
        Scene scene = with(with(zoneAndBall(), "/Zone:shape.size=999,999,999"), "/Zone:trigger.wind=11,0,0");
        // dv/dt = k (11 - v)², with k = 0.6 per metre for one kilogram and one square metre.
        VERIFY_NEAR(Played(scene).velocity("/Ball", 1).x, 11 - 10 / (1 + 6.0), 0.01);
        const double feather = Played(with(scene, "/Ball:body.mass=0.00001")).velocity("/Ball", 1).x;
        QVERIFY(feather > 10.99 && feather <= 11);
    }

    void aKeyReleasesABodyWithTheVelocityThatItHad() {
        Played played(sceneOf(R"(
            {"id": 1, "name": "Arm", "children": [2],
             "tracks": {"rotation": [{"time": 0, "value": [0, 0, 0]}, {"time": 4, "value": [0, 0, 360]}]}},
            {"id": 2, "name": "Stone", "position": [2, 0, 0], "shape": {"type": "box"},
             "tracks": {"body.type": [{"time": 0, "value": "kinematic"}, {"time": 1, "value": "dynamic"},
                                      {"time": 3, "value": "kinematic"}]}})",
                              noGravity));
        QVERIFY(played.playback().warnings.empty());
        VERIFY_NEAR(played.position("/Arm/Stone", 1), Vec3(0, 2, 0), 1e-9);
        VERIFY_NEAR(played.position("/Arm/Stone", 2), Vec3(-std::numbers::pi, 2, 0), 0.03);
        VERIFY_NEAR(played.rotation("/Arm/Stone", 2), quatFromEuler({0, 0, 180}), 1e-3);
        VERIFY_NEAR(played.position("/Arm/Stone", 4), Vec3(2, 0, 0), 1e-9);
    }

    void aPushActsAtItsTimeAndPlaceOnItsOwnPath() {
        Played played(sceneOf(R"(
            {"id": 1, "name": "A", "type": "physics_root", "gravity": [0, 0, 0], "children": [3]},
            {"id": 2, "name": "B", "type": "physics_root", "gravity": [0, 0, 0], "children": [3]},
            {"id": 3, "name": "Box", "shape": {"type": "box"}, "body": {"type": "dynamic", "density": 6},
             "children": [4]},
            {"id": 4, "type": "push", "position": [0, 0.5, 0], "push": {"time": 1, "impulse": [3, 0, 0]},
             "only_path": [2, 3]})"));
        QCOMPARE(played.velocity("/B/Box", 1), Vec3(0));
        VERIFY_NEAR(played.velocity("/B/Box", 2), Vec3(0.5, 0, 0), 1e-9);
        VERIFY_NEAR(played.at(2).stateOf(played.occurrence("/B/Box"))->angularVelocity, Vec3(0, 0, -1.5), 1e-6);
        QCOMPARE(played.velocity("/A/Box", 2), Vec3(0));
    }

    void aJointHoldsTheOccurrencesNearestToItAndReportsBreaking() {
        const Scene scene = sceneOf(R"(
            {"id": 1, "name": "Left", "children": [3]}, {"id": 2, "name": "Right", "position": [9, 0, 0], "children": [3]},
            {"id": 3, "name": "Lamp", "children": [4, 5]},
            {"id": 4, "name": "Bulb", "shape": {"type": "sphere"}, "body": {"type": "dynamic"}},
            {"id": 5, "name": "Hook", "type": "joint", "position": [0, 1, 0], "joint": {"type": "point", "a": 4}})");
        VERIFY_NEAR(Played(scene).position("/Right/Lamp/Bulb", 2), Vec3(9, 0, 0), 1e-3);
        QCOMPARE(eventsOf(with(scene, "/Left/Lamp/Hook:joint.break_force=12"), 2), "");
        QCOMPARE(eventsOf(with(scene, "/Left/Lamp/Hook:joint.break_force=8"), 2),
                 "0.0 joint_break /Left/Lamp/Hook /Left/Lamp/Bulb; 0.0 joint_break /Right/Lamp/Hook /Right/Lamp/Bulb");
        VERIFY_NEAR(Played(with(scene, "/Left/Lamp/Hook:despawn=1")).velocity("/Left/Lamp/Bulb", 2).y, -9.81, 0.01);
    }

    void jointsAndPushesThatCannotActSayWhy() {
        const auto warningsFor = [](std::string_view node) {
            const std::string inner = R"(, {"id": 2, "name": "Moon", "type": "physics_root", "children": [3]},
                {"id": 3, "shape": {"type": "box"}, "body": {"type": "dynamic"}}, )";
            return planWorlds(crateOnFloor("", inner + std::string(node)), Backends::discover()).warnings;
        };
        const auto joint = [&](std::string_view ends) {
            return warningsFor(fmt::format(R"({{"id": 9, "type": "joint", "joint": {{{}}}}})", ends));
        };
        QVERIFY(joint(R"("a": 1, "b": 900)").empty());
        VERIFY_MENTIONS(joint(R"("a": 1, "b": 3)"), "two worlds, default and /Moon");
        VERIFY_MENTIONS(joint(R"("a": 3)"), "is outside /Moon");
        VERIFY_MENTIONS(joint(R"("a": 2)"), "no body as joint.a");
        VERIFY_MENTIONS(joint(R"("a": 1, "b": 1)"), "to itself");
        VERIFY_MENTIONS(joint(R"("a": 900)"), "no dynamic body");
        VERIFY_MENTIONS(warningsFor(R"({"id": 9, "type": "push"})"), "pushes nothing");
    }

    void aWorldThatBlowsUpStopsAlone() {
        Played played(with(sceneOf(twoWorldNodes), "/Moon:gravity=0,1e12,0"));
        VERIFY_FAILS(played.simulation().await(played.playback(), 1), "world /Moon stopped after 0 s at /Moon/Ball");
        QCOMPARE(played.playback().worlds[1].recordedUntil(), 1.0);
    }
};

ORRERY_SUITE(EventsTest)

} // namespace orrery::test

#include "events_test.moc"
