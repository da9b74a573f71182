#include "engine/authoring/create.h"
#include "engine/authoring/physics/flat.h"
#include "engine/authoring/structure.h"
#include "engine/physics/backends/box2d/box2d_world.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/settings.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

/// `/Board` (2D) holds `Room` (3D), which holds `Inner` (2D). A 2D disc and a 3D ball are in each, and in `/Loose`.
const std::string nestedRoots = R"(
    {"id": 1, "name": "Board", "type": "physics_root_2d", "gravity": [0, -2], "children": [2, 10, 11]},
    {"id": 2, "name": "Room", "type": "physics_root", "position": [10, 0, 0], "children": [3, 10, 11]},
    {"id": 3, "name": "Inner", "type": "physics_root_2d", "position": [10, 0, 0], "children": [10, 11]},
    {"id": 4, "name": "Loose", "position": [-10, 0, 0], "children": [10, 11]},
    {"id": 10, "name": "Disc", "shape": {"type": "sphere"}, "body": {"type": "dynamic", "dimensions": 2}},
    {"id": 11, "name": "Ball", "shape": {"type": "sphere"}, "body": {"type": "dynamic"}})";

const std::string flatFloor = R"({"id": 900, "name": "Floor", "position": [0, -0.5, -5],
    "shape": {"type": "box", "size": [100, 1, 1]}, "body": {"type": "static", "dimensions": 2}})";

std::string crate(int id, const Vec3& at, std::string_view more = "") {
    return fmt::format(R"(, {{"id": {0}, "name": "Crate{0}", "position": [{1}, {2}, {3}], "shape": {{"type": "box"}},
                              "body": {{"type": "dynamic", "dimensions": 2}} {4}}})",
                       id, at.x, at.y, at.z, more);
}

const PlayedWorld& worldOf(const Played& played, std::string_view path) {
    return played.playback().worlds[played.playback().worldOf(played.occurrence(path))];
}

} // namespace

class FlatWorldsTest : public QObject {
    Q_OBJECT
private slots:
    void eachBodyFindsTheInnermostRootOfItsKind() {
        Played played(sceneOf(nestedRoots));
        for (const auto& [path, world, gravity] : {std::tuple("/Board/Disc", "/Board", 2.0),
                                                   {"/Board/Ball", "default", 9.81},
                                                   {"/Board/Room/Disc", "/Board", 2.0},
                                                   {"/Board/Room/Inner/Disc", "/Board/Room/Inner", 9.81},
                                                   {"/Board/Room/Inner/Ball", "/Board/Room", 9.81},
                                                   {"/Loose/Disc", "default2d", 9.81}}) {
            QCOMPARE(worldName(played.playback().scene(), worldOf(played, path).id), world);
            VERIFY_NEAR(played.velocity(path, 2), Vec3(0, -2 * gravity, 0), 1e-3);
        }
    }

    void worldsAreRegisteredWhileTheyAreInTheScene() {
        const Scene scene = sceneOf(nestedRoots);
        Played played(scene);
        const WorldRegistry before = played.playback().registry;
        const WorldId board{pathIn(scene, "/Board"), true};
        QCOMPARE(before.worldOf(pathIn(scene, "/Board/Disc")), before.find(board));
        QCOMPARE(before.worldOf(pathIn(scene, "/Loose/Disc")), before.defaultWorld(true));
        QVERIFY(before.defaultWorld(true) != before.defaultWorld() && before.defaultWorld(true) != before.find(board));
        played.load(sceneOf(flatFloor));
        const WorldRegistry& after = played.playback().registry;
        QCOMPARE(after.find(board), noIndex);
        QCOMPARE(after.find(before.entries().back().id), after.defaultWorld(true));
    }

    void aBackendOfTheWrongKindIsPassedOver() {
        Backends backends = Backends::discover();
        backends.native.push_back({"other", makeBox2dWorld, true});
        Warnings warnings;
        QCOMPARE(backends.choose("", "", warnings, true).name, "box2d");
        QCOMPARE(backends.choose("", "bullet", warnings, true).name, "box2d");
        QCOMPARE(backends.choose("", "other", warnings, true).name, "other");
        QCOMPARE(backends.choose("box2d", "other", warnings, true).name, "box2d");
        QVERIFY(warnings.empty());
        QCOMPARE(backends.choose("bullet", "other", warnings, true).name, "other");
        VERIFY_MENTIONS(warnings, "passed over for a 2D world");
    }

