#include "engine/analysis/problems.h"
#include "engine/io/json/json.h"
#include "engine/why/trials.h"
#include "tests/app/program.h"
#include "tests/capture/opened_capture.h"
#include "tests/support/suite.h"
#include "tests/why/props.h"

namespace orrery::test {
namespace {

/// Why `/It` moves.
struct Asked {
    Asked(const Scene& scene, double time) : played(scene) {
        played.at(time);
        answer = must(explainMotion(played.playback(), played.occurrence("/It"), time, {}));
    }

    /// Such as "push Kick>A, contact A>It".
    static std::string chainOf(const Explanation& explanation) {
        const auto last = [](const Problem::Place& place) { return place.name.substr(place.name.rfind('/') + 1); };
        std::vector<std::string> links;
        for (const Explanation::Link& link : explanation.links)
            links.push_back(fmt::format("{} {}>{}", nameOf(link.kind), last(link.from), last(link.to)));
        return fmt::to_string(fmt::join(links, ", "));
    }
    std::vector<Trial> trials() const { return must(runTrials(played.playback(), answer, {})); }
    /// The chain, and what the body does without its first cause.
    std::string verdict() const { return fmt::format("{}: {}", chainOf(answer), nameOf(trials().at(0).outcome)); }

    Scripted played;
    Explanation answer;
};

std::string kick(int id, std::string_view name, double time, const Vec3& impulse) {
    return prop(id, name, Vec3(0),
                fmt::format(R"(, "type": "push", "push": {{"time": {}, "impulse": [{}, {}, {}]}})", time, impulse.x,
                            impulse.y, impulse.z));
}

Scene weightless(std::initializer_list<std::string> nodes) {
    return with(sceneWith(nodes), "/:gravity=0,0,0");
}

Scene billiards() {
    return weightless({ballProp(1, "A", Vec3(0), 4), ballProp(2, "B", {2, 0, 0}), ballProp(3, "It", {4, 0, 0}),
                       ballProp(4, "Cue", {0, 0, 5}, 3), ballProp(5, "Red", {2, 0, 5})});
}

} // namespace

class CausesTest : public QObject, Program {
    Q_OBJECT

private slots:
    void knocksLeadBackToAStartingVelocityAndSurviveEveryTrial() {
        const Asked asked(billiards(), 1);
        QCOMPARE(asked.verdict(), "starting_velocity A>A, contact A>B, contact B>It: stays");
        QCOMPARE(asked.answer.state, "/It moves at 4 m/s at 1 s");
        const Explanation::Link& last = asked.answer.links.back();
        QCOMPARE(last.text, "/B knocks /It with 4 N·s");
        VERIFY_NEAR(last.time, 0.5, 0.01);
        VERIFY_NEAR(last.point, Vec3(3.5, 0, 0), 0.05);
        VERIFY_NEAR(last.trail.back(), Vec3(6, 0, 0), 0.01);
        const std::vector<Trial> trials = asked.trials();
        QCOMPARE(trials.size(), 4U);
        QVERIFY(isConfirmed(trials) == true && isRobust(trials) == true);
        QCOMPARE(trials.back().title, "on builtin");
    }

    void aKnockIsFollowedThroughACradleAndOffAWall() {
        QCOMPARE(Asked(weightless({ballProp(1, "A", {-1, 0, 0}, 2), ballProp(2, "B", {1, 0, 0}),
                                   ballProp(3, "C", {2, 0, 0}), ballProp(4, "It", {3, 0, 0})}),
                       1)
                     .verdict(),
                 "starting_velocity A>A, contact A>B, contact B>C, contact C>It: stays");
        QCOMPARE(Asked(weightless({ballProp(1, "A", {2, 0, 0}, 5), boxProp(2, "Wall", {4, 0, 0}, "static"),
                                   ballProp(3, "It", Vec3(0))}),
                       1)
                     .verdict(),
                 "starting_velocity A>A, contact A>It: stays");
    }

    void theLatestPushCountsAndStillDoesAtRest() {
        const Scene scene =
            sceneWith({floorNode, boxProp(1, "It", {0, 0.5, 0}, "dynamic", Vec3(1), R"(, "children": [2, 3])"),
                       kick(2, "Early", 0.25, {3, 0, 0}), kick(3, "Late", 1.5, {0, 0, 1})});
        QCOMPARE(Asked(scene, 0.2).answer.state, "/It has not moved by 0.2 s");
        QVERIFY(Asked(scene, 0.2).trials().empty());
        QCOMPARE(Asked(scene, 1.4).verdict(), "push Early>It: stays");
        const Asked late(scene, 2.5);
        QCOMPARE(late.verdict(), "push Late>It: stays");
        VERIFY_MENTIONS(late.answer.state, "is at rest at 2.5 s, since 1.");
    }

