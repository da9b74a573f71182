#include "engine/analysis/problems.h"
#include "tests/capture/opened_capture.h"
#include "tests/support/suite.h"
#include "tests/why/props.h"

namespace orrery::test {
namespace {

using Problems = std::vector<Problem>;

Problems accidentsIn(const Scene& scene, double until) {
    Scripted played(scene);
    played.at(until);
    return findProblems(played.simulation().playback(), until).listed;
}

Problems accidentsIn(const WrittenCapture& capture) {
    return findProblems(OpenedCapture(capture).whole(), 1000).listed;
}

/// Such as "crushing Crate Press", a line for each.
std::string kindsOf(const Problems& problems) {
    const auto last = [](const Problem::Place& place) {
        return place.name.empty() ? "" : ' ' + place.name.substr(place.name.rfind('/') + 1);
    };
    std::vector<std::string> lines;
    for (const Problem& problem : problems)
        lines.push_back(std::string(infoOf(problem.kind).name) + last(problem.node) + last(problem.other));
    return fmt::to_string(fmt::join(lines, "\n"));
}

/// From 0.5 s a press comes down, and ends `sunk` of the crate's side below its top.
Scene pressOf(double side, double seconds, double sunk) {
    const Vec3 up(0, side, 0);
    return sceneWith({floorNode, boxProp(1, "Crate", 0.5 * up, "dynamic", Vec3(side)),
                      boxProp(2, "Press", 1.6 * up, "kinematic", side * Vec3(3, 1, 3),
                              moving(0.5, 1.6 * up, 0.5 + seconds, (1.5 - sunk) * up))});
}

/// The ball of `ballOverFloor` falls in steps of 1/60 s, and bounces with that restitution.
WrittenCapture bouncing(double restitution, double thrust = 0) {
    WrittenCapture capture = WrittenCapture::ballOverFloor();
    double height = 5;
    double speed = 0;
    for (int step = 0; step < 400; ++step) {
        std::vector<WrittenCapture::Contact> contacts;
        const double before = speed;
        speed += (thrust - 10) / 60;
        if (height <= 0.5 && before < 0) {
            contacts.push_back(
                {2, 1, Vec3f(0), {0, 1, 0}, float(height - 0.5), float(2 * (-restitution * before - speed))});
            speed = -restitution * before;
        }
        height += speed / 60;
        capture.step(1.0 / 60, {{2, {0, height, 0}, {0, speed, 0}}}, contacts);
    }
    return capture;
}

/// The ball lies on the floor for 6 s, so far off its place at each step.
WrittenCapture lying(const std::function<Vec3(int)>& offsetAt) {
    WrittenCapture capture = WrittenCapture::ballOverFloor();
    capture.step(0, {{2, {0, 0.5, 0}}});
    for (int step = 0; step < 360; ++step) {
        const Vec3 offset = offsetAt(step);
        capture.step(1.0 / 60, {{2, Vec3(0, 0.5, 0) + offset}},
                     {{2, 1, Vec3f(0), {0, 1, 0}, float(offset.y), 1.0F / 3}});
    }
    return capture;
}

} // namespace

class AccidentsTest : public QObject {
    Q_OBJECT

private slots:
    void aPressCrushesAtAnySizeAndSpeedUnlessItStopsInTime() {
        for (const auto& [side, seconds] :
             {std::pair(1.0, 0.08), std::pair(1.0, 2.0), std::pair(0.05, 0.5), std::pair(20.0, 1.0)}) {
            const Problems found = accidentsIn(pressOf(side, seconds, 0.6), 0.6 + seconds);
            QCOMPARE(kindsOf(found), "crushing Crate Press");
            VERIFY_MENTIONS(found[0].cause, "/Crate is crushed by /Press against /Floor with up to");
            QVERIFY(found[0].time > 0.5 + seconds / 7 && found[0].time < 0.6 + seconds / 2);
            QVERIFY(found[0].figures[0].name == "force" && found[0].figures[0].value > 50);
            QVERIFY(found[0].figures[1].value > side / 10 && found[0].figures[1].value < side * 0.61);
        }
        QCOMPARE(kindsOf(accidentsIn(pressOf(1, 0.5, 0), 2)), "");
    }

