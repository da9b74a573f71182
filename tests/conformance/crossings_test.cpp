#include "tests/conformance/encounters.h"
#include "tests/support/suite.h"

namespace orrery::test::conformance {

/// What happens within one step: to triggers, and on the way of a kinematic body.
class CrossingsTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view trigger = R"("collider": {"trigger": true},)";
    static constexpr std::string_view once = "0.1 trigger_enter /Line /It; 0.1 trigger_exit /Line /It";
    static constexpr std::string_view elastic =
        R"("settings": {"gravity": [0, 0, 0]}, "materials": [{"id": 1, "restitution": 1}])";

    /// `/Line`, a trigger 2 cm thick across the X axis.
    static Scene line(const std::string& others) {
        return sceneOf(thing(1, "Line", Vec3(0), boxOf(0.02, 3, 3), staticBody, trigger).substr(1) + others, elastic);
    }

    /// `/It`, which is 12.5 cm before the origin after 12 steps and as far beyond it after 13.
    static std::string shot(std::string_view more = {}) {
        return thing(2, "It", {-3.125, 0, 0}, ballOf(0.035), dynamicOf(1, {30, 0, 0}), more);
    }

    static std::string keyedShot(std::string_view more = {}) {
        return trackOf("position", 0, {-3.125, 0, 0}, 0.2, {2.875, 0, 0}) + std::string(more);
    }

    /// A kinematic `/It`, and a resting `/Ball` in the line.
    static Scene bat(std::string_view more) {
        return line(thing(2, "It", {-2, 0, 0}, boxOf(0.1, 1, 1), kinematicBody, more) +
                    thing(3, "Ball", {0.5, 0, 0}, ballOf(0.1), dynamicOf(1)));
    }

private slots:
    void initTestCase_data() { listTrials(); }

    void aFastBodyOfAnyTypeEntersAndLeavesOnce() {
        QCOMPARE(Watched(line(shot())).events(1), once);
        QCOMPARE(Watched(with(line(shot()), "/It:body.type=character")).events(1), once);
        QCOMPARE(Watched(line(thing(2, "It", Vec3(0), ballOf(0.035), kinematicBody, keyedShot()))).events(1), once);
        QCOMPARE(Watched(with(line(shot()), "/Line:shape.type=sphere")).recordedEvents(1).size(), 2U);
        for (int start = 0; start < 25; ++start)
            QCOMPARE(Watched(with(line(shot()), fmt::format("/It:position={},0,0", -3 - 0.01 * start))).events(0.2),
                     once);
        VERIFY_NEAR(Watched(line(shot())).recordedEvents(1).at(0).point, Vec3(-0.045, 0, 0), 1e-4);
    }

    void itGoesByShapesLayersAndDepth() {
        QCOMPARE(Watched(with(line(shot()), "/It:position=-3.125,1.54,0")).events(1), "");
        QCOMPARE(Watched(with(line(shot()), "/:ignored_layer_pairs=[[0,0]]")).events(1), "");
        QCOMPARE(Watched(with(line(shot()), "/It:body.ccd=false")).events(1), "");
        QCOMPARE(Watched(with(line(shot()), "/It:position=-3.125,0,9")).events(1), isFlat() ? once : "");
    }

    void aFastTriggerSweepsOverARestingBody() {
        for (const std::string& body : {std::string(staticBody), dynamicOf(1)})
            QCOMPARE(
                Watched(
                    sceneOf(thing(1, "Line", Vec3(0), boxOf(0.02, 3, 3), kinematicBody, keyedShot(trigger)).substr(1) +
                                thing(2, "It", Vec3(0), ballOf(0.035), body),
                            weightless))
                    .events(1),
                once);
    }

    void aTurningBodyTripsWhatIsOnItsArcAndNotWhatIsOnItsChord() {
        const auto eventsWith = [](const std::string& turning, double height) {
            return Watched(
                       sceneOf(thing(1, "Line", {0, height, 0}, ballOf(0.02), staticBody, trigger).substr(1) + turning,
                               weightless))
                .events(0.2);
        };
        // Each turns from 45 to 135 degrees in one step.
        const std::string turn = trackOf("rotation", 0.1, {0, 0, 45}, 13 / 120.0, {0, 0, 135});
        const std::string blade = thing(2, "It", Vec3(0), boxOf(4, 0.02, 0.5), kinematicBody, turn);
        QCOMPARE(eventsWith(blade, 1.9), once);
        QCOMPARE(eventsWith(blade, 2.1), "");
        const std::string sling = fmt::format(R"(, {{"id": 3, "name": "Arm", {} "children": [2]}})", turn) +
                                  thing(2, "It", {2, 0, 0}, ballOf(0.03), kinematicBody);
        QCOMPARE(eventsWith(sling, 2), "0.1 trigger_enter /Line /Arm/It; 0.1 trigger_exit /Line /Arm/It");
        QCOMPARE(eventsWith(sling, std::sqrt(2.0)), "");
    }

