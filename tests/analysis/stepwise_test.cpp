#include "engine/analysis/contact_facts.h"
#include "engine/analysis/log/lasting_drawings.h"
#include "engine/analysis/log/log_places.h"
#include "engine/analysis/log/miss_finder.h"
#include "engine/analysis/plots/ranking.h"
#include "engine/analysis/plots/value_sources.h"
#include "engine/recording/contact_replay.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/transform.h"
#include "tests/capture/opened_capture.h"
#include "tests/script/scripted.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

std::string crateNode(int id, const std::string& name, double x, double speed, const std::string& more = {}) {
    return fmt::format(R"({{"id": {}, "name": "{}", "position": [{}, 0.25, 0], "shape": {{"type": "box",
        "size": [1, 0.5, 1]}}, "body": {{"type": "dynamic", "mass": 2, "velocity": [0, 0, {}]}} {}}})",
                       id, name, x, speed, more);
}

std::vector<ContactFacts> contactsOfBody(Played& played, std::string_view path, double time) {
    played.at(time);
    const std::size_t body = played.occurrence(path);
    const PlayedWorld& world = played.playback().worlds[played.playback().worldOf(body)];
    const std::int64_t step = world.def->firstStepFrom(time);
    return describeContacts(world, step, ContactReplay(world.def).at(world.run->recording(), step),
                            [body](std::size_t one, std::size_t) { return one == body; });
}

QuantityScan::Values valuesOfPlot(Played& played, const Plotted& plotted, std::vector<PlotSubject> subjects,
                                  double until) {
    played.at(until);
    QuantityScan scan(played.simulation().playback(), plotted, std::move(subjects), until);
    scan.advance();
    return scan.take();
}

std::vector<float> numberOverTime(Played& played, std::string_view path, const AttributeInfo& attribute,
                                  std::size_t part) {
    Plotted plotted(Quantity::Attribute);
    plotted.attribute = &attribute;
    plotted.part = part;
    return valuesOfPlot(played, plotted, subjectsOf(played.playback(), plotted, std::array{played.occurrence(path)}), 1)
        .at(0);
}

} // namespace

