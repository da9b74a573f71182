#include "engine/capture/compare/drift_text.h"
#include "engine/capture/fork/fork.h"
#include "tests/app/program.h"
#include "tests/capture/opened_capture.h"
#include "tests/support/suite.h"

namespace orrery::test {

class DriftTest : public QObject, Program {
    Q_OBJECT

    static constexpr double tick = 1.0 / 60;
    static constexpr std::string_view noDifference = "none";

    /// The ball sinks for a second, and something else happens in place of step 31.
    static WrittenCapture sinking(const std::function<void(WrittenCapture&)>& change = [](WrittenCapture& capture) {
        capture.sink(1);
    }) {
        auto capture = WrittenCapture::ballOverFloor();
        capture.sink(30);
        change(capture);
        capture.sink(29);
        capture.close();
        return capture;
    }

    static WrittenCapture nudged(const Vec3& by, const Quat& turn = noRotation, float speed = 1) {
        return sinking([&](WrittenCapture& capture) {
            capture.sink(1);
            capture.step(0, {{2, Vec3(0, 5 - 31 / 60.0, 0) + by, {0, -speed, 0}, turn}});
        });
    }

    static Result<DriftReport> driftBetween(Played& own, Played& other, const DriftOptions& options = {}) {
        return measureDrift(ComparedRun::of(own.at(5).playback, "a"), ComparedRun::of(other.at(5).playback, "b"),
                            options);
    }

    static std::string firstBetween(const WrittenCapture& one, const WrittenCapture& two,
                                    const DriftOptions& options = {}) {
        OpenedCapture own(one);
        OpenedCapture other(two);
        const DriftReport drift = must(driftBetween(own, other, options));
        return drift.first ? describe(drift, *drift.first, BodyNaming::Name) : std::string(noDifference);
    }

private slots:
    void theLeastDifferenceOfTwoCapturesIsFound() {
        QCOMPARE(firstBetween(sinking(), sinking()), noDifference);
        QCOMPARE(firstBetween(sinking(), nudged({1e-12, 0, 0})), "Ball is 1.0e-12 m off at 0.5167 s (step 31)");
        QCOMPARE(firstBetween(sinking(), nudged({1e-12, 0, 0}), {.tolerance = 1e-9}), noDifference);
        QCOMPARE(firstBetween(sinking(), nudged({1, 0, 0}), {.until = 0.5}), noDifference);
        VERIFY_MENTIONS(firstBetween(sinking(), nudged(Vec3(0), rotationAbout({0, 1, 0}, glm::degrees(0.1)))),
                        "Ball is 5 cm off");
        VERIFY_MENTIONS(firstBetween(sinking(), nudged(Vec3(0), noRotation, 7)), "Ball is 10 cm off");
    }

    void otherDifferencesCount() {
        const WrittenCapture lost = nudged(Vec3(std::nan("")));
        QCOMPARE(firstBetween(sinking(), lost), "Ball is not finite in b at 0.5167 s (step 31)");
        QCOMPARE(firstBetween(lost, lost), noDifference);
        const WrittenCapture more = sinking([](WrittenCapture& capture) {
            capture.sink(1);
            capture.body({3, "Crate", 1});
            capture.step(0, {{3}});
        });
        QCOMPARE(firstBetween(sinking(), more), "Crate is only in b at 0.5167 s (step 31)");
        QCOMPARE(firstBetween(more, sinking()), "Crate is only in a at 0.5167 s (step 31)");
        VERIFY_MENTIONS(firstBetween(sinking(), sinking([](WrittenCapture& capture) {
                                         capture.removeBody(1);
                                         capture.sink(1);
                                     })),
                        "Floor is only in a at 0.5167 s");
        VERIFY_MENTIONS(firstBetween(sinking(), sinking([](WrittenCapture& capture) { capture.step(0.02, {}); })),
                        "the step lasts 16.666667 ms, but 20 ms in b, at 0.5167 s (step 31)");
        VERIFY_MENTIONS(firstBetween(sinking(), sinking([](WrittenCapture&) {})), "b ends at 0.9833 s (step 59)");
    }

    void bodiesArePairedByTheirNames() {
        WrittenCapture other;
        other.world({});
        other.body({8, "Ball", other.sphere(0.5)});
        other.body({2, "Floor", other.box({20, 1, 20}), 0});
        other.step(0, {{2, {0, -0.5, 0}}, {8, {0, 5, 0}}});
        QCOMPARE(firstBetween(WrittenCapture::ballOverFloor(), other), noDifference);
    }