    void aBounceTripsOnlyWhatItReaches() {
        const auto entriesWithWallAt = [](double face) {
            Watched played(line(shot(R"("material": 1,)") +
                                thing(3, "Wall", {face + 0.002, 0, 0}, boxOf(0.004, 3, 3), staticBody)));
            return std::ranges::count(played.recordedEvents(0.5), EventType::TriggerEnter, &Event::type);
        };
        QCOMPARE(entriesWithWallAt(-0.02), 0);
        QCOMPARE(entriesWithWallAt(-0.08), 0);
        QCOMPARE(entriesWithWallAt(0.02), 1);
    }

    void scriptsAreToldInOrder() {
        const std::string script = R"(function Script.OnTriggerEnter(self, other) print("in", other:Path()) end
                                      function Script.OnTriggerExit(self, other) print("out", other:Path()) end)";
        Watched played(withScript(withScript(line(shot()), "/Line", script), "/It", script));
        QCOMPARE(played.printed(1, played.world()), "in /It | in /Line | out /It | out /Line");
    }

    void aJumpMeetsNothingOnItsWay() {
        const std::string teleport = "function Script.Update(self) if Time.step == 12 then "
                                     "self.object:SetPosition(Vector3.new(2, 0, 0)) end end";
        const std::string stepped = trackOf("position", 0, {-2, 0, 0}, 0.104, {2, 0, 0}, "step");
        const Scene carried = line(thing(2, "It", {-2, 0, 0}, ballOf(0.01), dynamicOf(1), R"("children": [4],)") +
                                   thing(4, "Shield", Vec3(0), boxOf(0.1, 1, 1), kinematicBody) +
                                   thing(3, "Ball", {0.5, 0, 0}, ballOf(0.1), dynamicOf(1)));
        for (const Scene& scene :
             {bat(stepped), withScript(bat(""), "/It", teleport), withScript(carried, "/It", teleport)}) {
            Watched played(scene);
            QCOMPARE(played.events(1), "");
            VERIFY_NEAR(played.position("/It", 1), Vec3(2, 0, 0), 1e-9);
            VERIFY_NEAR(played.position("/Ball", 1), Vec3(0.5, 0, 0), 1e-9);
        }
    }

    void aLoopThatWrapsJumpsUnlessItsEndsMeet() {
        // Half a turn about Z takes it from one side of the ball to the other, and then it starts again.
        const auto looping = [](double degrees, const std::string& others) {
            const std::string arm = fmt::format(R"({{"id": 5, "name": "Arm", "children": [2]}},
                {{"id": 6, "type": "clip", "clip": {{"plays": true, "loops": true}}, "channels": [{{"node": 5,
                  "attribute": "rotation", "keys": [{{"time": 0, "value": [0, 0, 0]}}, {{"time": 1, "value": [0, 0, {}]}}]}}]}})",
                                                degrees);
            return sceneOf(arm + thing(2, "It", {2, 0, 0}, boxOf(0.4, 0.4, 1), kinematicBody) + others, weightless);
        };
        Watched wrapping(looping(180, thing(3, "Ball", Vec3(0), ballOf(0.1), dynamicOf(1)) +
                                          thing(1, "Line", {1, 0, 0}, ballOf(0.1), staticBody, trigger)));
        QCOMPARE(wrapping.events(3.5), "");
        VERIFY_NEAR(wrapping.position("/Arm/It", 3.5), Vec3(0, 2, 0), 1e-6);
        VERIFY_NEAR(wrapping.position("/Ball", 3.5), Vec3(0), 1e-9);

        Watched seamless(looping(360, thing(1, "Line", {0, 2, 0}, ballOf(0.1), staticBody, trigger)));
        QCOMPARE(seamless.recordedEvents(3).size(), 6U);
    }

    void whatIsMerelyFastSweeps() {
        const std::string script = "function Script.Update(self) self.object:SetPosition(Vector3.new(-2 + 0.45 * "
                                   "math.min(Time.step, 9), 0, 0)) end";
        for (const Scene& scene :
             {bat(trackOf("position", 0.1, {-2, 0, 0}, 0.11, {2, 0, 0})), withScript(bat(""), "/It", script)}) {
            Watched played(scene);
            VERIFY_MENTIONS(played.events(0.2), "trigger_exit /Line /It");
            QVERIFY(played.position("/Ball", 0.2).x > 2.1);
        }
    }
};

ORRERY_SUITE(CrossingsTest)

} // namespace orrery::test::conformance

#include "crossings_test.moc"
