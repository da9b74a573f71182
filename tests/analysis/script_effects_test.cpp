#include "engine/analysis/csv.h"
#include "engine/analysis/measurements.h"
#include "engine/analysis/problems.h"
#include "engine/authoring/physics/bake.h"
#include "engine/authoring/physics/physics_edits.h"
#include "engine/playback/comparison.h"
#include "engine/playback/script_effects.h"
#include "tests/script/scripted.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

/// Scripts act before a step, so what they place by the clock is one step behind it.
constexpr double lag = 1.0 / 120;

const std::string rising = R"(
    function Script.Update(self)
        self.object:SetPosition(Vector3.new(0, 2 * Time.time, 0))
        self.object:SetRotation(Quaternion.Euler(0, 90 * Time.time, 0))
    end)";

Scene lift(const std::string& source = rising) {
    return withScript(sceneOf(R"(
        {"id": 1, "name": "Shaft", "children": [2]},
        {"id": 2, "name": "Lift", "position": [0, 50, 0], "shape": {"type": "box"}, "body": {"type": "kinematic"}, "children": [3]},
        {"id": 3, "name": "Rail", "position": [1, 0, 0], "shape": {"type": "box"}, "body": {"type": "static"}})",
                              R"("settings": {"duration": 1})"),
                      "/Shaft/Lift", source);
}

Scene crateWith(std::string_view source, std::string_view others = floorNode) {
    return withScript(
        sceneOf(fmt::format(R"({}, {{"id": 1, "name": "Crate", "position": [0, 3, 0], "shape": {{"type": "box"}},
                                                   "body": {{"type": "dynamic"}}}})",
                            others),
                R"("settings": {"duration": 2})"),
        "/Crate", std::string(source));
}

std::string atStep(int step, std::string_view statement) {
    return fmt::format("function Script.Update(self) local o = self.object if Time.step == {} then {} end end", step,
                       statement);
}

std::optional<BodyMeasurement> measure(Played& played, std::string_view path, double time) {
    const Moment moment = played.at(time);
    const WorldMoment& now = moment.worlds[0];
    return WorldSample(played.playback().worlds[0], *now.colliders, now.states, time)
        .measure(played.playback().bodyOf[played.occurrence(path)]);
}

std::string problemTextOf(const Scene& scene) {
    Scripted played(scene);
    played.at(2);
    std::string kinds;
    for (const Problem& problem : findProblems(played.simulation().playback(), 2).listed)
        kinds += infoOf(problem.kind).name;
    return kinds;
}

} // namespace

class ScriptEffectsTest : public QObject {
    Q_OBJECT

private slots:
    void aBodyThatAScriptMovesHasItsPlaceAndSpeed() {
        Scripted played(lift());
        const BodyMeasurement moved = measure(played, "/Shaft/Lift", 1).value();
        QVERIFY(moved.type == BodyType::Kinematic);
        VERIFY_NEAR(moved.state.pose.position, Vec3(0, 2 - 2 * lag, 0), 1e-9);
        VERIFY_NEAR(moved.state.velocity, Vec3(0, 2, 0), 1e-5);
        VERIFY_NEAR(degrees(moved.state.angularVelocity), Vec3(0, 90, 0), 1e-3);
        VERIFY_NEAR(played.velocity("/Shaft/Lift", 0.503), Vec3(0, 2, 0), 1e-5);

        const BodyMeasurement carried = measure(played, "/Shaft/Lift/Rail", 1).value();
        const Vec3 arm = carried.state.pose.position - moved.state.pose.position;
        const Vec3 velocity = Vec3(0, 2, 0) + cross(radians(Vec3(0, 90, 0)), arm);
        QVERIFY(carried.type == BodyType::Kinematic);
        VERIFY_NEAR(carried.state.velocity, velocity, 1e-4);
        VERIFY_NEAR(played.velocity("/Shaft/Lift/Rail", 1), velocity, 1e-4);
        const std::size_t rail = played.occurrence("/Shaft/Lift/Rail");
        QCOMPARE(placementAt(played.playback(), rail, 1, {}).pose.position, played.position("/Shaft/Lift/Rail", 1));
    }

    void beingPutInPlaceOrLeftThereIsNoMotion() {
        Scripted placed(lift());
        QVERIFY(measure(placed, "/Shaft/Lift", 0).value().type == BodyType::Kinematic);
        QCOMPARE(placed.velocity("/Shaft/Lift", lag), Vec3(0));
        Scripted nudged(lift(atStep(5, "o:SetPosition(Vector3.new(0, 51, 0))")));
        VERIFY_NEAR(nudged.velocity("/Shaft/Lift", 6 * lag), Vec3(0, 120, 0), 1e-5);
        QCOMPARE(nudged.velocity("/Shaft/Lift", 7 * lag), Vec3(0));
    }

