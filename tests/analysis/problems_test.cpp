#include "engine/analysis/problems.h"
#include "engine/core/text.h"
#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/settings.h"
#include "tests/script/scripted.h"
#include "tests/support/counting_backend.h"
#include "tests/support/level_arm.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <QDir>

namespace orrery::test {
namespace {

ProblemList problemsOf(const Scene& scene, double until, SimulationOptions options = {.threads = 0}) {
    Played played(scene, std::move(options));
    for (const PlayedWorld& world : played.playback().worlds)
        while (!world.isSettledAt(until))
            world.run->advance();
    return findProblems(played.simulation().playback(), until);
}

/// Such as "overlap /Crate /Floor", a line for each.
std::string brief(const ProblemList& list) {
    std::vector<std::string> lines;
    for (const Problem& problem : list.listed)
        lines.push_back(fmt::format("{} {}{}{}", infoOf(problem.kind).name, problem.node.name,
                                    problem.other.name.empty() ? "" : " ", problem.other.name));
    return fmt::format("{}", fmt::join(lines, "\n"));
}

std::string briefOf(const Scene& scene, double until) {
    return brief(problemsOf(scene, until));
}

const std::string noGravity = R"("settings": {"gravity": [0, 0, 0]})";
const std::string shotAtAWall = R"(
    {"id": 1, "name": "Wall", "shape": {"type": "box", "size": [0.1, 10, 10]}, "body": {"type": "static"}},
    {"id": 2, "name": "Shot", "position": [-10.7, 0, 0], "shape": {"type": "sphere", "radius": 0.1},
     "body": {"type": "dynamic", "velocity": [200, 0, 0], "ccd": false}})";
const std::string crateOnFloor = floorNode + R"(,
    {"id": 1, "name": "Crate", "position": [0, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}})";

} // namespace

class ProblemsTest : public QObject {
    Q_OBJECT

private slots:
    void aBodyThatStartsInsideAnotherIsFoundUnlessTheyCannotCollide() {
        const Scene sunk =
            with(sceneOf(crateOnFloor, R"("settings": {"ignored_layer_pairs": [[0, 1]]})"), "/Crate:position=0,0.3,0");
        const ProblemList found = problemsOf(sunk, 0.1);
        QCOMPARE(brief(found), "overlap /Crate /Floor");
        QVERIFY(found.listed[0].time == 0 && found.listed[0].node.path == pathIn(sunk, "/Crate"));
        VERIFY_MENTIONS(found.listed[0].cause, "/Crate starts 20 cm inside /Floor");
        QVERIFY(problemsOf(with(sunk, "/Floor:spawn=0.05"), 0.1).listed.at(0).time == 0.05);
        for (const char* cure : {"/Crate:position=0,0.495,0", "/Crate:collider.layer=1", "/Floor:collider.trigger=true",
                                 "/Crate:body.type=static"})
            QCOMPARE(briefOf(with(with(sunk, "/Crate:despawn=5"), cure), 0.1), "");
    }

    void flatBodiesOverlapAtAnyDepth() {
        const Scene flat = with(with(sceneOf(crateOnFloor), "/Crate:body.dimensions=2"), "/Floor:body.dimensions=2");
        QCOMPARE(briefOf(flat, 0.1), "");
        QCOMPARE(briefOf(with(flat, "/Crate:position=0,0.3,200"), 0.1), "overlap /Crate /Floor");
    }

    void joinedBodiesMayOverlapUnlessTheJointLetsThemCollide() {
        const Scene joined = with(sceneOf(crateOnFloor + R"(,
            {"id": 2, "name": "Pin", "type": "joint", "joint": {"type": "point", "a": 1, "b": 900}})"),
                                  "/Crate:position=0,0.3,0");
        QCOMPARE(briefOf(joined, 0.1), "");
        QCOMPARE(briefOf(with(joined, "/Pin:joint.collides=true"), 0.1), "overlap /Crate /Floor");
    }