    void gravityIsACauseOnlyOfWhatNothingHasSetOff() {
        QCOMPARE(Asked(sceneWith({floorNode, ballProp(1, "It", {0, 2, 0})}), 1.5).verdict(), "gravity >It: stays");
        QCOMPARE(
            Asked(sceneWith({ballProp(1, "It", Vec3(0), 0, R"(, "children": [3])"), kick(3, "Kick", 0.5, {2, 0, 0}),
                             jointProp(2, "Pivot", {0, 1, 0}, R"("type": "hinge", "a": 1)")}),
                  3)
                .verdict(),
            "push Kick>It: stays");
        const Vec3 domino(0.1, 1, 0.5);
        const Scene row = sceneWith({floorNode, boxProp(1, "A", {0, 0.5, 0}, "dynamic", domino),
                                     boxProp(2, "B", {0.6, 0.5, 0}, "dynamic", domino),
                                     boxProp(3, "It", {1.2, 0.5, 0}, "dynamic", domino)});
        QCOMPARE(Asked(with(row, "/A:body.angular_velocity=0,0,-200"), 3).verdict(),
                 "starting_velocity A>A, contact A>B, contact B>It: stays");
    }

    void keysCarryByFriction() {
        const Asked asked(
            sceneWith({boxProp(1, "Belt", Vec3(0), "kinematic", {9, 1, 2}, moving(0.5, Vec3(0), 2.5, {2, 0, 0})),
                       boxProp(2, "Low", {0, 1, 0}), boxProp(3, "It", {0, 2, 0})}),
            1.5);
        QCOMPARE(asked.verdict(), "key Belt>Belt, contact Belt>Low, contact Low>It: stays");
        QCOMPARE(asked.answer.links[0].time, 0.5);
    }

    void aScriptsLineIsNamedAndOnlyThatIsLeftOut() {
        const Scene scene =
            updating(sceneWith({boxProp(1, "It", Vec3(0))}), "/It",
                     "b:AddForce(Vector3.up * 9.81)\nif Time.step == 60 then b:SetVelocity(Vector3.new(2, 0, 0)) end");
        const Asked asked(scene, 1);
        QCOMPARE(asked.verdict(), "script It>It: stays");
        QCOMPARE(asked.answer.links[0].text, "line 4 of /It's script sets the velocity of /It");
    }

    void aTeleportOrASpawnForcesAnotherAway() {
        const Scene scene = sceneWith({floorNode, boxProp(1, "It", {0, 0.5, 0}), boxProp(2, "Box", {0.3, 0.5, 3})});
        QCOMPARE(
            Asked(updating(scene, "/Box", "if Time.step == 60 then o:SetPosition(Vector3.new(0.3, 0.5, 0)) end"), 1.5)
                .verdict(),
            "script Box>Box, overlap Box>It: stays");
        QCOMPARE(Asked(withAll(scene, {"/Box:position=0.3,0.5,0", "/Box:spawn=0.5"}), 1.5).verdict(),
                 "spawn Box>Box, overlap Box>It: stays");
    }

    void aLostSupportLeadsToWhatTookItAway() {
        const auto shelf = [](std::string_view more) {
            return sceneWith({boxProp(1, "Shelf", Vec3(0), "kinematic", Vec3(1), more), boxProp(2, "It", {0, 1, 0})});
        };
        QCOMPARE(Asked(shelf(R"(, "despawn": 0.5)"), 1).verdict(), "lost_support Shelf>It: stays");
        QCOMPARE(Asked(shelf(moving(0.5, Vec3(0), 1.5, {0, -1, 0})), 1).verdict(),
                 "key Shelf>Shelf, lost_support Shelf>It: stays");
        QCOMPARE(Asked(updating(shelf(""), "/Shelf", "if Time.step == 60 then o:Destroy() end"), 1).verdict(),
                 "script Shelf>Shelf, lost_support Shelf>It: stays");
        QCOMPARE(
            Asked(sceneWith({boxProp(1, "It", Vec3(0)),
                             jointProp(2, "Hook", {0, 1, 0}, R"("type": "point", "a": 1)", R"(, "despawn": 0.5)")}),
                  1)
                .verdict(),
            "lost_support Hook>It: stays");
    }

    void aMotorAWindAndASpringAreCauses() {
        const Scene arm =
            weightless({boxProp(1, "Arm", {1, 0, 0}), boxProp(2, "It", {3, 0, 0}),
                        jointProp(3, "Motor", Vec3(0),
                                  R"("type": "hinge", "a": 1, "motor": true, "motor_spin": 45, "motor_torque": 500)"),
                        jointProp(4, "Weld", {2, 0, 0}, R"("type": "fixed", "a": 2, "b": 1)")});
        QCOMPARE(Asked(arm, 1).verdict(), "motor Motor>Arm, joint Arm>It: stays");
        const Scene fan = weightless({boxProp(1, "It", Vec3(0)), boxProp(2, "Fan", Vec3(0), "static", Vec3(20))});
        QCOMPARE(Asked(withAll(fan, {"/Fan:collider.trigger=true", "/Fan:trigger.wind=3,0,0"}), 1).verdict(),
                 "field Fan>It: stays");
        QCOMPARE(Asked(weightless({boxProp(1, "It", Vec3(0)),
                                   jointProp(2, "Coil", Vec3(0),
                                             R"("type": "spring", "a": 1, "stiffness": 50, "travel": 0.5)")}),
                       0.3)
                     .verdict(),
                 "spring Coil>It: stays");
    }

