#include "engine/authoring/posing/base.h"
#include "engine/authoring/posing/inverse_kinematics.h"
#include "engine/authoring/posing/poses.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/settings.h"
#include "tests/script/authored.h"
#include "tests/support/arms.h"
#include "tests/support/suite.h"

namespace orrery::test {

class PosingTest : public QObject {
    Q_OBJECT

    static constexpr auto tip = "/Base/Upper/Fore/Hand/Tip";
    static constexpr auto elbow = "/Base/Upper/elbow";
    static constexpr auto wrist = "/Base/Upper/Fore/wrist";
    static constexpr std::array<std::size_t, 1> onlyElbow{1};

    static Mechanism firstIn(const Scene& scene) { return mechanismsOf(Timeline::of(scene)).at(0); }

    static std::string axesOf(const Mechanism& mechanism) {
        std::string names;
        for (std::size_t axis = 0; axis < mechanism.axes.size(); ++axis)
            names += (axis == 0 ? "" : " ") + mechanism.jointOf(axis).name;
        return names;
    }

    /// With the top of the arm's hand.
    static Reached reach(const Mechanism& arm, const Vec3& position, std::optional<Quat> rotation = {},
                         const std::optional<JointValues>& from = {}) {
        return reachFor(Kinematics(arm, arm.timeline->at(0.0)), from.value_or(poseAt(arm, 0)), axesMoving(arm, 3, 0),
                        {3, {0, 0.5, 0}, position, rotation});
    }

    static Scene posed(const Mechanism& mechanism, const JointValues& values, double time = 0) {
        return must(setPose(mechanism, values, posableAxes(mechanism, time), {time}));
    }

    static Scene withGearedWrist() {
        return with(with(sceneOf(armNodes), fmt::format("{}:joint.follows=12", wrist)),
                    fmt::format("{}:joint.follow_ratio=-0.5", wrist));
    }

    static std::string weldedBox(std::string_view holder) {
        return fmt::format(R"(
            {{"id": 1, "name": "Box", "position": [0, 5, 0], "shape": {{"type": "box"}}, "body": {{"type": "dynamic"}}}},
            {{"id": 2, "name": "Weld", "type": "joint", "joint": {{"a": 1{}}}}})",
                           holder);
    }

private slots:
    void anyPartLeadsToItsMechanism() {
        const Scene scene = sceneOf(floorNode + "," + armNodes + R"(, {"id": 20, "name": "Cell", "children": [1]})");
        const auto timeline = Timeline::of(scene);
        const std::vector<Mechanism> all = mechanismsOf(timeline);
        const auto around = [&](std::string_view path) {
            return mechanismAround(all, timeline->occurrences().find(pathIn(scene, path)));
        };
        QCOMPARE(all.size(), 1U);
        QCOMPARE(axesOf(all[0]), "shoulder elbow wrist grip");
        QCOMPARE(all[0].name(), "Base");
        for (const char* path : {"/Cell", "/Cell/Base", "/Cell/Base/shoulder", "/Cell/Base/Upper/Fore/Hand/Tip"})
            QCOMPARE(around(path), all.data());
        QVERIFY(!around("/Floor"));
    }

    void kinematicsAgreeWithTheStartingPose_data() {
        QTest::addColumn<QStringList>("changes");
        QTest::newRow("plain") << QStringList();
        QTest::newRow("moved") << QStringList{"/Base:position=1,2,3", "/Base:rotation=20,30,40", "/Base:scale=2,2,2"};
        QTest::newRow("posed") << QStringList{"/Base/shoulder:joint.angle=70"};
        QTest::newRow("reversed") << QStringList{"/Base/Upper/elbow:joint.a=2", "/Base/Upper/elbow:joint.b=3"};
        QTest::newRow("off centre") << QStringList{"/Base/Upper/elbow:joint.start_rotation=0,0,15"};
    }

    void kinematicsAgreeWithTheStartingPose() {
        QFETCH(QStringList, changes);
        Scene scene = sceneOf(armNodes);
        for (const QString& change : changes)
            scene = with(scene, change.toStdString());
        const Mechanism arm = firstIn(scene);
        const JointValues values{30, -50, 200, 0.07};
        const std::vector<Pose> poses = Kinematics(arm, arm.timeline->at(0.0)).poses(values);
        Played played(posed(arm, values));
        for (std::size_t link = 0; link < poses.size(); ++link) {
            VERIFY_NEAR(played.at(0).tableau.placements[arm.links[link].body].pose.position, poses[link].position,
                        1e-9);
            VERIFY_NEAR(played.at(0).tableau.placements[arm.links[link].body].pose.rotation, poses[link].rotation,
                        1e-9);
        }
        VERIFY_NEAR(simulatedValue(arm.axes[1], played.at(0.1)).value(), -50, 0.01);
    }