class StepwiseTest : public QObject {
    Q_OBJECT

private slots:
    void aContactSticksOrSlidesWithTheFrictionOfBothSurfaces() {
        Played played(
            sceneOf(floorNode + ',' + crateNode(1, "Crate", 0, 3, R"(, "collider": {"friction": 0.32})") + R"(,
            {"id": 2, "name": "Ball", "position": [5, 0.5, 0], "shape": {"type": "sphere"},
             "body": {"type": "dynamic", "velocity": [7, 0, 0]}})"));
        double force = 0;
        for (const ContactFacts& contact : contactsOfBody(played, "/Crate", 0.25)) {
            QCOMPARE(played.pathOf(contact.partner), "/Floor");
            QCOMPARE(contact.grip, ContactFacts::Grip::Sliding);
            VERIFY_NEAR(contact.friction, 0.4, 1e-12);
            VERIFY_NEAR(contact.slip, 3 - 0.4 * 9.81 * 0.25, 0.02);
            VERIFY_NEAR(contact.normal, Vec3(0, 1, 0), 1e-6);
            force += contact.force;
        }
        VERIFY_NEAR(force, 2 * 9.81, 0.1);
        QCOMPARE(contactsOfBody(played, "/Crate", 1).at(0).grip, ContactFacts::Grip::Sticking);
        QCOMPARE(contactsOfBody(played, "/Ball", 0.1).at(0).grip, ContactFacts::Grip::Sliding);
        QCOMPARE(contactsOfBody(played, "/Ball", 1).at(0).grip, ContactFacts::Grip::Sticking); // It rolls.
        VERIFY_NEAR(contactsOfBody(played, "/Floor", 1).at(0).normal, Vec3(0, -1, 0), 1e-6);
    }

    void anAttributeIsPlottedAtEveryStepWhateverMovesIt() {
        Scripted played(withScript(sceneOf(crateNode(1, "Drone", 0, 0) + R"(, {"id": 2, "name": "Lamp", "tracks":
            {"position": [{"time": 0, "value": [0, 0, 0], "ease": "linear"}, {"time": 1, "value": [4, 0, 0]}]}})"),
                                   "/Drone", R"(function Script.Update(self)
                self.object:RigidBody():SetVelocity(Vector3.new(Time.step % 2 * 2 - 1, 0, 0))
                self.object:RigidBody():SetMass(1 + Time.step) end)"));
        const std::vector<float> jitter = numberOverTime(played, "/Drone", attr::bodyVelocity, 0);
        QCOMPARE(jitter.size(), 121U);
        QCOMPARE(std::vector(jitter.begin() + 1, jitter.begin() + 5), (std::vector<float>{-1, 1, -1, 1}));
        QCOMPARE(numberOverTime(played, "/Drone", attr::bodyMass, 0).at(30), 30.0F);
        QCOMPARE(numberOverTime(played, "/Lamp", attr::position, 0).at(30), 1.0F);
        VERIFY_NEAR(double{numberOverTime(played, "/Drone", attr::bodyInertia, 1).at(0)}, 2.0 * 2 / 12, 1e-6);
    }

    void theWorstComeFirst() {
        Played played(sceneOf(floorNode + ',' + crateNode(1, "Slow", 0, 1) + ',' + crateNode(2, "Fast", 2, -5) + ',' +
                              crateNode(3, "Still", 40, 0)));
        played.at(1);
        const std::array all{played.occurrence("/Still"), played.occurrence("/Slow"), played.occurrence("/Fast")};
        for (const Quantity quantity : {Quantity::Speed, Quantity::Position}) {
            RankingScan scan(played.simulation().playback(), quantity, subjectsOf(played.playback(), quantity, all), 1);
            QCOMPARE(scan.advance(), ScanProgress::Finished);
            QCOMPARE(nameOf(played.playback(), scan.take().front()), "/Fast");
            QCOMPARE(nameOf(played.playback(), scan.take().back()), "/Still");
        }
    }

    void aScriptTagsPlotsAndDrawsAndItsCommandsHaveTheirLines() {
        Scripted played(withScript(sceneOf(floorNode + ',' + crateNode(1, "Crate", 0, 0)), "/Crate", R"(
            function Script.Update(self)
                self.object:RigidBody():AddForce(Vector3.up)
                coroutine.wrap(function()
                    self.object:RigidBody():AddTorque(Vector3.up)
                end)()
                Physics.Raycast(Vector3.new(3, 1, 0), Vector3.down, -1, nil, "ground")
                if Time.step % 10 == 5 then Debug.Plot("tens", math.floor(Time.step / 10)) end
                Debug.DrawLine(Vector3.zero, Vector3.up, Vector3.right, Time.step == 7 and math.huge or nil)
            end)"));
        QCOMPARE(played.log(0.5).at(0).text, "ground");
        const auto playback = played.simulation().playback();
        const auto step = scriptsOfStep(playback->worlds[0], 3);
        QCOMPARE(step->origins.size(), step->commands.size());
        QCOMPARE(std::pair(step->origins.at(0).line, step->origins.at(1).line), std::pair(3, 5));
        QCOMPARE(playback->pathOf(playback->worlds[0].members[step->origins[0].member]), "/Crate");
        QVERIFY(step->drawings.at(0).color == Vec4f(1, 0, 0, 1));

        DrawingScan drawings(playback, 0.5, 1);
        drawings.advance();
        const std::vector<LastingDrawing> lasting = drawings.take();
        QCOMPARE(lasting.size(), 1U);
        QCOMPARE(lasting[0].time, 7.0 / 120);

        ValueSourceScan sources(playback, 0.5);
        sources.advance();
        Plotted plotted(Quantity::ScriptValue);
        plotted.name = "tens";
        const auto tens =
            valuesOfPlot(played, plotted, subjectsOfValue(*playback, sources.take(), "tens", {}), 0.5).at(0);
        QVERIFY(std::isnan(tens.at(4)));
        QCOMPARE((std::array{tens.at(5), tens.at(14), tens.at(15)}), (std::array{0.0F, 0.0F, 1.0F}));
    }

    void aWrongDebugCallNamesItsArgument() {
        const auto failureOf = [](const std::string& call) {
            return Scripted(withScript(sceneOf(R"({"id": 1, "name": "Pen"})"), "/Pen", call)).failure();
        };
        VERIFY_MENTIONS(failureOf("Debug.DrawPoint(Vector3.zero, nil, -1)"), "0 or more");
        VERIFY_MENTIONS(failureOf("Debug.Plot(('x'):rep(201), 1)"), "200 bytes");
        VERIFY_MENTIONS(failureOf("Debug.Plot('x', 'high')"), "number expected");
    }

    void whatFollowsACapturesLastStepHasItsOwnTime() {
        WrittenCapture capture = WrittenCapture::ballOverFloor();
        capture.sink(30);
        capture.query({"last", {3, 1, 0}, {3, 9, 0}});
        OpenedCapture opened(capture);
        const auto playback = opened.whole();
        const double end = adjacentMiss(playback, {}, 0, true).value().time;
        VERIFY_NEAR(end, 0.5, 1e-6);
        QCOMPARE(queriesAt(*playback, end).size(), 1U);
        QVERIFY(queriesAt(*playback, 29.5 / 60).empty() && !adjacentMiss(playback, {}, end, false));
    }

    void aCapturedQueryIsOfWhatItMeetsAndItsPlaceHoldsNoStep() {
        WrittenCapture capture = WrittenCapture::ballOverFloor();
        for (int step = 0; step < 60; ++step) {
            capture.query({"feet", {3, 1, 0}, {3, -1, 0}, step < 30 ? 2U : 1U, step < 30 ? 1U : 0U});
            capture.query({"sky", {3, 1, 0}, {3, 9, 0}});
            capture.sink(1);
        }
        OpenedCapture opened(capture);
        const auto playback = opened.whole();
        const auto within = [&](const char* path) {
            return scriptsWithin(*playback, std::array{opened.occurrence(path)});
        };
        const auto miss = adjacentMiss(playback, within("/Capture/World/Floor"), 0.1, true);
        QCOMPARE(miss.value().text(), "feet");
        QCOMPARE(miss.value().step->step, 30);
        QVERIFY(!adjacentMiss(playback, within("/Capture/World/Ball"), 0.1, true));

        LogPlaceScan scan(playback, 1, {.nodes = within("/Capture")});
        scan.advance();
        const std::vector<LogPlace> places = scan.take();
        QCOMPARE(places.size(), 120U);
        QVERIFY(places[60].rowIn(*playback) == miss);
        const std::weak_ptr<const ScriptStep> first = places[1].rowIn(*playback).value().step;
        for (const LogPlace& place : places)
            QVERIFY(LogPlace::of(place.rowIn(*playback).value()) == place);
        QVERIFY(first.expired());
    }
};

ORRERY_SUITE(StepwiseTest)

} // namespace orrery::test

#include "stepwise_test.moc"
