#include "engine/analysis/csv.h"
#include "engine/analysis/events.h"
#include "engine/scene/hierarchy/path_names.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <numbers>

namespace orrery::test {
namespace {

/// The parts of a quantity of the first subject at or below the path.
std::vector<Series> plot(Played& played, Quantity quantity, std::string_view path, double until) {
    played.at(until);
    const auto subjects = subjectsOf(played.playback(), quantity, std::vector{played.occurrence(path)});
    QuantityScan scan(played.simulation().playback(), quantity, {subjects.at(0)}, until);
    scan.advance();
    std::vector<Series> parts;
    for (const std::vector<float>& values : scan.take())
        parts.emplace_back().append(values);
    return parts;
}

double last(const Series& series) {
    return series[series.size() - 1];
}

std::vector<SceneEvent> eventsOf(Played& played, double until, const EventFilter& filter = {}) {
    played.at(until);
    EventScan scan(played.simulation().playback(), until, filter);
    scan.advance();
    return scan.take();
}

} // namespace

class MeasuringTest : public QObject {
    Q_OBJECT

private slots:
    void aFallTurnsPotentialEnergyIntoKinetic() {
        Played played(with(sceneOf(twoWorldNodes), "/Moon/Ball:body.mass=2"));
        const auto energy = plot(played, Quantity::Energy, "/Moon/Ball", 2);
        QCOMPARE(energy[0].size(), 241);
        VERIFY_NEAR(energy[1][0], 2 * 1.62 * 10, 1e-4);
        VERIFY_NEAR(last(energy[0]), 3.24 * 3.24, 1e-4);
        VERIFY_NEAR(last(energy[2]), energy[2][0], 0.05);
        VERIFY_NEAR(last(plot(played, Quantity::Speed, "/Moon/Ball", 2)[0]), 3.24, 1e-5);
        // In the frame of the root, which is at x = 200.
        const auto position = plot(played, Quantity::Position, "/Moon", 2);
        VERIFY_NEAR(Vec3(last(position[0]), last(position[1]), last(position[2])), Vec3(0, 6.76, 0), 0.02);
    }

    void spinCountsAboutTheBodysOwnAxesAndAWorldSumsItsBodies() {
        Played played(sceneOf(R"(
            {"id": 1, "name": "Rod", "rotation": [0, 0, 90], "shape": {"type": "box", "size": [4, 1, 1]},
             "body": {"type": "dynamic", "density": 3, "angular_velocity": [0, 180, 0]}},
            {"id": 2, "name": "Ball", "position": [9, 0, 0], "shape": {"type": "sphere"},
             "body": {"type": "dynamic", "mass": 4, "velocity": [3, 0, 0]}})",
                              R"("settings": {"gravity": [0, 0, 0]})"));
        const double pi = std::numbers::pi;
        const double spin = (12.0 * (1 + 1) / 12) * pi * pi / 2;
        VERIFY_NEAR(last(plot(played, Quantity::Energy, "/Rod", 1)[0]), spin, 1e-3);
        VERIFY_NEAR(last(plot(played, Quantity::WorldEnergy, "/Rod", 1)[2]), spin + 18, 1e-3);
        QVERIFY(last(plot(played, Quantity::StepTime, "/Rod", 1)[0]) > 0);
    }

