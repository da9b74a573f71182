#include "engine/playback/queries/query.h"
#include "engine/scene/attributes/transform.h"
#include "tests/script/scripted.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

const std::string growing =
    R"("tracks": {"scale": [{"time": 0, "value": [1, 1, 1]}, {"time": 2, "value": [3, 3, 3]}]})";

/// Of what a ray from above meets.
double topAt(Played& played, double time, double x = 0) {
    const QueryResult result = must(runQuery(played.at(time), {.origin = {x, 20, 0}}));
    return result.hits.empty() ? -infinity : result.hits.front().point.y;
}

/// `/Stand` has a box of its own, and `/Stand/Arm/Hand` is another that stands 2 m along X.
Scene stand(std::string_view ofArm = R"("visible": true)") {
    return sceneOf(fmt::format(R"(
        {{"id": 1, "name": "Stand", "shape": {{"type": "box"}}, "body": {{"type": "static"}}, "children": [2]}},
        {{"id": 2, "name": "Arm", "children": [3], {}}},
        {{"id": 3, "name": "Hand", "position": [2, 0, 0], "shape": {{"type": "box"}}}})",
                               ofArm));
}

const std::string rising =
    R"("tracks": {"position": [{"time": 0, "value": [0, 0, 0]}, {"time": 2, "value": [0, 4, 0]}]})";

} // namespace

class ChangingCollidersTest : public QObject {
    Q_OBJECT

private slots:
    void aKeyedScaleCountsBetweenStepsWhereverItIsAbove() {
        for (const std::string_view type : {"mob", "physics_root"}) {
            Played played(sceneOf(fmt::format(R"({{"id": 1, "name": "Top", "type": "{}", "children": [2], {}}},
                {{"id": 2, "position": [0, 1, 0], "shape": {{"type": "box"}}, "body": {{"type": "static"}}}})",
                                              type, growing)));
            for (const double time : {0.0, 1.003, 5.0, 0.5})
                VERIFY_NEAR(topAt(played, time), 1.5 * std::min(1 + time, 3.0), 1e-9);
        }
    }

    void aTurnBelowAStretchShearsMoreAndMore() {
        Played played(sceneOf(R"({"id": 1, "name": "Press", "scale": [3, 1, 1], "children": [2]},
            {"id": 2, "shape": {"type": "box"}, "body": {"type": "kinematic"},
             "tracks": {"rotation": [{"time": 0, "value": [0, 0, 0]}, {"time": 2, "value": [0, 0, 90]}]}})"));
        VERIFY_NEAR(topAt(played, 0, 1), 0.5, 1e-6);
        VERIFY_NEAR(topAt(played, 1, 1), std::sqrt(0.5) - 1.0 / 3, 1e-6);
        VERIFY_NEAR(topAt(played, 2, 1), 0.5, 1e-6);
    }

    void everyColliderFollowsAKeyedPart() {
        for (const std::string_view type : {"auto", "box", "hull", "hulls", "mesh"}) {
            Played played(with(stand(rising), fmt::format("/Stand:collider.type={}", type)));
            VERIFY_NEAR(topAt(played, 0.751, 2), 2.002, 1e-3);
            QCOMPARE(played.at(2).colliderOf(0)->parts.size(), played.at(0).colliderOf(0)->parts.size());
            QVERIFY(played.at(2).colliderOf(0)->decompositions == played.at(0).colliderOf(0)->decompositions);
            QVERIFY(played.playback().warnings.empty());
        }
    }

    void aPartComesAndGoes() {
        Played played(stand(R"("spawn": 1, "despawn": 2)"));
        QCOMPARE(topAt(played, 0.99, 2), -infinity);
        VERIFY_NEAR(topAt(played, 1, 2), 0.5, 1e-9);
        QCOMPARE(topAt(played, 2, 2), -infinity);
    }

    void aColliderThatNothingChangesIsCookedOnce() {
        Played played(must(setTrack(stand(), NodeId{1}, attr::rotation, {{0, Vec3(0)}, {1, Vec3(0, 90, 0)}})));
        QVERIFY(played.playback().worlds.front().def->reshaped.empty());
        QVERIFY(played.at(0.5).worlds.front().colliders == played.at(0).worlds.front().colliders);
    }

    void aGrowingTriggerNoticesWhatItReaches() {
        Played played(sceneOf(fmt::format(R"(
            {{"id": 1, "body": {{"type": "static"}}, "collider": {{"trigger": true}}, "children": [2]}},
            {{"id": 2, "shape": {{"type": "box"}}, {}}},
            {{"id": 3, "position": [1.502, 0, 0], "shape": {{"type": "box"}}, "body": {{"type": "static"}}}})",
                                          growing)));
        played.at(2);
        const std::vector<Event> events = played.playback().worlds.front().run->recording().events(0, 240);
        QCOMPARE(events.size(), 1U);
        QVERIFY(events[0].type == EventType::TriggerEnter && events[0].step == 121);
    }

    void aScriptSeesTheColliderAndTheMassOfTheStep() {
        Scripted played(withScript(sceneOf(fmt::format(R"({{"id": 1, "name": "Loaf", "shape": {{"type": "box"}},
            "body": {{"type": "dynamic", "density": 10}}, {}}})",
                                                       growing),
                                           R"("settings": {"gravity": [0, 0, 0]})"),
                                   "/Loaf", R"(function Script.Update(self)
            if Time.step ~= 120 then return end
            local hit = Physics.Raycast(Vector3.new(0, 5, 0), Vector3.down, 1)
            print(string.format("%.3f %.3f", self.object:RigidBody():GetMass(), hit.distance))
        end)"));
        QCOMPARE(played.printed(1.1), "80.000 4.000");
    }

    void aPartThatAScriptMovesOrDestroysTakesItsColliderAlong() {
        Scripted played(withScript(stand(), "/Stand/Arm", R"(function Script.Update(self)
            if Time.step == 60 then self.object:SetPosition(Vector3.new(0, 3, 0)) end
            if Time.step == 61 then print(Physics.Raycast(Vector3.new(2, 5, 0), Vector3.down, 1).distance) end
            if Time.step == 120 then self.object:Destroy() end
        end)"));
        VERIFY_NEAR(topAt(played, 0.5, 2), 0.5, 1e-9);
        VERIFY_NEAR(topAt(played, 0.75, 2), 3.5, 1e-9);
        QCOMPARE(topAt(played, 1.5, 2), -infinity);
        VERIFY_NEAR(topAt(played, 1.5), 0.5, 1e-9);
        QCOMPARE(played.printed(1.5), "1.5");
    }

    void aLaterKeyOfAPartLeavesTheEarlierStepsAsTheyAre() {
        const auto defWith = [](double height) {
            const Scene scene = must(setTrack(stand(), NodeId{2}, attr::position,
                                              {{0, Vec3(0)}, {2, Vec3(0, 1, 0)}, {3, Vec3(0, height, 0)}}));
            return Played(scene).playback().worlds.front().def;
        };
        QVERIFY(defWith(2)->digest(120) == defWith(3)->digest(120));
        QVERIFY(defWith(2)->digest(300) != defWith(3)->digest(300));
    }
};

ORRERY_SUITE(ChangingCollidersTest)

} // namespace orrery::test

#include "changing_colliders_test.moc"
