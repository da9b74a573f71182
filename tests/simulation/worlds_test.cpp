#include "engine/authoring/create.h"
#include "engine/playback/queries/query.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/edits.h"
#include "tests/support/counting_backend.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace orrery::test {

class WorldsTest : public QObject {
    Q_OBJECT

    static Scene looseBall() {
        return sceneOf(R"({"id": 1, "name": "Ball", "shape": {"type": "sphere"}, "body": {"type": "dynamic"}})");
    }

    static std::string worldOf(const Played& played, std::string_view path) {
        return played.playback().nameOf(played.playback().worldOf(played.occurrence(path)));
    }

private slots:
    void aSharedBodyFallsDifferentlyInEachWorld() {
        Played played(sceneOf(twoWorldNodes));
        VERIFY_NEAR(played.velocity("/Earth/Ball", 1), Vec3(0, -9.81, 0), 1e-9);
        VERIFY_NEAR(played.velocity("/Moon/Ball", 1), Vec3(0, -1.62, 0), 1e-9);
        VERIFY_NEAR(played.position("/Earth/Ball", 3), Vec3(0, 0.5, 0), 0.003);
        VERIFY_NEAR(played.position("/Moon/Ball", 3), Vec3(200, 10 - 0.81 * 9, 0), 0.03);
    }