    void plotsAndTablesFollowIt() {
        Scripted played(lift());
        played.at(1);
        const auto subjects = subjectsOf(played.playback(), Quantity::Speed, std::vector{played.occurrence("/Shaft")});
        QCOMPARE(subjects.size(), 2U);
        QuantityScan scan(played.simulation().playback(), Quantity::Speed, subjects, 1);
        scan.advance();
        VERIFY_NEAR(scan.take().at(0).back(), 2, 1e-5);
        std::string table;
        must(writeBodiesCsv(played.simulation().playback(), 1, [&](std::string_view rows) {
            table += rows;
            return Status();
        }));
        VERIFY_MENTIONS(table, "/Shaft/Lift,default,kinematic,0,1.983333333,0,");
    }

    void typeMassAndExistenceAreWhatScriptsMadeThem() {
        Scripted held(crateWith(atStep(60, "o:RigidBody():SetMass(5) o:RigidBody():SetKinematic(true)")));
        QVERIFY(measure(held, "/Crate", 0.25).value().mass == 1);
        for (const double time : {61 * lag, 1.0}) {
            const BodyMeasurement crate = measure(held, "/Crate", time).value();
            QVERIFY(crate.type == BodyType::Kinematic && crate.mass == 5);
            VERIFY_NEAR(crate.state.pose.position, held.position("/Crate", 0.5), 1e-9);
            QCOMPARE(crate.state.velocity, Vec3(0));
        }
        QVERIFY(massOf(held.at(1), held.occurrence("/Crate")) == 5);
        VERIFY_FAILS(checkPushable(held.at(1).tableau, held.occurrence("/Crate")), "not dynamic at this time");

        Scripted gone(crateWith(atStep(60, "o:Destroy()")));
        QVERIFY(measure(gone, "/Crate", 0.5) && !measure(gone, "/Crate", 0.6));
    }

    void energyIsInTheGravityThatAScriptSet() {
        Scripted played(withScript(sceneOf(twoWorldNodes), "/Moon", atStep(0, "o:Set('gravity', {0, -3, 0})")));
        const Moment moment = played.at(1);
        const WorldMoment& moon = moment.worlds[2];
        VERIFY_NEAR(WorldSample(played.playback().worlds[2], *moon.colliders, moon.states, 1).energy().total(), 30,
                    0.1);
    }

    void problemsAreThoseOfWhatScriptsDid() {
        const std::string block =
            floorNode + R"(, {"id": 2, "name": "Block", "position": [0, 3, 0], "shape": {"type": "box"},
                                                    "body": {"type": "static"}, "collider": {"layer": 1}})";
        QCOMPARE(problemTextOf(crateWith(atStep(0, ""), block)), "overlap");
        for (const char* cure :
             {"o:SetPosition(Vector3.new(5, 1, 0))", "GameObject.Find('Block'):Collider():SetTrigger(true)",
              "GameObject.Find('Block'):SetPosition(Vector3.new(5, 1, 0))", "Physics.IgnoreLayerCollision(0, 1, true)"})
            QCOMPARE(problemTextOf(crateWith(atStep(0, cure), block)), "");

        // A jump through the floor is no tunnelling, and what is held or gone falls no further.
        QCOMPARE(problemTextOf(crateWith(atStep(9, "o:SetPosition(Vector3.new(0, -9, 0))"))), "endless_fall");
        const std::string nothing = R"({"id": 2})";
        QCOMPARE(problemTextOf(crateWith(atStep(9, "o:RigidBody():SetKinematic(true)"), nothing)), "");
        QCOMPARE(problemTextOf(crateWith(atStep(9, "o:Destroy()"), nothing)), "");
        QCOMPARE(problemTextOf(crateWith(atStep(9, "GameObject.Find('Floor'):Collider():SetTrigger(true)"))),
                 "endless_fall");
    }

    void aComparisonFindsWhereScriptsPart() {
        Scripted played(lift(atStep(30, "o:SetPosition(Vector3.new(0, 51, 0))")));
        played.at(1);
        const auto before = idleCopy(played.playback());
        played.load(lift(atStep(30, "o:SetPosition(Vector3.new(0, 52, 0))")));
        played.at(1);
        Comparison comparison({played.simulation().playback(), 0}, {before, 0});
        comparison.search(1);
        QCOMPARE(comparison.firstDifference().value().step, 31);
        QCOMPARE(comparison.pathOf(comparison.firstDifference().value().body), "/Shaft/Lift");
    }

    void bakingKeepsWhatScriptsDid() {
        Scripted moved(lift());
        moved.at(1);
        Played keyed(must(bakeToKeys(moved.simulation().playback(), std::vector<Path>(1))).scene);
        VERIFY_NEAR(keyed.position("/Shaft/Lift/Rail", 0.5), moved.position("/Shaft/Lift/Rail", 0.5), 1e-5);

        Scripted shattered(crateWith("function Script.OnCollisionEnter(self) self.object:Destroy() end"));
        shattered.at(2);
        Scripted baked(must(bakeToKeys(shattered.simulation().playback(), std::vector<Path>(1))).scene);
        const std::size_t crate = baked.occurrence("/Crate");
        QVERIFY(baked.at(0.5).tableau.appearances[crate].exists && !baked.at(1).tableau.appearances[crate].exists);
    }
};

ORRERY_SUITE(ScriptEffectsTest)

} // namespace orrery::test

#include "script_effects_test.moc"
