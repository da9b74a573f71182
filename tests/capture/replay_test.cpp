#include "engine/analysis/events.h"
#include "engine/analysis/log/miss_finder.h"
#include "engine/analysis/problems.h"
#include "engine/analysis/script_log.h"
#include "engine/playback/contact_reader.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/layer_settings.h"
#include "tests/capture/opened_capture.h"
#include "tests/support/suite.h"

#include <numbers>

namespace orrery::test {

class ReplayTest : public QObject {
    Q_OBJECT

    static constexpr double sixtieth = 1.0 / 60;
    static constexpr std::string_view ball = "/Capture/World/Ball";

    static std::vector<LogRow> logOf(OpenedCapture& opened) {
        LogScan scan(opened.whole(), 1e6);
        scan.advance();
        return scan.take();
    }

    static std::vector<std::string> eventsOf(OpenedCapture& opened) {
        EventScan scan(opened.whole(), 1e6);
        scan.advance();
        std::vector<std::string> lines;
        for (const SceneEvent& event : scan.take())
            lines.push_back(fmt::format("{} {} {} {:.3g}", event.time, nameOf(event.type),
                                        opened.playback().occurrences()[event.a].node->name, event.strength));
        return lines;
    }

private slots:
    void aBodyIsWhereTheProgramHadIt() {
        auto capture = WrittenCapture::ballOverFloor();
        capture.sink(120);
        capture.close();
        OpenedCapture opened(capture);
        QVERIFY(opened.loaded.warnings.empty() && opened.playback().warnings.empty());
        QCOMPARE(opened.loaded.scene.settings().get(attr::duration), 2.0);
        QCOMPARE(layerName(opened.loaded.scene.settings(), 1), "Ground");
        for (const double time : {1.5, 0.0, 0.51234, 2.0})
            VERIFY_NEAR(opened.topAt(time), 5.5 - time, 1e-9);
        VERIFY_NEAR(opened.topAt(9), 3.5, 1e-9);
        VERIFY_NEAR(opened.velocity(ball, 1), Vec3(0, -1, 0), 1e-9);
        QCOMPARE(opened.node(ball).get(attr::bodyMass), 2.0);
        QCOMPARE(findProblems(opened.whole(), 2).total(), 0U);
    }

    void anyOrderOfSeeksGivesTheSameStates() {
        WrittenCapture capture;
        capture.world({});
        const auto shape = capture.sphere(0.1);
        constexpr unsigned bodies = 40;
        for (unsigned id = 1; id <= bodies; ++id)
            capture.body({id * 1'000'003, "", shape});
        // Body n moves at every nth step, so that some rest for longer than a reel.
        for (unsigned step = 0; step <= 4000; ++step) {
            std::vector<WrittenCapture::State> states;
            for (unsigned id = 1; id <= bodies; ++id)
                if (step % (id * id) == 0)
                    states.push_back({id * 1'000'003, {id, step * 1e-4, 0}});
            capture.step(step == 0 ? 0 : 0.01, states);
        }
        OpenedCapture opened(capture);
        for (const unsigned step : {3999U, 17U, 1600U, 1601U, 1599U, 0U, 3200U, 2500U, 4000U, 700U})
            for (unsigned id = 1; id <= bodies; ++id)
                VERIFY_NEAR(opened.position(fmt::format("/Capture/World/Sphere {}", id * 1'000'003), step * 0.01).y,
                            (step - step % (id * id)) * 1e-4, 1e-12);
    }

    void eachStepAddsItsOwnLength() {
        auto capture = WrittenCapture::ballOverFloor();
        for (double height = 5; const double length : {0.5, 0.1, 0.1, 1.3})
            capture.step(length, {{2, {0, --height, 0}, {0, -9, 0}}}, {{2, 1, {}, {0, 1, 0}, 0, 2}});
        OpenedCapture opened(capture);
        for (const auto& [time, height] : {std::pair(0.25, 4.5), {0.5, 4}, {0.65, 2.5}, {1.35, 1.5}, {2, 1}})
            VERIFY_NEAR(opened.position(ball, time).y, height, 1e-9);
        ContactReader contacts(opened.occurrence(ball));
        VERIFY_NEAR(contacts.at(opened.at(0.5)).value().at(0).force, 4, 1e-9);
        VERIFY_NEAR(contacts.at(opened.at(0.6)).value().at(0).force, 20, 1e-9);
        VERIFY_NEAR(opened.at(0.6).stateOf(opened.occurrence(ball))->contactForce, 20, 1e-5);
    }

