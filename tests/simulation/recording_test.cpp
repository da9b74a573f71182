#include "engine/playback/queries/query.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/edits.h"
#include "engine/scene/scene_builder.h"
#include "tests/support/counting_backend.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <latch>
#include <set>

namespace orrery::test {

class RecordingTest : public QObject {
    Q_OBJECT

    /// One pile under `/Left`, and under `/Right`, which is far away and turned.
    static Scene twoPiles() {
        return sceneOf(pileNodes(16) + R"(,
            {"id": 1, "name": "Left", "type": "physics_root", "children": [901]},
            {"id": 2, "name": "Right", "type": "physics_root", "position": [777.7, 3, 0], "rotation": [10, 20, 30],
             "children": [901]})");
    }

    static std::string placementsOf(const Moment& moment) {
        return Digest::of(std::as_bytes(std::span(moment.tableau.placements))).hex();
    }

    /// How many worlds are simulated again after an edit of the Earth and Moon scene.
    static int worldsRerunBy(const std::function<Scene(const Scene&)>& edit) {
        CountingBackend backend;
        const Scene scene = with(sceneOf(twoWorldNodes, R"("materials": [{"id": 1}])"), "/Moon/Ball:material=1");
        Played played(scene, {0, backend.backends()});
        played.at(1);
        backend.steps = 0;
        played.load(edit(scene));
        played.at(1);
        return backend.steps / 120;
    }

private slots:
    void jumpingPlayingAndScrubbingBackGiveTheSameBits() {
        constexpr double time = 2.3456;
        const std::string jumped = placementsOf(Played(twoPiles()).at(time));

        Played played(twoPiles());
        for (int frame = 0; frame < 60 * time; ++frame)
            must(runQuery(played.at(frame / 60.0), {.kind = QueryKind::RaycastAll, .origin = {0, 50, 0}}));
        QCOMPARE(placementsOf(played.at(time)), jumped);

        Played scrubbed(twoPiles(), {.threads = 2});
        for (const double other : {5.0, 0.4, 3.0})
            QVERIFY(placementsOf(scrubbed.at(other)) != jumped);
        QCOMPARE(placementsOf(scrubbed.at(time)), jumped);
    }

    void neitherThreadsNorThePlaceOfTheRootChangeAResult() {
        const Scene scene = twoPiles();
        const std::string expected = Played(scene).hash("/Left", 4);
        for (const unsigned threads : {1U, 2U, 5U}) {
            // Separate recordings, made side by side.
            CountingBackend backend;
            SimulationOptions options{.threads = threads};
            options.backends.factories[pathIn(scene, "/Right")] = backend.factory();
            Played played(scene, options);
            QCOMPARE(played.hash("/Left", 4), expected);
            QCOMPARE(played.hash("/Right", 4), expected);
        }
        QVERIFY(Played(with(scene, "/Left/Pile/Box3:body.mass=1.001")).hash("/Left", 4) != expected);
    }