    void aStackPressesWithItsWeight() {
        Played played(sceneOf(floorNode + R"(,
            {"id": 1, "name": "Low", "position": [0, 0.5, 0], "shape": {"type": "box"},
             "body": {"type": "dynamic", "mass": 2}},
            {"id": 2, "name": "High", "position": [0, 1.5, 0], "shape": {"type": "box"},
             "body": {"type": "dynamic", "mass": 3}})"));
        for (const auto& [path, kilograms] : {std::pair("/High", 3), std::pair("/Low", 8), std::pair("/Floor", 5)}) {
            const Series force = plot(played, Quantity::ContactForce, path, 4)[0];
            VERIFY_NEAR(force[100], kilograms * 9.81, 0.2);
            VERIFY_NEAR(last(force), kilograms * 9.81, 0.2);
        }
    }

    void kinematicBodiesAndCharactersHaveSpeedsWhileTheyExist() {
        Played played(sceneOf(floorNode + R"(,
            {"id": 1, "name": "Lift", "spawn": 0.5, "shape": {"type": "box"}, "body": {"type": "kinematic"},
             "tracks": {"position": [{"time": 0, "value": [9, 1, 0]}, {"time": 2, "value": [9, 7, 0]}]}},
            {"id": 2, "name": "Walker", "position": [0, 1, 0], "shape": {"type": "capsule", "height": 2},
             "body": {"type": "character", "velocity": [0, 0, 2]}})"));
        const Series lift = plot(played, Quantity::Speed, "/Lift", 3)[0];
        QVERIFY(!lift.valueAt(59));
        VERIFY_NEAR(lift[60], 3, 1e-5);
        VERIFY_NEAR(last(lift), 0, 1e-5);
        VERIFY_NEAR(last(plot(played, Quantity::Speed, "/Walker", 3)[0]), 2, 0.01);
        QVERIFY(subjectsOf(played.playback(), Quantity::Energy, std::vector{played.occurrence("/Lift")}).empty());
    }

    void anOutlineKeepsEveryPeakAndGap() {
        std::vector<float> values(100'000, 1);
        values[12'345] = 50;
        values[77'777] = -8;
        std::fill_n(values.begin() + 40'000, 5'000, std::numeric_limits<float>::quiet_NaN());
        Series series;
        series.append(std::span(values).first(777));
        series.append(std::span(values).subspan(777));
        const auto outline = series.outline(0, 1e5, 200);
        QCOMPARE(outline.size(), 2U);
        QVERIFY(outline[0].size() + outline[1].size() <= 400);
        QCOMPARE(std::ranges::count(outline[0], Vec2(12'345, 50)), 1);
        QCOMPARE(std::ranges::count(outline[1], Vec2(77'777, -8)), 1);
        QCOMPARE(series.outline(12'340, 12'350, 200).at(0).size(), 11U);
        QVERIFY(series.valueAt(12'344.5) == 25.5);
    }

    void eventsOfAllWorldsComeInOrderAndCanBeFiltered() {
        Played played(with(sceneOf(twoWorldNodes), "/Earth:gravity=0,-1,0"));
        const auto events = eventsOf(played, 5);
        QCOMPARE(events.size(), 2U);
        QCOMPARE(played.pathOf(events[0].b), "/Moon/Ball");
        VERIFY_NEAR(events[0].time, std::sqrt(2 * 9.5 / 1.62), 0.02);
        VERIFY_NEAR(events[1].time, std::sqrt(2 * 9.5), 0.02);
        VERIFY_NEAR(events[0].point, Vec3(0), 0.06);

        EventFilter earth;
        earth.limitTo(played.playback(), std::vector{played.occurrence("/Earth")});
        QCOMPARE(eventsOf(played, 5, earth).size(), 1U);
        QVERIFY(eventsOf(played, 5, {eventTypesOf({EventType::TriggerEnter})}).empty());
        const auto adjacent = [&](const EventFilter& filter, double time, bool forwards) {
            return adjacentEvent(played.playback(), filter, time, forwards, 5).value_or(SceneEvent{-1}).time;
        };
        QCOMPARE(adjacent({}, 0, true), events[0].time);
        QCOMPARE(adjacent(earth, 0, true), events[1].time);
        QCOMPARE(adjacent({}, events[0].time, true), events[1].time);
        QCOMPARE(adjacent({}, events[1].time, false), events[0].time);
        QCOMPARE(adjacent({}, events[1].time, true), -1);
        QCOMPARE(adjacent({}, events[0].time, false), -1);
    }

    void anEventScanWaitsForTheSlowestWorld() {
        Played played(sceneOf(twoWorldNodes));
        const PlayedWorld& moon = played.playback().worlds[2];
        while (!moon.isSettledAt(5))
            moon.run->advance();
        EventScan scan(played.simulation().playback(), 5);
        QVERIFY(scan.advance() == ScanProgress::WaitingForPhysics && scan.take().empty());
        played.at(5);
        QVERIFY(scan.advance() == ScanProgress::Finished);
        QCOMPARE(played.pathOf(scan.take().at(0).b), "/Earth/Ball");
    }

    void csvHasARowForEachBodyThatExistsAtEachFrame() {
        Played played(with(sceneOf(twoWorldNodes, R"("settings": {"fps": 25})"), "/Earth/Floor:spawn=0.5"));
        played.at(1);
        std::string text;
        must(writeBodiesCsv(played.simulation().playback(), 1, [&](std::string_view piece) {
            text += piece;
            return Status();
        }));
        const QStringList rows = QString::fromStdString(text).trimmed().split('\n');
        QCOMPARE(rows.size(), 1 + 2 * 26 + 2 * 13);
        const QStringList columns = rows.front().split(',');
        const QStringList cells = rows.filter("0.04,1,/Moon/Ball,/Moon,dynamic,").at(0).split(',');
        QCOMPARE(cells.size(), columns.size());
        VERIFY_NEAR(cells[columns.indexOf("y_m")].toDouble(), played.position("/Moon/Ball", 0.04).y, 1e-8);
        VERIFY_NEAR(cells[columns.indexOf("vy_m_per_s")].toDouble(), -1.62 * 0.04, 1e-8);
        QCOMPARE(cells[columns.indexOf("mass_kg")], "1");
    }

    void textStaysTextInASpreadsheet() {
        QCOMPARE(csvCell("/Crate[2]"), "/Crate[2]");
        QCOMPARE(csvCell("/a;+1,\"b\"\n"), "\"/a;+1,\"\"b\"\"\n\"");
        for (const std::string formula : {"=1", "+1", "-1", "@A1"})
            QCOMPARE(csvCell(formula), '\'' + formula);
    }

    void pathNamesAgreeWithPaths() {
        Played played(sceneOf(twoWorldNodes + R"(, {"id": 7, "name": "Moon", "children": [8, 9, 3]},
            {"id": 8, "name": "a/b", "component": true}, {"id": 9, "name": "a/b"})"));
        PathNames names(played.playback().occurrences());
        for (std::size_t index = played.playback().occurrences().size(); index-- > 0;)
            QCOMPARE(names.of(index), played.pathOf(index));
    }
};

ORRERY_SUITE(MeasuringTest)

} // namespace orrery::test

#include "measuring_test.moc"