    void bodiesComeGoAndChange() {
        auto capture = WrittenCapture::ballOverFloor();
        capture.sink(60);
        capture.body({3, "Ball", capture.box(Vec3(2)), 2});
        capture.step(0, {{3, {5, 1, 0}}});
        capture.sink(30);
        capture.body({.id = 2, .name = "Ball", .shape = capture.sphere(1), .mass = 7, .layers = 8});
        capture.step(sixtieth, {{3, {5, 2, 0}}, {1, {0, -1.5, 0}}});
        capture.sink(29);
        capture.removeBody(3);
        capture.sink(30);
        OpenedCapture opened(capture);
        VERIFY_NEAR(opened.topAt(59 * sixtieth, 5), 0, 1e-9);
        VERIFY_NEAR(opened.topAt(1, 5), 2, 1e-9);
        VERIFY_NEAR(opened.topAt(2, 5), 3, 1e-9);
        VERIFY_NEAR(opened.topAt(121 * sixtieth, 5), -1, 1e-9);
        QCOMPARE(opened.node("/Capture/World/Ball 3").get(attr::bodyType), BodyType::Kinematic);

        const auto mass = [&](double time) {
            return opened.at(time).tableau.nodeAt(opened.occurrence(ball)).get(attr::bodyMass);
        };
        VERIFY_NEAR(opened.topAt(1.4), 3.6 + 0.5, 1e-9);
        VERIFY_NEAR(opened.topAt(1.5), 3.5 + 1, 1e-9);
        QVERIFY(mass(1.4) == 2 && mass(1.5) == 7);
        QCOMPARE(must(runQuery(opened.at(2), {.origin = {0, 9, 0}}, noIndex)).hits.at(0).layer, 3);
    }

    void aBodyGoesAtItsStepHoweverTheLengthsAddUp() {
        auto capture = WrittenCapture::ballOverFloor();
        for (int step = 0; step < 20; ++step)
            capture.step(0.005, {});
        capture.step(0.05, {});
        capture.removeBody(2);
        capture.step(0.005, {});
        OpenedCapture opened(capture);
        VERIFY_NEAR(opened.topAt(0.15), 5.5, 1e-9);
        VERIFY_NEAR(opened.topAt(0.155), 0, 1e-9);
    }

    void aWideMarginIsRound() {
        auto capture = WrittenCapture::ballOverFloor();
        capture.body({3, "Bean", capture.shape(7, Fields(1.0, std::vector<Vec3f>{{0, 0, 0}, {2, 0, 0}}))});
        capture.step(0, {{3, {5, 3, 0}}});
        VERIFY_NEAR(OpenedCapture(capture).topAt(0, 4.5, 0.5), 3 + std::sqrt(0.5), 0.03);
    }

    void aLonePartKeepsItsColour() {
        auto capture = WrittenCapture::ballOverFloor();
        capture.body({3, "Red", capture.shape(11, Fields(1U, 2U, Pose(), Vec3(1), std::uint8_t{0}, 0xFF0000FFU))});
        capture.step(0, {{3}});
        QCOMPARE(OpenedCapture(capture).node("/Capture/World/Red").get(attr::color), Vec3(1, 0, 0));
    }