    void aProblemAsksAboutWhatPressesOnAPinnedBody() {
        const Scene scene =
            sceneWith({floorNode, ballProp(1, "Ball", {0, 0.5, 0}),
                       boxProp(2, "It", {0, 1.6, 0}, "kinematic", Vec3(1), moving(0.2, {0, 1.6, 0}, 1, {0, 0.9, 0}))});
        Scripted played(scene);
        played.at(1.2);
        const Problem problem = findProblems(played.simulation().playback(), 1.2).listed.at(0);
        QVERIFY(questionAbout(played.playback(), problem) ==
                std::pair(pathIn(scene, "/It"), problem.worstTime.value()));
    }

    void aBallThatLandsOnAKnifeEdgeIsNotRobust() {
        const Scene scene =
            withAll(sceneWith({ballProp(1, "It", {0, 2, 0}), ballProp(2, "Peg", Vec3(0))}), {"/Peg:body.type=static"});
        const std::vector<Trial> trials = Asked(scene, 6).trials();
        QVERIFY(trials.at(1).kind == Trial::Kind::Nudged && trials[1].outcome == Trial::Outcome::Differs);
        QVERIFY(isConfirmed(trials) == true && isRobust(trials) == false);
    }

    void aCaptureIsTracedToItsProgramButNotRunAgain() {
        WrittenCapture capture;
        capture.world({.gravity = Vec3(0)});
        const auto ball = capture.sphere(0.5);
        capture.body({1, "A", ball});
        capture.body({2, "It", ball});
        capture.step(0, {{1, Vec3(0)}, {2, {2, 0, 0}}});
        for (int step = 1; step <= 30; ++step) {
            const double way = std::max(step - 10, 0) / 10.0;
            const bool hasHit = step > 20;
            capture.step(
                0.05,
                {{1, {std::min(way, 1.0), 0, 0}, {step > 10 && !hasHit ? 2 : 0, 0, 0}},
                 {2, {1 + std::max(way, 1.0), 0, 0}, {hasHit ? 2 : 0, 0, 0}}},
                std::vector(step == 21 ? 1U : 0U, WrittenCapture::Contact{2, 1, {1.5, 0, 0}, {1, 0, 0}, 0, 2}));
        }
        OpenedCapture opened(capture);
        const auto playback = opened.whole();
        const Explanation answer = must(explainMotion(*playback, opened.occurrence("/Capture/World/It"), 9, {}));
        QCOMPARE(Asked::chainOf(answer), "program >A, contact A>It");
        VERIFY_NEAR(answer.links[0].time, 0.5, 1e-6);
        VERIFY_MENTIONS(answer.state, "where the capture ends");
        QVERIFY(must(runTrials(*playback, answer, {})).empty());
    }

    void aCapturedBodyIsTracedUpToItsNaN() {
        auto capture = WrittenCapture::ballOverFloor();
        capture.sink(10);
        capture.step(0.1, {{2, Vec3(std::nan(""))}});
        OpenedCapture opened(capture);
        const Explanation answer =
            must(explainMotion(*opened.whole(), opened.occurrence("/Capture/World/Ball"), 1, {}));
        VERIFY_MENTIONS(answer.state, "and then its state is not finite");
    }

    void bothHalvesCanBeCancelled() {
        const Asked asked(billiards(), 1);
        std::stop_source stop;
        stop.request_stop();
        VERIFY_FAILS(explainMotion(asked.played.playback(), asked.played.occurrence("/It"), 1, {stop.get_token()}),
                     "cancelled");
        VERIFY_FAILS(runTrials(asked.played.playback(), asked.answer, {stop.get_token()}), "cancelled");
    }

    void theCommandLineGivesTheCauseApartFromTheChain() {
        folder_.write("balls.orrery", sceneText(ballProp(1, "A", Vec3(0), 4) + ',' + ballProp(2, "B", {2, 0, 0}) + ',' +
                                                    ballProp(3, "Late", {9, 9, 0}, 0, R"(, "spawn": 5)") + ',' +
                                                    prop(4, "Marker", Vec3(0), ""),
                                                R"("settings": {"gravity": [0, 0, 0]})"));
        const Json answer = ask("why balls.orrery /B --time 1");
        QVERIFY(answer["cause"]["kind"] == "starting_velocity" && answer["confirmed"] == true &&
                answer["robust"] == true);
        QVERIFY(answer["chain"].size() == 1 && answer["chain"][0]["from"] == "/A" && answer["chain"][0]["to"] == "/B");
        QVERIFY(ask("why balls.orrery /B --time 1 --trace-only")["confirmed"].is_null());
        VERIFY_MENTIONS(must(call("why balls.orrery /B --time 1")),
                        "Confirmed\n  without that velocity, it stays where it is\nRobust");
        VERIFY_FAILS(call("why balls.orrery /Marker"), "/Marker is not a body");
        VERIFY_FAILS(call("why balls.orrery /Late --time 1"), "/Late does not exist yet at 1 s");
    }
};

ORRERY_SUITE(CausesTest)

} // namespace orrery::test

#include "causes_test.moc"