    void aHeavyLoadAndAHardKnockCrushNothing() {
        const Scene scene =
            sceneWith({floorNode, boxProp(1, "Under", {0, 0.5, 0}), boxProp(2, "Anvil", {0, 6, 0}),
                       boxProp(3, "Shot", {9, 3, 0}, "dynamic", Vec3(0.1)), ballProp(4, "Ball", {-9, 1, 0})});
        QCOMPARE(kindsOf(accidentsIn(withAll(scene, {"/Anvil:body.mass=1000", "/Shot:body.velocity=0,-90,0"}), 6)), "");
    }

    void whatCannotGiveWayIsSunkInto() {
        const Scene scene = sceneWith({boxProp(1, "Post", Vec3(0)), boxProp(2, "Ram", {-2, 0, 0}, "kinematic", Vec3(1),
                                                                            moving(0, {-2, 0, 0}, 1, {-0.6, 0, 0}))});
        const Problems found =
            accidentsIn(withAll(scene, {"/Post:body.lock_position=xyz", "/Post:body.lock_rotation=xyz"}), 2);
        QCOMPARE(kindsOf(found), "penetration Post Ram");
        VERIFY_MENTIONS(found[0].cause, "sinks up to 40 cm into /Ram");
    }

    void aShotThatIsNotContinuousPlungesIntoTheFloor() {
        const Scene scene = with(sceneWith({floorNode, boxProp(1, "Shot", {0, 3, 0}, "dynamic", Vec3(0.1))}),
                                 "/Shot:body.velocity=0,-40,0");
        QCOMPARE(kindsOf(accidentsIn(scene, 0.5)), "");
        QCOMPARE(kindsOf(accidentsIn(with(scene, "/Shot:body.ccd=false"), 0.5)), "penetration Shot Floor");
    }

    void teleportsIntoThingsAreListedWorstFirst() {
        Scene scene = sceneWith({floorNode, boxProp(1, "Early", {0, 0.5, 0}), boxProp(2, "Late", {4, 0.5, 0}),
                                 boxProp(3, "Free", {8, 0.5, 0})});
        scene = updating(scene, "/Early", "if Time.step == 12 then o:SetPosition(Vector3.new(0, 0.3, 3)) end");
        scene = updating(scene, "/Late", "if Time.step == 60 then o:SetPosition(Vector3.new(4, 0.1, 3)) end");
        scene = updating(scene, "/Free", "o:SetPosition(Vector3.new(8, 0.49, Time.step % 7 == 6 and 3 or Time.time))");
        const Problems found = accidentsIn(with(scene, "/Free:despawn=0.2"), 1.5);
        QCOMPARE(kindsOf(found), "teleport Late Floor\nteleport Early Floor");
        VERIFY_MENTIONS(found[0].cause, "/Late is teleported by 3.03 m, and lands 40 cm inside /Floor");
        VERIFY_NEAR(found[0].time.value(), 0.5, 0.01);
    }

    void aKeyThatJumpsIntoABodyIsATeleport() {
        const Scene scene = sceneWith({floorNode, boxProp(1, "Crate", {0, 0.5, 0}),
                                       boxProp(2, "Door", {4, 0.5, 0}, "kinematic", Vec3(1),
                                               moving(0, {4, 0.5, 0}, 0.5, {0.5, 0.5, 0}, "step"))});
        QCOMPARE(kindsOf(accidentsIn(scene, 1.5)), "teleport Door Crate");
    }

    void anUnstableControllerJittersFromWhenItsGainRises() {
        const Scene drone =
            withAll(sceneWith({boxProp(1, "Drone", Vec3(0))}), {"/:gravity=0,0,0", "/Drone:body.velocity=0,0.01,0"});
        const auto withGain = [&](int gain) {
            return accidentsIn(
                updating(drone, "/Drone",
                         fmt::format("b:AddForce(b:GetVelocity() * -(Time.time > 1 and {} or 0))", gain)),
                3);
        };
        const Problems found = withGain(243);
        QCOMPARE(kindsOf(found), "jitter Drone");
        VERIFY_MENTIONS(found[0].cause, "60 times a second");
        VERIFY_NEAR(found[0].time.value(), 1.0, 0.03);
        QCOMPARE(found[0].worstTime.value(), 3.0);
        VERIFY_NEAR(found[0].figures[0].value, 0.01 * std::pow(1.025, 239), 0.01);
        QCOMPARE(kindsOf(withGain(230)), "");
    }