    void aBodyFarAwayChangesNothing() {
        const std::string stranger = R"({"id": 5, "position": [900, 0, 0], "shape": {"type": "box"},
                                         "body": {"type": "dynamic"}}, )";
        QCOMPARE(Played(sceneOf(stranger + pileNodes(16))).position("/Pile/Box15", 4),
                 Played(sceneOf(pileNodes(16))).position("/Pile/Box15", 4));
    }

    void posesAreInterpolatedBetweenSteps() {
        Played played(with(sceneOf(twoWorldNodes), "/:physics_hz=10"));
        VERIFY_NEAR(played.position("/Earth/Ball", 0.525),
                    mix(played.position("/Earth/Ball", 0.5), played.position("/Earth/Ball", 0.6), 0.25), 1e-12);
        QCOMPARE(played.position("/Earth/Ball", -1), Vec3(0, 10, 0));
    }

    void rotationsTakeTheShorterArcBetweenStepsAtAnySpin() {
        for (const int spin : {0, 1, 80, 160, 170, 1500}) {
            Played played(with(with(sceneOf(twoWorldNodes), "/:physics_hz=10"),
                               fmt::format("/Earth/Ball:body.angular_velocity=0,0,{}", spin)));
            const auto rotationAt = [&](double time) { return played.rotation("/Earth/Ball", time); };
            VERIFY_NEAR(rotationAt(0.53), slerp(rotationAt(0.5), rotationAt(0.6), 0.3), 1e-12);
        }
    }

    void aSimulatedBodyKeepsItsStretch() {
        for (const std::string scale : {"2,2,2", "1,2,3"}) {
            Scene scene = with(sceneOf(twoWorldNodes), "/Earth:scale=" + scale);
            Played played(with(with(scene, "/Earth/Ball:scale=0.5,-1,2"), "/Earth/Ball:rotation=10,20,30"));
            const std::size_t ball = played.occurrence("/Earth/Ball");
            QVERIFY(played.at(0.51).tableau.placements[ball].stretch ==
                    played.playback().timeline->at(std::nullopt).placements[ball].stretch);
        }
    }

    void aBodyIsSimulatedOnlyWhileItExists() {
        Played played(with(with(sceneOf(twoWorldNodes), "/Earth:spawn=1"), "/Earth/Ball:despawn=2"));
        const std::size_t ball = played.occurrence("/Earth/Ball");
        QVERIFY(!played.at(0.999).stateOf(ball));
        QCOMPARE(played.position("/Earth/Ball", 1), Vec3(0, 10, 0));
        VERIFY_NEAR(played.velocity("/Earth/Ball", 1.999), Vec3(0, -9.81 * 0.999, 0), 1e-9);
        QVERIFY(!played.at(2).stateOf(ball));
    }

    void onlyPhysicalInputsSimulateAWorldAgain() {
        const std::map<std::string, int> reruns{
            {"/Moon/Ball:color=1,0,0", 0},
            {"/Moon/Ball:name=Orb", 0},
            {"/Moon/Ball:visible=false", 0},
            {"/Moon:position=5,6,7", 0},
            {"/Moon:rotation=10,20,30", 0},
            {"/:duration=99", 0},
            {"/:gravity=0,0,0", 0},
            {"/Moon:gravity=0,-3,0", 1},
            {"/Moon:scale=2,2,2", 1},
            {"/Moon:spawn=0.5", 1},
            {"/Moon/Ball:body.mass=2", 2},
            {"/Moon/Ball:position=0,9,0", 2},
            {"/Moon/Ball:shape.radius=1", 2},
            {"/Moon/Ball:body.velocity=1,0,0", 2},
            {"/Moon/Ball:collider.type=box", 2},
            {"/Moon/Floor:rotation=0,0,5", 2},
            {"/:solver_iterations=5", 2},
        };
        for (const auto& edit : reruns)
            QVERIFY2(worldsRerunBy([&](const Scene& scene) { return with(scene, edit.first); }) == edit.second,
                     edit.first.c_str());
    }

    void materialsKeysAndNewNodesCountOnlyIfPhysical() {
        const auto material = [](const AttributeInfo& attribute) {
            return [&](const Scene& scene) { return must(setAttribute(scene, MaterialId{1}, attribute, 0.9)); };
        };
        const auto keys = [](std::string_view path, const AttributeInfo& attribute) {
            return [path, &attribute](const Scene& scene) {
                return must(setTrack(scene, idIn(scene, path), attribute, {{0, Vec3(0)}, {1, Vec3(1)}}));
            };
        };
        const auto boxUnder = [](std::string_view path) {
            return [path](const Scene& scene) {
                SceneBuilder draft(scene);
                draft.edit(draft.add(Node("Box"), idIn(scene, path))).set(attr::shapeType, toValue(ShapeType::Box));
                return must(draft.freeze());
            };
        };
        QCOMPARE(worldsRerunBy(material(attr::opacity)), 0);
        QCOMPARE(worldsRerunBy(material(attr::friction)), 2);
        QCOMPARE(worldsRerunBy(keys("/Moon/Ball", attr::color)), 0);
        QCOMPARE(worldsRerunBy(keys("/Moon", attr::position)), 0);
        QCOMPARE(worldsRerunBy(keys("/Moon", attr::gravity)), 1);
        QCOMPARE(worldsRerunBy(keys("/Moon/Floor", attr::position)), 2);
        QCOMPARE(worldsRerunBy(boxUnder("/Moon")), 0);
        QCOMPARE(worldsRerunBy(boxUnder("/Moon/Ball")), 2);
    }

    void undoFindsTheOldRecordingAndCanContinueIt() {
        CountingBackend backend;
        const Scene original = sceneOf(pileNodes(8));
        const Scene edited = with(original, "/Pile/Box2:body.mass=40");
        Played played(original, {0, backend.backends()});
        const std::string before = played.hash("default", 2);
        played.load(edited);
        QVERIFY(played.hash("default", 2) != before);

        backend.steps = 0;
        played.load(edited.restored(original));
        QCOMPARE(played.hash("default", 2), before);
        QCOMPARE(backend.steps, 0);
        QCOMPARE(played.hash("default", 3), Played(original).hash("default", 3));
    }

    void worldsStepInParallelWhileAReaderSeesWhatIsReady() {
        std::latch bothStepping(2);
        std::latch released(1);
        std::atomic<int> arrivals = 0;
        CountingBackend backend;
        backend.beforeStep = [&] {
            if (arrivals++ < 2)
                bothStepping.count_down();
            released.wait();
        };
        Played played(sceneOf(twoWorldNodes), {2, backend.backends()});
        played.simulation().request(played.playback(), 1);
        bothStepping.wait();
        const Moment early = Moment::of(played.simulation().playback(), 1);
        released.count_down();

        QVERIFY(!early.isReady());
        QCOMPARE(early.tableau.placements[played.occurrence("/Earth/Ball")].pose.position, Vec3(0, 10, 0));
        VERIFY_FAILS(runQuery(early, {}), "not simulated this far");
        QVERIFY(played.at(1).isReady());
        QCOMPARE(played.playback().worlds[1].recordedUntil(), 1.0);
    }

    void aWorldThatFailsSaysWhenAndKeepsWhatItRecorded() {
        for (const unsigned threads : {0U, 2U}) {
            CountingBackend backend;
            backend.beforeStep = [&] {
                if (backend.steps == 60)
                    throw std::runtime_error("out of luck");
            };
            Played played(sceneOf(pileNodes(1)), {threads, backend.backends()});
            VERIFY_FAILS(played.simulation().await(played.playback(), 1),
                         "world default stopped after 0.5 s: the backend failed (out of luck)");
            QVERIFY(played.at(0.5).isReady());
        }
    }
};

ORRERY_SUITE(RecordingTest)

} // namespace orrery::test

#include "recording_test.moc"