    void aTurnedRootCarriesItsPlane() {
        Played played(sceneOf(flatFloor + crate(2, {1, 3, 2}) + R"(,
            {"id": 1, "name": "Wall", "type": "physics_root_2d", "rotation": [0, 90, 0], "children": [900, 2]})"));
        VERIFY_NEAR(played.position("/Wall/Crate2", 3), Vec3(2, 0.5, -1), 0.002);
    }

    void aRestingStackHasNoEventsAtCheckpoints() {
        std::string nodes = flatFloor;
        for (int level = 1; level <= 5; ++level)
            nodes += crate(level, {0.05 * level, level - 0.5, level});
        Played played(sceneOf(nodes));
        played.at(5);
        const auto events = worldOf(played, "/Floor").run->recording().events(0, 600);
        QCOMPARE(events.size(), 5U);
        QVERIFY(std::ranges::all_of(events, [](const Event& event) { return event.step == 1; }));
    }

    void aLateEditResumesWithTheBitsOfAFreshRun() {
        std::string nodes = flatFloor;
        for (int index = 1; index <= 12; ++index)
            nodes += crate(index, {0.3 * (index % 4), 1.6 * index, 0}, R"(, "rotation": [0, 0, 25])");
        const Scene edited = sceneOf(nodes + crate(20, {0.4, 8, 0}, R"(, "spawn": 2.5)"));
        Played played(sceneOf(nodes));
        const std::string before = played.hash("default2d", 4);
        const auto frame = worldOf(played, "/Floor").run->recording().steps(100, 100);
        played.load(edited);
        QCOMPARE(played.hash("default2d", 4), Played(edited).hash("default2d", 4));
        QVERIFY(played.hash("default2d", 4) != before);
        QCOMPARE(worldOf(played, "/Floor").run->recording().steps(100, 100).front().seconds, frame.front().seconds);
    }

    void aWorldThatBlowsUpStopsAlone() {
        Played played(with(sceneOf(nestedRoots), "/Board:gravity=[0,-1e11]"));
        VERIFY_FAILS(played.simulation().await(played.playback(), 1), "blown up");
        const Playback& playback = played.playback();
        QVERIFY(!playback.failureOf(must(playback.findWorld("default2d"))));
    }

    void newBodiesAndRootsTakeTheKindOfWhatIsAroundThem() {
        const std::string shapes = R"(
            {"id": 1, "name": "Board", "type": "physics_root_2d", "gravity": [1, -2], "children": [2, 3]},
            {"id": 2, "name": "Room", "type": "physics_root", "children": [4]},
            {"id": 3, "name": "Flat", "shape": {"type": "box"}}, {"id": 4, "name": "Solid", "shape": {"type": "box"}},
            {"id": 5, "name": "Loose", "shape": {"type": "box"}}, )";
        for (const bool floorIsFlat : {false, true}) {
            const Scene bare = sceneOf(shapes + (floorIsFlat ? flatFloor : floorNode));
            const std::array nodes{idIn(bare, "/Board/Flat"), idIn(bare, "/Board/Room/Solid"), idIn(bare, "/Loose")};
            const Scene scene = must(addFittedBody(bare, nodes, BodyType::Dynamic));
            QCOMPARE(scene.node(nodes[0]).get(attr::bodyDimensions), 2);
            QCOMPARE(scene.node(nodes[1]).get(attr::bodyDimensions), 3);
            QCOMPARE(scene.node(nodes[2]).get(attr::bodyDimensions), floorIsFlat ? 2 : 3);

            const Edited wrapped = must(wrapInPhysicsRoot(scene, std::array{pathIn(scene, "/Board/Flat")}));
            const Node& root = wrapped.scene.node(wrapped.selection.front().back());
            QVERIFY(root.type == NodeType::PhysicsRoot2D);
            QCOMPARE(root.get(attr::gravity2d), Vec3(1, -2, 0));
            VERIFY_FAILS(setDimensions(bare, nodes, 2), "has no body to make 2D");

            Played dropped(must(dropOntoFloor(bare, pathIn(bare, "/Board/Flat"))).scene);
            VERIFY_NEAR(dropped.position("/Board/Flat", 0).z, 0.0, 1e-9);
            QVERIFY(worldOf(dropped, "/Board/Flat").id.isFlat && worldOf(dropped, "/Board/Flat").bodies.size() == 2);
        }
    }
};

ORRERY_SUITE(FlatWorldsTest)

} // namespace orrery::test

#include "flat_worlds_test.moc"
