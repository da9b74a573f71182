#include "engine/analysis/csv.h"
#include "engine/analysis/events.h"
#include "engine/analysis/log/recent_steps.h"
#include "engine/analysis/script_log.h"
#include "engine/core/text.h"
#include "engine/io/overrides.h"
#include "engine/io/scene_format.h"
#include "tests/script/scripted.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

/// `/Slow` takes 10 steps a second, and `/Quick` 25. Each has a ball that crosses a trigger at 1 m/s, and prints.
Scene twoRates() {
    return withScript(sceneOf(R"(
        {"id": 1, "name": "Slow", "type": "physics_root", "physics_hz": 10, "gravity": [0, 0, 0], "children": [3, 4]},
        {"id": 2, "name": "Quick", "type": "physics_root", "physics_hz": 25, "solver_iterations": 7,
         "gravity": [0, 0, 0], "children": [3, 4]},
        {"id": 3, "name": "Ball", "shape": {"type": "sphere"}, "body": {"type": "dynamic", "velocity": [1, 0, 0]}},
        {"id": 4, "name": "Gate", "position": [4.05, 0, 0], "shape": {"type": "box"}, "body": {"type": "static"},
         "collider": {"trigger": true}})"),
                      "/Slow/Ball", "function Script.Update() print(Time.step) end");
}

std::string timesOf(const auto& rows) {
    std::vector<std::string> times;
    for (const auto& row : rows)
        times.push_back(formatNumber(row.time));
    return fmt::to_string(fmt::join(times, " "));
}

} // namespace

class StepRatesTest : public QObject {
    Q_OBJECT

private slots:
    void aRootHasItsOwnRateAndIterationsOrElseThoseOfTheSettings() {
        const auto settingsOf = [](const Scene& scene) {
            std::vector<std::string> each;
            for (const WorldPlan& world : planWorlds(scene, Backends::discover()).worlds)
                each.push_back(fmt::format("{:g}/{}", world.def->stepsPerSecond, world.def->solverIterations));
            return fmt::to_string(fmt::join(each, " "));
        };
        const Scene scene = with(with(twoRates(), "/:physics_hz=60"), "/:solver_iterations=5");
        QCOMPARE(settingsOf(scene), "60/5 10/5 25/7 60/5");
        QCOMPARE(settingsOf(with(with(scene, "/Slow:physics_hz=120"), "/Quick:solver_iterations=null")),
                 "60/5 120/5 25/5 60/5");
        QCOMPARE(
            settingsOf(sceneOf(R"({"id": 1, "type": "physics_root_2d", "physics_hz": 30, "solver_iterations": 2})")),
            "120/20 30/2 120/20");
        QCOMPARE(settingsOf(must(readScene(writeScene(scene))).scene), settingsOf(scene));
        VERIFY_FAILS(applyOverride(scene, "/Slow:physics_hz=0"), "from 1 to 10000");
        VERIFY_FAILS(applyOverride(scene, "/Slow:solver_iterations=0"), "from 1 to 1000");
    }

    void eventsAreInOrderOfTime() {
        Scripted played(twoRates());
        played.at(6);
        EventScan scan(played.simulation().playback(), 6);
        while (scan.advance(TimeLimit::after({})) == ScanProgress::OutOfTime) {
        }
        QCOMPARE(timesOf(scan.take()), "3.08 3.1 5.08 5.1");
        const auto next = [&](double time, bool forwards) {
            return adjacentEvent(played.playback(), {}, time, forwards, 6).value_or(SceneEvent{-1}).time;
        };
        QCOMPARE(next(3.08, true), 3.1);
        QCOMPARE(next(3.1, true), 5.08);
        QCOMPARE(next(5.1, false), 5.08);
        QCOMPARE(next(5.08, false), 3.1);
        QCOMPARE(next(3.08, false), -1.0);
    }

    void theLogIsInOrderOfTime() {
        Scripted played(twoRates());
        played.at(1);
        LogScan scan(played.simulation().playback(), 0.21);
        QVERIFY(scan.advance() == ScanProgress::Finished);
        QCOMPARE(timesOf(scan.take()), "0 0 0.04 0.08 0.1 0.12 0.16 0.2 0.2");
        RecentSteps recent(0.1);
        QVERIFY(recent.read(played.playback(), 0.15));
        QCOMPARE(timesOf(recent.prints(played.playback(), 9, 9)), "0.12 0.1 0.08");
        QCOMPARE(stepStartAt(played.playback(), 0.15), 0.12);
        QCOMPARE(stepStartAt(played.playback(), 0.15, 1), 0.1);
    }

    void aPlotIsWrittenInOrderOfTime() {
        Scripted played(twoRates());
        std::vector<Series> series(2);
        series[0].append(std::vector<float>{1, 2});
        series[1].append(std::vector<float>{3, 4, 5, 6});
        std::string text;
        must(writeSeriesCsv(played.playback(), Quantity::Speed, std::vector<PlotSubject>{{1, 0}, {2, 0}}, series,
                            [&](std::string_view piece) {
                                text += piece;
                                return Status();
                            }));
        std::erase(text, '\r');
        VERIFY_MENTIONS(text, "0.08,/Quick/Ball,5\n0.1,/Slow/Ball,2\n0.12,/Quick/Ball,6");
    }
};

ORRERY_SUITE(StepRatesTest)

} // namespace orrery::test

#include "step_rates_test.moc"