    void everyShapeIsHitWhereItIs() {
        using Byte = WrittenCapture::Byte;
        WrittenCapture capture;
        capture.world({});
        const std::vector<Vec3f> corners{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1},
                                         {-1, 1, -1}, {1, 1, -1}, {1, 1, 1}, {-1, 1, 1}};
        const auto cone = capture.shape(5, Fields(1.0, 3.0));
        const auto lying =
            WrittenCapture::part(capture.shape(4, Fields(0.5, 6.0)), {{0, 2, 0}, quatFromEuler({0, 0, 90})});
        const auto onlyDrawn = WrittenCapture::part(cone, {{0, 9, 0}}, Vec3(1), 1);
        const auto compound = capture.shape(11, Fields(std::vector{lying, onlyDrawn}));
        const std::vector<std::tuple<WrittenCapture::Id, Vec3, double>> cases{
            {capture.box({1, 3, 1}), {1, 2, 1}, 3},
            {capture.sphere(1), {1, 3, 2}, 3},
            {capture.shape(3, Fields(0.5, 2.0)), Vec3(2), 3},
            {cone, Vec3(1), 1.5},
            {capture.shape(7, Fields(0.04, corners)), Vec3(1), 1.04},
            {capture.shape(8, Fields(corners, std::vector<Triangle>{{4, 7, 6}, {4, 6, 5}})), {1, 4, 1}, 4},
            {capture.shape(9, Fields(2U, 2.0, 2.0, Byte{0}, std::vector<float>{4, 0, 0, 2})), Vec3(1), 3},
            {capture.shape(9, Fields(2U, 2.0, 2.0, Byte{1}, std::vector<float>{4, 1, 1, 2})), Vec3(1), 1},
            {capture.shape(0, Fields(std::string("a blob"), Vec3(-1), Vec3(1, 7, 1))), Vec3(1), 7},
            {compound, Vec3(2), 5},
            {compound, {1, 3, 1}, 7.5}};
        std::vector<WrittenCapture::State> states;
        for (const auto& [shape, scale, top] : cases) {
            const auto id = static_cast<WrittenCapture::Id>(states.size() + 1);
            capture.body({id, "", shape, 0, 0, scale});
            states.push_back({id, {20.0 * id, 0, 0}});
        }
        capture.body({99, "", capture.shape(6), 0});
        states.push_back({99, {0, -8, 0}});
        capture.step(0, states);
        OpenedCapture opened(capture);
        for (double x = 0; const auto& [shape, scale, top] : cases)
            VERIFY_NEAR(opened.topAt(0, x += 20), top, 1e-6);
        VERIFY_NEAR(opened.topAt(0, 5000, -3000), -8, 1e-6);
        VERIFY_MENTIONS(opened.loaded.warnings, "a blob");
    }