    /// The program's ball keeps its speed, and the fork's gains 10 m/s each second.
    void aForkIsComparedFromItsStart() {
        OpenedCapture capture(sinking());
        Played fork(with(must(forkOf(capture.playback(), 0.5)).scene, "/Fork/World/Ball:name=Globe"));
        const DriftReport drift = must(driftBetween(fork, capture));
        QCOMPARE(describe(drift, drift.first.value(), BodyNaming::Path),
                 "/Fork/World/Globe is 1.25 cm off at 0.05 s (step 3)");
        QCOMPARE(drift.until, 0.5);
        VERIFY_NEAR(drift.worst().distance, 1.25, 1e-6);
        VERIFY_NEAR(drift.worstUntil(0.2).distance, 0.2, 1e-6);
        QCOMPARE(must(driftBetween(capture, fork)).first.value().step, 33);
    }

    void anySceneIsComparedWhereItsBodiesAre() {
        WrittenCapture zUp;
        zUp.world({.up = 2});
        zUp.body({1, "Post", zUp.sphere(0.5), 0});
        zUp.step(0, {{1, {0, 0, 3}, Vec3f(0), rotationAbout({1, 0, 0}, 90)}});
        zUp.step(tick, {});
        OpenedCapture capture(zUp);
        const Scene scene = sceneOf(R"({"id": 1, "name": "Post", "position": [0, 3, 0], "shape": {"type": "sphere"},
            "body": {"type": "static"}})");
        Played same(scene);
        QVERIFY(!must(driftBetween(same, capture)).first);
        Played lower(with(scene, "/Post:position=0,1,0"));
        VERIFY_NEAR(must(driftBetween(lower, capture)).first.value().distance, 2, 1e-6);
        Played empty{Scene()};
        VERIFY_FAILS(driftBetween(empty, capture), "a has no bodies to compare");
    }

    void theCommandLineComparesCaptures() {
        sinking().saveTo(folder_.path("a.mcap"));
        nudged({0.03, 0, 0}).saveTo(folder_.path("b.mcap"));
        QCOMPARE(must(call("compare a.mcap a.mcap")), "a.mcap and a.mcap are the same from 0 to 1 s\n");
        VERIFY_MENTIONS(must(call("compare a.mcap b.mcap --tolerance 0.05")), "within 3 cm");
        const Outcome outcome = run("compare a.mcap b.mcap --json");
        QCOMPARE(outcome.status, 1);
        const Json first = Json::parse(outcome.output)["first"];
        QVERIFY(first["kind"] == "apart" && first["step"] == 31 && first["path"] == "/Capture/World/Ball");
        VERIFY_FAILS(call("compare a.mcap"), "has no ghost");
        VERIFY_FAILS(call("compare a.mcap c.mcap"), "c.mcap");
    }

    void theCommandLineAndLuaFork() {
        sinking().saveTo(folder_.path("run.mcap"));
        const Json forked = ask("fork run.mcap --time 0.5 -o fork.orrery");
        QVERIFY(forked["drift"]["parting"]["step"] == 3);
        VERIFY_MENTIONS(run("compare fork.orrery").output,
                        "First difference over 1 cm: /Fork/World/Ball is 1.25 cm off");
        VERIFY_MENTIONS(must(call("compare fork.orrery run.mcap --set /Fork/World:gravity=0,0,0")), "from 0 to 0.5 s");

        must(call("convert run.mcap held.orrery"));
        VERIFY_FAILS(call("fork held.orrery --time 0.5 -o held.orrery"), "held.orrery");
        folder_.write("fork.lua", "Scene.Fork(0.5) Scene.Export('scripted.orrery')");
        must(call("run fork.lua held.orrery"));
        QCOMPARE(ask("simulate scripted.orrery").dump(), ask("simulate fork.orrery").dump());

        QVERIFY(QDir().mkdir(folder_.path("other")));
        must(call("fork run.mcap --time 0 --until 0 -o other/fork.orrery"));
        VERIFY_FAILS(call("compare other/fork.orrery"), "--allow");
    }
};

ORRERY_SUITE(DriftTest)

} // namespace orrery::test

#include "drift_test.moc"