    void aPoseAtTheStartMakesNoKeys() {
        const Scene scene =
            posed(firstIn(with(sceneOf(armNodes), "/Base/shoulder:joint.target_angle=0")), {90, 500, 0, 0});
        QCOMPARE(scene.node(idIn(scene, elbow)).get(attr::jointAngle), 120.0);
        QVERIFY(scene.node(idIn(scene, elbow)).tracks.empty());
        VERIFY_NEAR(Played(scene).position("/Base/Upper", 1), Vec3(-0.5, 0, 0), 1e-3);
    }

    void aLaterPoseIsKeyedAndSwitchesTheServoOn() {
        const Scene limp = with(with(sceneOf(armNodes), fmt::format("{}:joint.servo=false", elbow)),
                                fmt::format("{}:joint.angle=10", elbow));
        const Scene scene = must(setPose(firstIn(limp), {0, 90, 0, 0}, onlyElbow, {12}));
        QCOMPARE(scene.node(idIn(scene, elbow)).get(attr::jointAngle), 10.0);
        QCOMPARE(scene.settings().get(attr::duration), 12.0);
        QVERIFY(!targetKeysOf(firstIn(scene), 0));
        VERIFY_NEAR(poseAt(firstIn(scene), 6)[1], 50, 1e-9);
        VERIFY_NEAR(Played(scene).position(tip, 12), Vec3(-2, 1, 0), 2e-3);

        const Mechanism restarted = firstIn(must(setPose(firstIn(scene), {0, -30, 0, 0}, onlyElbow, {0})));
        QCOMPARE(restarted.axes[1].start, -30.0);
        VERIFY_NEAR(poseAt(restarted, 6)[1], 30, 1e-9);
    }

    void keyingTakesALimpJointWhereItHasFallen() {
        const Scene scene = with(with(sceneOf(armNodes), fmt::format("{}:joint.servo=false", elbow)),
                                 fmt::format("{}:joint.angle=100", elbow));
        const Mechanism arm = firstIn(scene);
        const Mechanism keyed = firstIn(must(keyPose(arm, poseIn(arm, Played(scene).at(3)), 3)));
        for (std::size_t axis = 0; axis < keyed.axes.size(); ++axis)
            QCOMPARE(targetKeysOf(keyed, axis)->keys.size(), 2U);
        VERIFY_NEAR(poseAt(keyed, 3)[1], 120, 0.1);
    }

    void withoutItsKeysAServoHoldsItsStart() {
        Mechanism arm = firstIn(posed(firstIn(sceneOf(armNodes)), {0, 90, 0, 0}, 1));
        for (const double time : {0.0, 1.0})
            arm = firstIn(must(togglePoseKey(arm, poseAt(arm, time), 1, time)));
        QVERIFY(!targetKeysOf(arm, 1));
        QCOMPARE(poseAt(arm, 1)[1], 0.0);
    }

    void theTipReachesAPointAndARotation() {
        const Mechanism arm = firstIn(sceneOf(armNodes));
        const Quat level = quatFromEuler({0, 0, -90});
        const Reached reached = reach(arm, {2, 1.2, 0}, level);
        VERIFY_NEAR(reached.miss, 0, 1e-6);
        VERIFY_NEAR(reached.twist, 0, 1e-4);
        Played played(posed(arm, reached.values));
        VERIFY_NEAR(played.position(tip, 0), Vec3(2, 1.2, 0), 1e-6);
        VERIFY_NEAR(played.rotation(tip, 0), level, 1e-6);
    }

    void aStraightArmBendsTowardsItsBase() { VERIFY_NEAR(reach(firstIn(sceneOf(armNodes)), {0, 2, 0}).miss, 0, 1e-6); }

    void outOfReachItPointsAtTheGoalAndKeepsStill() {
        const Mechanism arm = firstIn(sceneOf(armNodes));
        const Reached first = reach(arm, {8, 6, 0});
        VERIFY_NEAR(first.position, Vec3(2.4, 1.8, 0), 2e-3);
        JointValues values = first.values;
        for (int move = 0; move < 100; ++move)
            values = reach(arm, {8, 6, 0}, {}, values).values;
        for (std::size_t axis = 0; axis < values.size(); ++axis)
            VERIFY_NEAR(values[axis], first.values[axis], 0.2);
        VERIFY_NEAR(reach(arm, {1e9, 0, 0}).position, Vec3(3, 0, 0), 0.01);
    }

    void aJointAtItsLimitLeavesTheWorkToTheOthers() {
        const Mechanism arm = firstIn(with(with(sceneOf(armNodes), fmt::format("{}:joint.min_angle=-5", elbow)),
                                           fmt::format("{}:joint.max_angle=5", elbow)));
        const Reached reached = reach(arm, {1, 1, 0});
        VERIFY_NEAR(reached.miss, 0, 1e-6);
        QVERIFY(std::abs(reached.values[1]) <= 5);
    }