    void worldsKeepTheirOwnAxesUnitsAndClocks() {
        WrittenCapture capture;
        capture.world({1, "Robot", 3, 2, 0.01, {0, 0, -981}});
        capture.world({2, "Robot", 2});
        const auto shape = capture.box({100, 100, 40});
        capture.body({1, "Base", shape});
        capture.body({.id = 2,
                      .name = "Hill",
                      .shape = capture.shape(10, Fields(std::vector<Vec3f>{{8, 0, 0}, {12, 4, 0}})),
                      .type = 0,
                      .world = 2});
        capture.body({.id = 3,
                      .name = "Wedge",
                      .shape = capture.shape(7, Fields(0.0, std::vector<Vec3f>{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}})),
                      .world = 2});
        capture.step(0, {{1, {0, 300, 200}}});
        capture.step(0, {{2}, {3, {20, 0, 0}}}, {}, {}, 2);
        capture.step(1, {{1, {0, 300, 100}, {0, 0, -100}}});
        capture.step(4, {{3, {20, 4, 0}, {0, 1, 0}}}, {}, {}, 2);
        OpenedCapture opened(capture);
        VERIFY_NEAR(opened.topAt(0.5, 0, -3), 1.7, 1e-9);
        VERIFY_NEAR(opened.velocity("/Capture/Robot/Base", 1), Vec3(0, -1, 0), 1e-6);
        VERIFY_NEAR(opened.node("/Capture/Robot").get(attr::gravity), Vec3(0, 0, -9.81), 1e-9);
        VERIFY_NEAR(opened.topAt(2, 10), 2, 1e-3);
        VERIFY_NEAR(opened.topAt(2, 20.5), 3.5, 1e-6);
        QVERIFY(opened.playback().worlds[must(opened.playback().findWorld("/Capture/Robot 2"))].def->isFlat);
        VERIFY_NEAR(OpenedCapture(capture, {.unit = 0.02, .up = 1}).position("/Capture/Robot/Base", 0), Vec3(0, 6, 4),
                    1e-9);
    }

    void contactsTriggersAndBreaksAreEvents() {
        auto capture = WrittenCapture::ballOverFloor();
        capture.body({3, "Goal", capture.box(Vec3(1)), 0, 1});
        capture.joint({.name = "Tie", .a = 2, .breakForce = 40});
        capture.step(0, {{3}});
        capture.step(1, {}, {{2, 1, {}, {0, 1, 0}, 0.015F}});
        capture.step(1, {}, {{2, 1, {}, {0, 1, 0}, 0, 2}, {2, 3}, {1, 2, {}, {0, -1, 0}, 0, 3}});
        capture.removeJoint(1);
        capture.step(1, {}, {{2, 1}});
        capture.step(1, {});
        OpenedCapture opened(capture);
        QCOMPARE(fmt::to_string(fmt::join(eventsOf(opened), "; ")),
                 "2 contact_begin Floor 5; 2 trigger_enter Goal 0; 3 trigger_exit Goal 0; 3 joint_break Tie 40; "
                 "4 contact_end Floor 0");
        QCOMPARE(ContactReader(opened.occurrence(ball)).at(opened.at(2)).value().size(), 2U);
    }

    void theProgramsMissesHaveReasons() {
        auto capture = WrittenCapture::ballOverFloor();
        capture.query({"ground", {3, 1, 0}, {3, -1, 0}, ~0U, 1});
        capture.sink(1);
        capture.query({"ground", {3, 1, 0}, {3, -1, 0}, 1});
        capture.query({"short", {3, 1, 0}, {3, 0.5, 0}});
        capture.query({"stale", {3, 1, 0}, {3, -1, 0}});
        capture.query({"sweep", {3, 2, 0}, {3, 1, 0}, ~0U, 0, capture.sphere(0.25)});
        capture.sink(1);
        capture.log("last \xFF words", 2);
        OpenedCapture opened(capture);
        const std::vector<LogRow> rows = logOf(opened);
        QCOMPARE(rows.size(), 6U);
        QVERIFY(rows[0].kind == LogRow::Kind::Hit && rows[0].time == 0 && rows[0].text() == "ground");
        const Hit hit = queryOf(opened.playback(), rows[0]).result.hits.at(0);
        QVERIFY(opened.pathOf(hit.target) == "/Capture/World/Floor" && hit.distance == 1);
        const auto reason = [&](std::size_t row) { return queryOf(opened.playback(), rows[row]).result.skipped.at(0); };
        QCOMPARE(nameOf(reason(1).reason), "layer_mask");
        QCOMPARE(nameOf(reason(2).reason), "too_far");
        QCOMPARE(nameOf(reason(3).reason), "not_reported");
        VERIFY_NEAR(reason(4).distance, 1.75, 1e-6);
        QVERIFY(rows[5].text() == "last \uFFFD words" && opened.pathOf(rows[5].node) == ball);
        QCOMPARE(adjacentMiss(opened.whole(), {}, 0, true).value().time, sixtieth);
    }

    void valuesAndDrawingsGoWithTheirStep() {
        auto capture = WrittenCapture::ballOverFloor();
        capture.sink(3);
        capture.message("value", Fields(1U, std::string("fuel"), 0.25));
        capture.message("drawing", Fields(1U, std::uint8_t{0}, 0xFF0000FFU, 2.0F, std::string("aim"),
                                          std::vector{Vec3(0), Vec3(1)}));
        capture.message("value", Fields(1U));
        capture.sink(3);
        OpenedCapture opened(capture);
        const auto scripts = opened.whole()->worlds[1].run->recording().scripts(4);
        QVERIFY(scripts->values.at(0).name == "fuel" && scripts->values.at(0).value == 0.25);
        QVERIFY(scripts->drawings.at(0).color == Vec4f(1, 0, 0, 1) && scripts->drawings.at(0).points.back() == Vec3(1));
        VERIFY_MENTIONS(scripts->log.at(0).text, "Not readable");
    }

    void aJointIsReadOrElseMeasured() {
        auto capture = WrittenCapture::ballOverFloor();
        capture.joint({1, "Hinge", 2, 0, 2, {{-1, 0, 0}}, {{-1, 5, 0}}, infinity, {{5, -1, 9, 2, 0.1, 30}}});
        const Quat turn = quatFromEuler({0, 0, 30});
        capture.step(1, {{2, Vec3(-1, 5.01, 0) + turn * Vec3(1, 0, 0), {}, turn, {0, 0, 2}}});
        capture.step(1, {}, {}, {{1, 7, 3, 12, 0.5F}});
        OpenedCapture opened(capture);
        const std::size_t hinge = opened.occurrence("/Capture/World/Hinge");
        const JointState measured = opened.at(1).jointStateOf(hinge).value();
        VERIFY_NEAR(measured.coordinates[AboutZ], std::numbers::pi / 6, 1e-6);
        VERIFY_NEAR(measured.speeds[AboutZ], 2, 1e-6);
        VERIFY_NEAR(measured.error, 0.01, 1e-6);
        QVERIFY(std::isnan(measured.efforts[AboutZ]));
        const Moment later = opened.at(2);
        const JointState read = later.jointStateOf(hinge).value();
        QVERIFY(read.coordinates[AboutZ] == 7 && read.efforts[AboutZ] == 12 && read.force.y == 7);
        VERIFY_NEAR(later.tableau.nodeAt(hinge).get(attr::jointTargetAngle), glm::degrees(0.5), 1e-5);
    }

    void aPoseThatIsNotANumberIsReported() {
        auto capture = WrittenCapture::ballOverFloor();
        capture.sink(60);
        for (int step = 0; step < 60; ++step)
            capture.step(sixtieth, {{2, {0, std::nan(""), 0}}}, {{2, 1, Vec3f(std::nanf(""))}});
        capture.step(1, {{2, {0, 3, 0}}});
        OpenedCapture opened(capture);
        VERIFY_NEAR(opened.position(ball, 1.5), Vec3(0, 4, 0), 1e-9);
        VERIFY_NEAR(opened.topAt(1.5), 0, 1e-9);
        VERIFY_NEAR(opened.topAt(3), 3.5, 1e-9);
        const Problem problem = findProblems(opened.whole(), 3).listed.at(0);
        QVERIFY(problem.kind == ProblemKind::NonFinite && problem.node.name == ball);
        VERIFY_NEAR(problem.time.value(), 61 * sixtieth, 1e-9);
        QCOMPARE(findProblems(opened.whole(), 1).total(), 0U);
    }

    void tunnellingIsAProblemUnlessTheProgramMeantIt() {
        const auto problemsOf = [](const WrittenCapture::Body& body, float speed) {
            auto capture = WrittenCapture::ballOverFloor();
            capture.body(body);
            capture.step(0, {{2, {0, 2, 0}, {0, -speed, 0}}});
            capture.step(0.1, {{2, {0, -3, 0}, {0, -speed, 0}}});
            capture.step(0.1, {{2, {0, -3, 0}}});
            std::string kinds;
            for (const Problem& problem : findProblems(OpenedCapture(capture).whole(), 0.2).listed)
                kinds += problem.kind == ProblemKind::EndlessFall ? "" : infoOf(problem.kind).name;
            return kinds;
        };
        QCOMPARE(problemsOf({2, "Ball", 2}, 50), "tunnelling");
        QCOMPARE(problemsOf({2, "Ball", 2}, 0), "");
        QCOMPARE(problemsOf({.id = 2, .shape = 2, .mask = 1}, 50), "");
        QCOMPARE(problemsOf({.id = 2, .shape = 2, .ignores = {1}}, 50), "");
    }
};

ORRERY_SUITE(ReplayTest)

} // namespace orrery::test

#include "replay_test.moc"
