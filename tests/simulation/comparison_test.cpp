#include "engine/playback/comparison.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

constexpr double duration = 4;

/// `/Ball` lands after 2.47 s, and `/Bystander` lies still.
const std::string dropNodes = floorNode + R"(,
    {"id": 1, "name": "Bystander", "position": [5, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
    {"id": 2, "name": "Ball", "position": [0, 30.5, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}})";

/// The default world of an edited scene, against what it was.
Comparison compareEdit(const Scene& before, const Scene& after, double recordedBefore = duration) {
    Played played(before);
    played.at(recordedBefore);
    const auto previous = idleCopy(played.playback());
    played.load(after);
    played.at(duration);
    return {{played.simulation().playback(), 0}, {previous, 0}};
}

Comparison compareWorlds(Played& played, std::string_view own, std::string_view other) {
    played.at(duration);
    const auto& playback = played.simulation().playback();
    Comparison comparison({playback, must(playback->findWorld(own))}, {playback, must(playback->findWorld(other))});
    comparison.search(duration);
    return comparison;
}

std::string differingAt(const Comparison& comparison, double time) {
    std::string paths;
    for (const auto& body : comparison.differingBodies(Moment::of(comparison.own().playback, time),
                                                       Moment::of(comparison.other().playback, time)))
        paths += comparison.other().playback->pathOf(body.other) + ";";
    return paths;
}

} // namespace

class ComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void onlyPhysicalEditsChangeAWorld() {
        const Scene scene = sceneOf(twoWorldNodes);
        Played played(scene);
        const auto before = idleCopy(played.playback());
        const auto changedBy = [&](std::string_view assignment) {
            played.load(with(scene, assignment));
            std::string names;
            for (const std::size_t world : changedWorlds(played.playback(), *before))
                names += played.playback().nameOf(world);
            return names;
        };
        QCOMPARE(changedBy("/Moon/Ball:color=[1,0,0]"), std::string());
        QCOMPARE(changedBy("/Moon:position=[50,0,0]"), std::string());
        QCOMPARE(changedBy("/Moon:gravity=[0,-3,0]"), std::string("/Moon"));
        QCOMPARE(changedBy("/Moon/Ball:body.mass=3"), std::string("/Earth/Moon"));
    }

    void anIdleCopyDoesNotKeepItsRunAlive() {
        Played played(sceneOf(dropNodes));
        played.at(1);
        const std::weak_ptr<Run> run = played.playback().worlds[0].run;
        const auto copy = idleCopy(played.playback());
        played.load({});
        QVERIFY(run.expired());
        VERIFY_NEAR(copy->worlds[0].recordedUntil(), 1, 1e-9);
    }

    void theFirstDifferenceIsTheLanding() {
        const Scene scene = sceneOf(dropNodes);
        Comparison comparison = compareEdit(scene, with(scene, "/Ball:shape.radius=1.5"));
        QVERIFY(!comparison.search(2));
        QVERIFY(!comparison.firstDifference());
        QCOMPARE(comparison.alikeUntil(), 2.0);
        QVERIFY(!comparison.search(duration));
        const auto difference = comparison.firstDifference().value();
        VERIFY_NEAR(difference.time, std::sqrt(2 * 29 / 9.81), 0.02);
        QCOMPARE(comparison.pathOf(difference.body), std::string("/Ball"));
        QCOMPARE(differingAt(comparison, 1), std::string("/Ball;")); // By its size.

        Comparison inBits = compareEdit(scene, with(scene, "/Ball:shape.radius=1.5"));
        int calls = 1;
        while (inBits.search(duration, 30))
            ++calls;
        QVERIFY(calls > 10);
        QCOMPARE(inBits.firstDifference().value().step, difference.step);
    }

    void aMassChangesNoFall() {
        const Scene scene = sceneOf(dropNodes);
        Comparison comparison = compareEdit(scene, with(scene, "/Ball:body.mass=7.3"));
        comparison.search(2.4);
        QVERIFY(!comparison.firstDifference());
        QCOMPARE(differingAt(comparison, 2), std::string());
    }

    void theStepsThatARunResumedCostNoComparing() {
        const auto withLateBoxAt = [](std::string_view height) {
            return sceneOf(pileNodes(20) + fmt::format(R"(, {{"id": 5000, "name": "Late", "spawn": 3.5,
                "position": [30, {}, 0], "shape": {{"type": "box"}}, "body": {{"type": "dynamic"}}}})",
                                                       height));
        };
        Comparison comparison = compareEdit(withLateBoxAt("5"), withLateBoxAt("6"));
        QVERIFY(!comparison.search(3, 400));
        comparison.search(duration);
        QCOMPARE(comparison.firstDifference().value().time, 3.5);
        QCOMPARE(differingAt(comparison, 3.75), std::string("/Late;"));
    }

    void theSearchEndsWhereTheOldRecordingDoes() {
        const Scene scene = sceneOf(dropNodes);
        Comparison comparison = compareEdit(scene, with(scene, "/Ball:shape.radius=1.5"), 1.5);
        QVERIFY(!comparison.search(duration));
        QVERIFY(!comparison.firstDifference());
        QCOMPARE(comparison.alikeUntil(), 1.5);
    }

    void bodiesAreMatchedByPathAndNotByNumber() {
        const Scene scene = sceneOf(dropNodes);
        Comparison comparison = compareEdit(scene, with(scene, "/Bystander:body.type=none"));
        comparison.search(duration);
        const auto difference = comparison.firstDifference().value();
        QCOMPARE(difference.step, 0);
        QCOMPARE(difference.body.own, noIndex);
        QCOMPARE(comparison.pathOf(difference.body), std::string("/Bystander"));
        QCOMPARE(differingAt(comparison, 2), std::string("/Bystander;"));
    }

    void twoWorldsAreComparedInTheFramesOfTheirRoots() {
        const Scene scene = with(sceneOf(twoWorldNodes), "/Moon:rotation=[0,40,25]");
        Played played(scene);
        const Comparison unlike = compareWorlds(played, "/Earth", "/Moon");
        QCOMPARE(unlike.firstDifference().value().step, 1);
        QCOMPARE(differingAt(unlike, 0), std::string());
        QCOMPARE(differingAt(unlike, 1), std::string("/Moon/Ball;"));
        const Moment moment = played.at(1);
        VERIFY_NEAR(unlike.ownFromOther(moment, moment).apply(played.position("/Moon/Ball", 1)),
                    Vec3(0, 10 - 1.62 / 2, 0), 0.02);

        played.load(with(scene, "/Moon:gravity=[0,-9.81,0]"));
        const Comparison alike = compareWorlds(played, "/Earth", "/Moon");
        QVERIFY(!alike.firstDifference());
        QCOMPARE(alike.alikeUntil(), duration);
    }

    void copiedWorldsAreMatchedByNames() {
        const auto ball = [](int id, std::string_view name, double x) {
            return fmt::format(R"(, {{"id": {}, "name": "{}", "position": [{}, 0, 0], "shape": {{"type": "sphere"}},
                                      "body": {{"type": "dynamic"}}}})",
                               id, name, x);
        };
        Played played(sceneOf(R"({"id": 1, "name": "A", "type": "physics_root", "children": [3, 4, 5]},
                                 {"id": 2, "name": "B", "type": "physics_root", "children": [8, 6, 7]})" +
                              ball(3, "Ball", 0) + ball(4, "Ball", 2) + ball(5, "Odd", 4) + ball(6, "Ball", 0) +
                              ball(7, "Ball", 2) + ball(8, "Odd", 5)));
        const Comparison comparison = compareWorlds(played, "/A", "/B");
        QCOMPARE(comparison.pathOf(comparison.firstDifference().value().body), std::string("/A/Odd"));
        QCOMPARE(differingAt(comparison, 1), std::string("/B/Odd;"));
    }
};

ORRERY_SUITE(ComparisonTest)

} // namespace orrery::test

#include "comparison_test.moc"