    void linksThatIgnoreEachOtherOrHaveNoShapeAreNoProblem() {
        QCOMPARE(briefOf(sceneOf(floorNode + R"(,
            {"id": 1, "name": "Base", "position": [0, 0.5, 0], "shape": {"type": "box"},
             "body": {"type": "dynamic", "mass": 500}, "collider": {"groups": ["robot"], "ignores": ["robot"]}},
            {"id": 2, "name": "Frame", "position": [0, -3, 0],
             "body": {"type": "dynamic", "mass": 1e-4, "inertia": [1e-8, 1e-8, 1e-8, 0, 0, 0]}},
            {"id": 3, "name": "Head", "position": [0, 1, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"},
             "collider": {"groups": ["robot"]}},
            {"id": 4, "name": "Skirt", "shape": {"type": "box", "collision": "none"}, "body": {"type": "dynamic"}},
            {"id": 5, "name": "Down", "type": "joint", "rotation": [90, 0, 0],
             "joint": {"type": "slider", "a": 2, "b": 1, "motor": true, "motor_speed": 0.2}},
            {"id": 6, "name": "Neck", "type": "joint", "joint": {"type": "hinge", "a": 3, "b": 2, "servo": true}},
            {"id": 7, "name": "Weld", "type": "joint", "joint": {"type": "fixed", "a": 4, "b": 2}})"),
                         0.2),
                 "");
    }

    void joinedBodiesFallAsOne() {
        QCOMPARE(briefOf(sceneOf(R"(
            {"id": 1, "name": "Hip", "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 2, "name": "Leg", "position": [0, -1, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 3, "name": "Socket", "type": "joint", "joint": {"type": "point", "a": 2, "b": 1}})"),
                         1),
                 "endless_fall /Hip");
    }

    void anImpossibleInertiaIsNamedWithItsMoments() {
        const auto causeOf = [](const Scene& scene, std::string_view tensor) {
            const ProblemList found = problemsOf(with(scene, fmt::format("/Crate:body.inertia={}", tensor)), 0);
            return found.listed.empty() ? "" : brief(found) + ": " + found.listed[0].cause;
        };
        const Scene scene = sceneOf(crateOnFloor);
        QCOMPARE(causeOf(scene, "[1,5,2,0,0,0]"),
                 "impossible_inertia /Crate: /Crate has an impossible inertia: its principal moments are 1, 2 and 5 "
                 "kg·m², and the largest is more than the other two together");
        VERIFY_MENTIONS(causeOf(scene, "[1,1,1,2,0,0]"), "are -1, 1 and 3 kg·m², and not all are above zero");
        VERIFY_MENTIONS(causeOf(scene, "[1,1,1,0.9,0,0]"), "are 0.1, 1 and 1.9 kg·m², and the largest");
        VERIFY_MENTIONS(causeOf(scene, "[0,0,0,0,0,0]"), "are 0, 0 and 0 kg·m²");
        for (const char* possible : {"[1,1,2,0,0,0]", "[0.333,0.333,0.667,0,0,0]", "[3e-9,2e-9,2e-9,1e-10,0,0]"})
            QCOMPARE(causeOf(scene, possible), "");
        const Scene flat = withAll(scene, {"/Crate:body.dimensions=2", "/Floor:body.dimensions=2"});
        QCOMPARE(causeOf(flat, "[0,0,1,0,0,0]"), "");
        VERIFY_MENTIONS(causeOf(flat, "[1,1,-1,0,0,0]"), "its moment about Z, -1 kg·m²");
    }

    void aServoThatCannotHoldItsLoadIsTooWeak() {
        const Scene arm = sceneOf(levelArmNodes);
        const ProblemList found = problemsOf(with(arm, "/Pivot:joint.motor_torque=5"), 2);
        QCOMPARE(brief(found), "weak_servo /Pivot");
        const double time = found.listed[0].time.value();
        VERIFY_NEAR(time, 0.32, 0.02);
        const Vec3 bar = Played(with(arm, "/Pivot:joint.motor_torque=5")).position("/Bar", time);
        VERIFY_MENTIONS(found.listed[0].cause, fmt::format("limit of 5 N·m, and is {}° off its target",
                                                           formatNumber(glm::degrees(std::atan2(-bar.y, bar.x)), 1)));
        VERIFY_MENTIONS(found.listed[0].remedy, "joint.motor_torque");
        QCOMPARE(briefOf(with(arm, "/Pivot:joint.motor_torque=9.7"), 2), "weak_servo /Pivot");
        QCOMPARE(briefOf(with(arm, "/Pivot:joint.motor_torque=9.9"), 2), "");
        QCOMPARE(briefOf(withAll(arm, {"/Pivot:joint.motor_torque=5", "/Pivot:joint.servo=false"}), 2), "");
        QCOMPARE(briefOf(with(arm, "/Pivot:joint.servo_turn_stiffness=0.5"), 2), "");
        const ProblemList custom = problemsOf(
            withAll(arm, {"/Pivot:joint.type=custom", "/Pivot:joint.along_y=servo", "/Pivot:joint.motor_forces=9,9,9"}),
            1);
        VERIFY_MENTIONS(custom.listed.at(0).cause, "its servo along Y stays at its limit of 9 N");
    }

    void aServoOnItsWayIsNotTooWeakUnlessItsTargetRunsAway() {
        const Scene slow = withAll(sceneOf(levelArmNodes, noGravity),
                                   {"/Pivot:joint.motor_torque=0.2", "/Pivot:joint.target_angle=90"});
        QCOMPARE(briefOf(slow, 6), "");
        QCOMPARE(briefOf(withAll(slow, {"/Pivot:joint.limited=true", "/Pivot:joint.max_spin=20"}), 6), "");
        const auto steered = [&](std::string_view target) {
            const std::string source =
                fmt::format("function Script.Update(self) self.object:Joint():SetTarget({}) end", target);
            return brief(problemsOf(withScript(slow, "/Pivot", source), 6, withLua({.threads = 0})));
        };
        QCOMPARE(steered("Time.time < 1.5 and 90 or -90"), "");
        QCOMPARE(steered("Time.time"), "");
        QCOMPARE(steered("90 * math.sin(3 * Time.time)"), "weak_servo /Pivot");
    }

    void aGripperIsNotTooWeakButAnOverloadedLiftIs() {
        const Scene gripper = sceneOf(floorNode + R"(,
            {"id": 1, "name": "Block", "position": [0, 0.1, 0], "shape": {"type": "box", "size": [0.2, 0.2, 0.2]},
             "body": {"type": "dynamic"}},
            {"id": 2, "name": "Left", "position": [0, 0.12, -0.16], "shape": {"type": "box", "size": [0.1, 0.1, 0.1]},
             "body": {"type": "dynamic"}},
            {"id": 3, "name": "Right", "position": [0, 0.12, 0.16], "shape": {"type": "box", "size": [0.1, 0.1, 0.1]},
             "body": {"type": "dynamic"}},
            {"id": 4, "name": "Jaw", "type": "joint",
             "joint": {"type": "slider", "a": 2, "servo": true, "target_travel": 0.1, "motor_force": 20}},
            {"id": 5, "name": "Mimic", "type": "joint",
             "joint": {"type": "slider", "a": 3, "follows": 4, "follow_ratio": -1}})");
        QCOMPARE(briefOf(gripper, 2), "");
        QCOMPARE(briefOf(with(gripper, "/Block:body.type=static"), 2), "");

        const Scene lift = sceneOf(floorNode + R"(,
            {"id": 1, "name": "Deck", "position": [0, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 2, "name": "Load", "position": [0, 1.5, 0], "shape": {"type": "box"},
             "body": {"type": "dynamic", "mass": 20}},
            {"id": 3, "name": "Ram", "type": "joint", "rotation": [-90, 0, 0],
             "joint": {"type": "slider", "a": 1, "servo": true, "target_travel": 0.5}})");
        const ProblemList found = problemsOf(lift, 1);
        QCOMPARE(brief(found), "weak_servo /Ram");
        VERIFY_MENTIONS(found.listed[0].cause, "limit of 100 N, and is 50 cm off");
    }

    void aLegThatBucklesIsTooWeakThoughItPressesOnTheFloor() {
        QCOMPARE(briefOf(sceneOf(floorNode + R"(,
            {"id": 1, "name": "Foot", "position": [0, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 2, "name": "Trunk", "position": [0, 5, 0], "shape": {"type": "box"},
             "body": {"type": "dynamic", "mass": 20}},
            {"id": 3, "name": "Knee", "type": "joint", "position": [0, 2, 0], "rotation": [-90, 0, 0],
             "joint": {"type": "slider", "a": 1, "b": 2, "servo": true}})"),
                         0.5),
                 "weak_servo /Knee");
    }

    void aShotThroughAWallTunnelsUntilItIsContinuous() {
        const Scene scene = sceneOf(shotAtAWall, noGravity);
        const ProblemList found = problemsOf(scene, 0.5);
        QCOMPARE(brief(found), "tunnelling /Shot /Wall");
        VERIFY_NEAR(found.listed[0].time.value_or(0), 10.7 / 200, 1.0 / 120);
        VERIFY_MENTIONS(found.listed[0].remedy, "body.ccd");
        for (const char* cure : {"/Shot:body.ccd=true", "/Shot:body.velocity=10,0,0", "/Shot:position=-10.7,6,0",
                                 "/Wall:collider.trigger=true", "/:physics_hz=2000"})
            QCOMPARE(briefOf(with(scene, cure), 1.5), "");
    }

    void aBodyThatJumpsOverAnotherHasNotTunnelled() {
        QCOMPARE(briefOf(sceneOf(R"(
            {"id": 1, "name": "Bat", "shape": {"type": "box", "size": [0.1, 2, 2]}, "body": {"type": "kinematic"},
             "tracks": {"position": [{"time": 0, "value": [-2, 0, 0], "ease": "step"}, {"time": 0.1, "value": [2, 0, 0]}]}},
            {"id": 2, "name": "Ball", "shape": {"type": "sphere", "radius": 0.1}, "body": {"type": "dynamic"}})",
                                 noGravity),
                         0.5),
                 "");
    }

    void aFastBatTunnelsThroughABallAtRest() {
        QCOMPARE(briefOf(sceneOf(R"(
            {"id": 1, "name": "Bat", "shape": {"type": "box", "size": [0.1, 2, 2]}, "body": {"type": "kinematic"},
             "tracks": {"position": [{"time": 0, "value": [-10.7, 0, 0]}, {"time": 0.1, "value": [9.3, 0, 0]}]}},
            {"id": 2, "name": "Ball", "shape": {"type": "sphere", "radius": 0.1}, "body": {"type": "dynamic", "ccd": false}})",
                                 noGravity),
                         0.2),
                 "tunnelling /Ball /Bat");
    }

    void aRingThatFliesOverAPegDoesNotTunnel() {
        QCOMPARE(briefOf(sceneOf(R"(
            {"id": 1, "name": "Peg", "shape": {"type": "sphere", "radius": 0.1}, "body": {"type": "static"}},
            {"id": 2, "name": "Ring", "position": [0, 5.3, 0], "shape": {"type": "torus", "radius": 1, "tube_radius": 0.1},
             "body": {"type": "dynamic", "velocity": [0, -100, 0], "ccd": false}})",
                                 noGravity),
                         0.2),
                 "");
    }

    void aBodyBelowEverythingFallsForEver() {
        const Scene scene = with(sceneOf(crateOnFloor), "/Crate:position=60,3.405,0");
        const ProblemList found = problemsOf(scene, 2);
        QCOMPARE(brief(found), "endless_fall /Crate");
        // Its top passes the floor's underside after 4.905 m.
        VERIFY_NEAR(found.listed[0].time.value_or(0), 1, 0.02);
        QCOMPARE(briefOf(scene, 0.9), "");
        for (const char* cure :
             {"/Crate:position=0,3,0", "/Crate:despawn=30", "/Crate:body.lock_position=y", "/:gravity=0,0,0"})
            QCOMPARE(briefOf(with(scene, cure), 2), "");
    }

    void aPendulumFallsForEverOnlyIfItsJointBreaks() {
        const Scene scene = sceneOf(R"(
            {"id": 1, "name": "Bob", "position": [2, 5, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}},
            {"id": 2, "name": "Pivot", "type": "joint", "position": [0, 5, 0], "joint": {"type": "hinge", "a": 1}})");
        QCOMPARE(briefOf(scene, 0.6), "");
        QCOMPARE(briefOf(with(scene, "/Pivot:joint.break_force=5"), 0.6), "endless_fall /Bob");
    }

    void aWorldThatStopsIsReportedAndTheOthersAreStillChecked() {
        const Scene scene = with(sceneOf(twoWorldNodes), "/Earth/Ball:position=0,0.2,0");
        const ProblemList found = problemsOf(with(scene, "/Moon:gravity=0,1e9,0"), 1);
        QCOMPARE(brief(found),
                 "non_finite /Moon/Ball\noverlap /Earth/Ball /Earth/Floor\noverlap /Moon/Ball /Moon/Floor");
        VERIFY_NEAR(found.listed[0].time.value_or(0), 0.3, 0.02);

        CountingBackend backend;
        backend.beforeStep = [] { throw std::runtime_error("out of luck"); };
        const ProblemList failed = problemsOf(sceneOf(twoWorldNodes), 1, {0, backend.backends()});
        QCOMPARE(brief(failed), "stopped /Earth\nstopped /Moon");
        VERIFY_MENTIONS(failed.listed[0].cause, "out of luck");
    }

    void flawsAndWarningsOfThePlanAreProblemsWithoutATime() {
        const ProblemList found = problemsOf(sceneOf(R"(
            {"id": 1, "name": "Moon", "type": "physics_root", "backend": "warp", "gravity": [0, 0, 0], "children": [2]},
            {"id": 2, "name": "A", "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 3, "name": "B", "body": {"type": "dynamic"}},
            {"id": 5, "name": "C", "body": {"type": "dynamic"}},
            {"id": 4, "name": "Rope", "type": "joint", "joint": {"a": 2, "b": 3}})",
                                                     noGravity),
                                             0.1);
        QCOMPARE(brief(found), "joint_across_worlds /Rope\nsetup /C\nsetup ");
        VERIFY_MENTIONS(found.listed[0].remedy, "one physics root");
        VERIFY_MENTIONS(found.listed[1].remedy, "a shape");
        VERIFY_MENTIONS(found.listed[2].cause, "warp");
        QVERIFY(std::ranges::none_of(found.listed, [](const Problem& problem) { return problem.time.has_value(); }));
    }

    void eachKindHasOnlySoManyRows() {
        std::string nodes = floorNode;
        for (int id = 1; id <= 30; ++id)
            nodes += fmt::format(R"(, {{"id": {}, "name": "Crate", "position": [{}, 0.2, 0],
                "shape": {{"type": "box"}}, "body": {{"type": "dynamic"}}}})",
                                 id, id * 1.5);
        const ProblemList found = problemsOf(sceneOf(nodes), 0.1);
        QCOMPARE(found.listed.size(), ProblemList::mostOfAKind);
        QCOMPARE(found.total(), 30U);
    }

    void aScanThatFollowsTheSimulationFindsTheSame() {
        const Scene scene = with(sceneOf(shotAtAWall), "/Wall:position=0,0,0.5");
        Played played(scene);
        ProblemScan scan(played.simulation().playback(), 2);
        QVERIFY(scan.advance() == ScanProgress::WaitingForPhysics);
        for (const double time : {0.05, 0.06, 1.0, 2.0}) {
            played.at(time);
            while (scan.advance(TimeLimit::after({})) == ScanProgress::OutOfTime) {
            }
        }
        QVERIFY(scan.advance() == ScanProgress::Finished);
        QCOMPARE(brief(scan.take()), "tunnelling /Shot /Wall\nendless_fall /Shot");
        QVERIFY(scan.take() == problemsOf(scene, 2));
    }

    void healthyScenesHaveNone() {
        QCOMPARE(briefOf(sceneOf(pileNodes(40)), 3), "");
        const QFileInfoList examples = QDir("resources/examples").entryInfoList({"*.orrery"});
        QVERIFY(!examples.isEmpty());
        for (const QFileInfo& example : examples) {
            const Scene scene = must(openScene(example.filePath())).scene;
            const std::string name = example.fileName().toStdString();
            QCOMPARE(name + briefOf(scene, scene.settings().get(attr::duration)), name);
        }
    }
};

ORRERY_SUITE(ProblemsTest)

} // namespace orrery::test

#include "problems_test.moc"