    void springsRotorsAndPendulumsAreHealthy() {
        const Scene scene = sceneWith(
            {boxProp(1, "Blade", {0.2, 0, 0}, "dynamic", {1, 0.1, 0.1}),
             jointProp(2, "Motor", Vec3(0),
                       R"("type": "hinge", "a": 1, "motor": true, "motor_spin": 18000, "motor_torque": 100)"),
             boxProp(3, "Bob", {3, 0, 0}),
             jointProp(4, "Spring", {3, 0, 0}, R"("type": "spring", "a": 3, "stiffness": 2000, "damping": 0)",
                       R"(, "rotation": [-90, 0, 0])"),
             ballProp(5, "Swing", {9, 0, 0}), jointProp(6, "Pivot", {7, 0, 0}, R"("type": "point", "a": 5)")});
        QCOMPARE(kindsOf(accidentsIn(scene, 6)), "");
    }

    void aKnockJustAsAStepBeginsIsNoEnergyFromNowhere() {
        QCOMPARE(kindsOf(accidentsIn(with(sceneWith({ballProp(1, "Cue", Vec3(0), 30), ballProp(2, "Red", {2, 0, 0})}),
                                          "/:gravity=0,0,0"),
                                     0.5)),
                 "");
    }

    void theMiddleBallOfACradleIsNotRestless() {
        std::vector<std::string> nodes;
        for (int id = 1; id <= 3; ++id)
            nodes.insert(nodes.end(),
                         {ballProp(id, "Ball", {id, 0, 0}, id == 1 ? 2 : 0),
                          jointProp(id + 3, "Pivot", {id, 3, 0}, fmt::format(R"("type": "hinge", "a": {})", id))});
        QCOMPARE(kindsOf(accidentsIn(sceneOf(fmt::to_string(fmt::join(nodes, ","))), 12)), "");
    }

    void aJointThatIsTornApartStandsForItsAssembly() {
        const Scene scene =
            sceneWith({boxProp(1, "Bar", Vec3(0)),
                       boxProp(2, "Tug", {1.2, 0, 0}, "kinematic", Vec3(1), moving(0.5, {1.2, 0, 0}, 1.5, {2.2, 0, 0})),
                       jointProp(3, "Left", {-0.5, 0, 0}, R"("type": "point", "a": 1)"),
                       jointProp(4, "Right", {0.6, 0, 0}, R"("type": "point", "a": 1, "b": 2)")});
        const Problems found = accidentsIn(scene, 2);
        QVERIFY2(found.size() == 1 && found[0].kind == ProblemKind::JointApart, kindsOf(found).c_str());
        QVERIFY(found[0].other.name == "/Bar" && found[0].time > 0.5 && found[0].time < 0.8);
        QVERIFY(found[0].figures[0].value >= 0.49 && found[0].figures[0].value <= 1.01);
        QCOMPARE(kindsOf(accidentsIn(with(scene, "/Right:joint.break_force=100"), 2)), "");
    }

    void aCapturedBounceThatGainsIsEnergyFromNowhereButAProgramsThrustIsNot() {
        const Problems found = accidentsIn(bouncing(1.3));
        QCOMPARE(kindsOf(found), "energy_gain Ball Floor");
        QVERIFY(found[0].time > 0.9 && found[0].figures[0].value > 60);
        QCOMPARE(kindsOf(accidentsIn(bouncing(0.9))), "");
        QCOMPARE(kindsOf(accidentsIn(bouncing(0.5, 25))), "");
    }

    void whatTremblesToTheEndNeverSettlesUnlessThatIsFaintSmoothOrDying() {
        const auto shake = [](double metres, double radians, double decay = 0) {
            return kindsOf(accidentsIn(lying([=](int step) {
                return Vec3(metres * std::sin(radians * step) * std::exp(-decay * step / 60), 0, 0);
            })));
        };
        QCOMPARE(shake(0.0015, 1), "restless Ball");
        QCOMPARE(shake(1e-5, 1), "");
        QCOMPARE(shake(0.05, 0.1), "");
        QCOMPARE(shake(0.003, 1, 0.3), "");
    }

    void aCapturedOverlapCountsOnlyIfItLasts() {
        const auto sunkFor = [](int steps) {
            return accidentsIn(lying([=](int step) { return Vec3(0, step >= 60 && step < 60 + steps ? -0.2 : 0, 0); }));
        };
        QCOMPARE(kindsOf(sunkFor(30)), "");
        QCOMPARE(kindsOf(sunkFor(90)), "penetration Ball Floor");
    }
};

ORRERY_SUITE(AccidentsTest)

} // namespace orrery::test

#include "accidents_test.moc"