    void aFollowerGoesWithItsLeader() {
        const Mechanism arm = firstIn(with(withGearedWrist(), fmt::format("{}:joint.limited=true", wrist)));
        QCOMPARE(arm.axes[1].limits.max, 90.0);
        const Reached reached = reach(arm, {1.5, 2.2, 0});
        VERIFY_NEAR(reached.values[2], -reached.values[1] / 2, 1e-9);
        VERIFY_NEAR(Played(posed(arm, reached.values, 1)).position(tip, 1.5), Vec3(1.5, 2.2, 0), 2e-3);
        VERIFY_FAILS(setPose(arm, reached.values, std::array<std::size_t, 1>{2}, {}), "follows \"elbow\"");
    }

    void aHundredJointsShareTheWork() {
        const Mechanism snake = firstIn(sceneOf(snakeNodes(100)));
        const Reached reached = reachFor(Kinematics(snake, snake.timeline->at(0.0)), poseAt(snake, 0),
                                         axesMoving(snake, 100, 0), {100, Vec3(0), {4, 3, 2}});
        VERIFY_NEAR(Played(posed(snake, reached.values)).position("/L100", 0), Vec3(4, 3, 2), 1e-5);
        QVERIFY(std::ranges::all_of(reached.values, [](double value) { return std::abs(value) < 15; }));
    }

    void aFreedBaseFallsAndAFixedOneStays() {
        const Scene freed = must(setBaseFree(firstIn(sceneOf(armNodes)), true));
        QVERIFY(isBaseFree(firstIn(freed)));
        VERIFY_NEAR(Played(freed).position(tip, 1).y, 3 - 9.81 / 2, 0.05);
        VERIFY_NEAR(Played(must(setBaseFree(firstIn(freed), false))).position(tip, 1).y, 3, 1e-3);
    }

    void aWeldToTheWorldOrToSceneryLetsGo() {
        for (const char* holder : {"", R"(, "b": 900)"}) {
            const Mechanism box = firstIn(sceneOf(floorNode + "," + weldedBox(holder)));
            QVERIFY(!isBaseFree(box));
            Played played(must(setBaseFree(box, true)));
            VERIFY_NEAR(played.position("/Box", 3).y, 0.5, 0.01);
            QCOMPARE(played.position("/Floor", 3).y, -0.5);
        }
    }

    void aMasslessRootAddsNoWeight() {
        const Scene scene = must(setBaseFree(
            firstIn(sceneOf(R"({"id": 3, "name": "world", "body": {"type": "static"}},)" + weldedBox(R"(, "b": 3)"))),
            true));
        QVERIFY(scene.node(idIn(scene, "/world")).get(attr::bodyMass) < 1e-5);
        VERIFY_NEAR(Played(scene).position("/Box", 1).y, 5 - 9.81 / 2, 0.05);
    }

    void aPendulumHasNoBase() {
        VERIFY_FAILS(setBaseFree(firstIn(sceneOf(weldedBox(R"(, "type": "hinge")"))), true), "holds it to the world");
    }

    void aScriptPosesReachesAndKeys() {
        Authored lua(sceneOf(armNodes));
        QCOMPARE(lua.run(R"(
            arm, tip = GameObject.Find("/Base"), GameObject.Find("/Base/Upper/Fore/Hand/Tip")
            Pose.Set(arm, {elbow = 30, grip = 0.05})
            local values, miss = Pose.Solve(tip, Vector3.new(10, 0, 0))
            print(#Pose.Joints(tip), Pose.Get(arm).elbow, math.floor(values.shoulder + 0.5), math.floor(miss + 0.5))
            print(Pose.Reach(tip, Vector3.new(-1.5, -1, 0), {time = 2, point = Vector3.new(0.1, 0, 0),
                                                          rotation = Quaternion.Euler(0, 0, 180)}) < 1e-6)
            Pose.Key(arm, 3)
            print(Pose.FreeBase(arm), #Pose.Joints(arm)[4]:Keys("joint.target_travel")))"),
                 "4 30.0 -90 7 | true | false 2");
        VERIFY_NEAR(Played(*lua.scene).position(tip, 3), Vec3(-1.4, -1, 0), 2e-3);
        VERIFY_MENTIONS(lua.run("Pose.Set(arm, {knee = 1})"), "no hinge, wheel or slider is called \"knee\"");
        VERIFY_MENTIONS(lua.run("Pose.Set(arm, {elbow = 'up'})"), "must be a number");
        VERIFY_MENTIONS(lua.run("Pose.Reach(arm, Vector3.zero)"), "no hinge, wheel or slider moves /Base");
        QCOMPARE(lua.run("Pose.FreeBase(arm, true)"), "");
        QCOMPARE(lua.node("/Base").get(attr::bodyType), BodyType::Dynamic);
    }
};

ORRERY_SUITE(PosingTest)

} // namespace orrery::test

#include "posing_test.moc"