    void theInnermostRootWinsAndWorldsNeverTouch() {
        Played played(sceneOf(floorNode + R"(,
            {"id": 1, "name": "House", "type": "physics_root", "children": [900, 2, 3]},
            {"id": 2, "name": "Dream", "type": "physics_root", "gravity": [0, -2, 0], "children": [3]},
            {"id": 5, "name": "Garden", "children": [3]},
            {"id": 3, "name": "Shelf", "children": [4]},
            {"id": 4, "name": "Ball", "position": [0, 1, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}})"));
        QCOMPARE(worldOf(played, "/House/Shelf/Ball"), "/House");
        QCOMPARE(worldOf(played, "/House/Dream/Shelf/Ball"), "/House/Dream");
        QCOMPARE(worldOf(played, "/House/Dream"), "/House/Dream");
        QCOMPARE(worldOf(played, "/Garden/Shelf/Ball"), "default");

        VERIFY_NEAR(played.position("/House/Shelf/Ball", 2), Vec3(0, 0.5, 0), 0.003);
        VERIFY_NEAR(played.velocity("/House/Dream/Shelf/Ball", 2), Vec3(0, -4, 0), 1e-9);
        VERIFY_NEAR(played.velocity("/Garden/Shelf/Ball", 2), Vec3(0, -19.62, 0), 1e-9);
        VERIFY_FAILS(played.playback().findWorld("/House/Shelf"), "it belongs to the world /House");
        VERIFY_FAILS(played.playback().findWorld("/Shed"), "unknown world");
    }

    void aWorldSimulatesInTheFrameOfItsRoot() {
        Played played(with(sceneOf(twoWorldNodes), "/Moon:rotation=0,0,90"));
        VERIFY_NEAR(played.velocity("/Moon/Ball", 1), Vec3(1.62, 0, 0), 1e-9);
        VERIFY_NEAR(played.position("/Moon/Ball", 6), Vec3(199.5, 0, 0), 0.003);
    }

    void aBodyCarriesARootWhoseWorldFeelsNothing() {
        Played played(sceneOf(R"(
            {"id": 1, "name": "Lift", "shape": {"type": "box"}, "body": {"type": "dynamic"}, "children": [2]},
            {"id": 2, "name": "Cabin", "type": "physics_root", "gravity": [0, 0, 0], "children": [3]},
            {"id": 3, "name": "Fly", "shape": {"type": "sphere"}, "body": {"type": "dynamic", "velocity": [1, 0, 0]}})"));
        VERIFY_NEAR(played.position("/Lift/Cabin/Fly", 2), played.position("/Lift", 2) + Vec3(2, 0, 0), 1e-9);
        VERIFY_NEAR(played.velocity("/Lift/Cabin/Fly", 2), Vec3(1, -19.62, 0), 1e-5);
    }

    void theDefaultWorldKeepsItsIdentityAndSettingsWhenTheNodesAreReplaced() {
        const Scene first = with(with(looseBall(), "/:gravity=0,3,0"), "/:physics_hz=50");
        Played played(first);
        const WorldId id = played.playback().worlds[played.playback().registry.worldOf(pathIn(first, "/Ball"))].id;

        const Scene emptied = must(removeNodes(first, first.roots()));
        played.load(emptied);
        QCOMPARE(played.playback().registry.find(id), played.playback().registry.defaultWorld());
        QVERIFY(!played.playback().worlds.front().run);

        const Scene second = must(insertScene(emptied, with(looseBall(), "/Ball:name=Other"), {})).scene;
        played.load(second);
        const std::size_t world = played.playback().registry.worldOf(pathIn(second, "/Other"));
        QCOMPARE(world, played.playback().registry.find(id));
        QCOMPARE(played.playback().worlds[world].def->stepsPerSecond, 50.0);
        VERIFY_NEAR(played.velocity("/Other", 1), Vec3(0, 3, 0), 1e-9);
        QVERIFY(second.versions().topology > first.versions().topology);
    }

    void aPathInNoSceneGetsTheDefaultWorldWhichCanBeSteppedByHand() {
        const Plan plan = planWorlds({}, Backends::discover());
        QCOMPARE(plan.registry.worldOf(Path{NodeId{77}}), plan.registry.defaultWorld());

        const auto world = plan.worlds[plan.registry.defaultWorld()].def->buildWorld();
        world->addBody(0, {.type = BodyType::Dynamic}, cook({.type = ColliderType::Box, .dynamic = true}), {});
        for (int step = 0; step < 120; ++step)
            world->step();
        VERIFY_NEAR(world->stateOf(0).velocity, Vec3(0, -9.81, 0), 1e-9);
    }

    void aBackendWorldIsBuiltOnlyWhenSomethingMustBeStepped() {
        CountingBackend backend;
        Played played(sceneOf(twoWorldNodes + R"(,
                          {"id": 4, "name": "Empty", "type": "physics_root"},
                          {"id": 5, "name": "Still", "type": "physics_root", "children": [900]})"),
                      {0, backend.backends()});
        QCOMPARE(played.playback().registry.entries().size(), 4U + 2);
        QCOMPARE(backend.built, 0);
        played.at(0.1);
        QCOMPARE(backend.built, 2);
    }

    void aRootIsRegisteredOnEnteringAndItsWorldDroppedOnLeaving() {
        CountingBackend backend;
        const Scene both = sceneOf(twoWorldNodes);
        const Path moon = pathIn(both, "/Moon");
        {
            Played played(both, {0, backend.backends()});
            const auto runOf = [&](const Path& path) {
                return std::weak_ptr(played.playback().worlds[played.playback().registry.worldOf(path)].run);
            };
            const auto earth = runOf(pathIn(both, "/Earth/Ball"));
            const auto left = runOf(moon);
            played.at(0.1);
            QCOMPARE(backend.alive, 2);

            played.load(must(removeNodes(both, moon)));
            QVERIFY(left.expired() && played.playback().registry.find({moon}) == noIndex);
            QCOMPARE(backend.alive, 1);

            played.load(both);
            played.load(both);
            QCOMPARE(played.playback().registry.entries().size(), 2U + 2);
            QVERIFY(!earth.expired() && runOf(pathIn(both, "/Earth")).lock() == earth.lock());
            VERIFY_NEAR(played.velocity("/Moon/Ball", 1), Vec3(0, -1.62, 0), 1e-9);
            QCOMPARE(backend.built, 3);
        }
        QCOMPARE(backend.alive, 0);
    }

    void noWorldOutlivesManyEditsInTheBackground() {
        CountingBackend backend;
        {
            const Scene scene = sceneOf(twoWorldNodes);
            Played played(scene, {2, backend.backends()});
            for (int mass = 1; mass <= 30; ++mass) {
                played.load(with(scene, fmt::format("/Moon/Ball:body.mass={}", mass)));
                played.simulation().request(played.playback(), 3600);
                played.at(0.1);
                QVERIFY2(backend.alive <= 4, "two in the scene, and one that each worker may be finishing with");
            }
        }
        QCOMPARE(backend.built, 60);
        QCOMPARE(backend.alive, 0);
    }

    void backendsAreChosenByPrecedence() {
        const Backends backends{{{"fast"}, {"exact"}}, {"simple"}};
        Warnings warnings;
        QCOMPARE(backends.choose("Exact", "simple", warnings).name, "exact");
        QCOMPARE(backends.choose("", "simple", warnings).name, "simple");
        QCOMPARE(backends.choose("", "", warnings).name, "fast");
        QCOMPARE(Backends({}, {"simple"}).choose("", "", warnings).name, "simple");
        QVERIFY(warnings.empty());

        QCOMPARE(backends.choose("warp", "exact", warnings).name, "exact");
        QCOMPARE(backends.choose("warp", "magic", warnings).name, "fast");
        QCOMPARE(warnings.size(), 2U);
        VERIFY_MENTIONS(warnings[0], "warp");
        VERIFY_MENTIONS(warnings[1], "magic");
        QCOMPARE(Backends::discover().choose("", "", warnings).name, "bullet");
    }

    void rootsAndSettingsNameTheirBackends() {
        const Scene scene = with(with(sceneOf(twoWorldNodes), "/:physics_backend=simple"), "/Moon:backend=exact");
        const Plan plan = planWorlds(with(scene, "/Earth:backend=warp"), {{{"fast"}, {"exact"}}, {"simple"}});
        QCOMPARE(plan.worlds[0].def->backend.name, "simple");
        QCOMPARE(plan.worlds[1].def->backend.name, "simple");
        QCOMPARE(plan.worlds[2].def->backend.name, "exact");
        VERIFY_MENTIONS(plan.warnings, "warp");
    }

    void aFactoryBypassesThePrecedenceForOneRoot() {
        CountingBackend backend;
        const Scene scene = with(sceneOf(twoWorldNodes), "/Moon:backend=bullet");
        SimulationOptions options{.threads = 0};
        options.backends.factories[pathIn(scene, "/Moon")] = backend.factory();
        Played played(scene, options);
        VERIFY_NEAR(played.velocity("/Moon/Ball", 1), Vec3(0, -1.62, 0), 1e-9);
        QCOMPARE(backend.built, 1);
        QCOMPARE(backend.steps, 120);
    }

    void surprisingSetUpsAreWarnedOfOncePerNode() {
        const auto warningsFor = [](const Scene& scene) { return planWorlds(scene, Backends::discover()).warnings; };
        const Scene scene = sceneOf(twoWorldNodes);
        const auto keyed = [&](const AttributeInfo& attribute) {
            return must(setTrack(scene, NodeId{3}, attribute, {{0, Vec3(1)}, {1, Vec3(2)}}));
        };
        QVERIFY(warningsFor(scene).empty());
        QCOMPARE(warningsFor(with(scene, "/Moon/Ball:shape.type=none")),
                 Warnings{"/Earth/Ball has a body but no shape, so it collides with nothing"});
        VERIFY_MENTIONS(warningsFor(with(with(scene, "/Moon/Ball:shape.type=none"), "/Moon/Ball:collider.type=hulls")),
                        "no shape");
        QVERIFY(warningsFor(keyed(attr::scale)).empty());
        VERIFY_MENTIONS(warningsFor(keyed(attr::position)), "only say where it starts");
        VERIFY_MENTIONS(warningsFor(sceneOf(R"({"id": 1, "body": {"mass": 2}})")), "no body.type");
    }

    void aCastFromBeyondTheBuiltInRangeExplainsAShapeWithoutItsCollider() {
        Played played(sceneOf(
            R"({"id": 1, "shape": {"type": "box"}, "body": {"type": "static"}, "collider": {"offset": [10, 0, 0]}})",
            R"("settings": {"physics_backend": "builtin"})"));
        Query cast;
        cast.kind = QueryKind::SphereCast;
        cast.origin = {0, 5e6, 0};
        cast.direction = {0, -1, 0};
        cast.maxDistance = 1e7;
        cast.radius = 0.5;
        const QueryResult result = must(runQuery(played.at(0), cast));
        QVERIFY(result.hits.empty() && result.skipped.size() == 1);
        QVERIFY(result.skipped.front().reason == SkipReason::NoCollider);
    }
};

ORRERY_SUITE(WorldsTest)

} // namespace orrery::test

#include "worlds_test.moc"
