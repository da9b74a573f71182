#include "engine/authoring/create.h"
#include "engine/authoring/physics/bake.h"
#include "engine/authoring/physics/physics_edits.h"
#include "engine/authoring/structure.h"
#include "engine/authoring/transform.h"
#include "engine/physics/layers.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/layer_settings.h"
#include "tests/authoring/fixtures.h"
#include "tests/support/joint_presets.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

/// Two boxes that a hinge holds face to face, in a group that two weightless worlds share. The Moon is turned.
Scene sharedPair() {
    return sceneOf(R"(
        {"id": 1, "name": "Earth", "type": "physics_root", "gravity": [0, 0, 0], "children": [3]},
        {"id": 2, "name": "Moon", "type": "physics_root", "gravity": [0, 0, 0], "position": [20, 0, 0],
         "rotation": [0, 90, 0], "children": [3]},
        {"id": 3, "name": "Pair", "children": [4, 5, 6]},
        {"id": 4, "name": "A", "shape": {"type": "box"}, "body": {"type": "dynamic", "mass": 2}},
        {"id": 5, "name": "B", "position": [1, 0, 0], "shape": {"type": "box"}, "body": {"type": "dynamic", "mass": 2}},
        {"id": 6, "name": "Hinge", "type": "joint", "position": [0.5, 0, 0], "joint": {"type": "hinge", "a": 4, "b": 5}},
        {"id": 7, "name": "Mars", "type": "physics_root", "gravity": [0, 0, 0]})",
                   R"("settings": {"duration": 1})");
}

/// Through its middle at 0.5 s.
Scene pushed(const Scene& scene, std::string_view body, const Vec3& impulse) {
    const Tableau tableau = snapshotOf(scene, 0.5);
    const std::size_t occurrence = tableau.timeline->occurrences().find(pathIn(scene, body));
    return must(addPush(tableau, occurrence, tableau.placements[occurrence].pose.position, impulse)).scene;
}

Scene pushedOnTheMoon() {
    return pushed(sharedPair(), "/Moon/Pair/A", {0, 0, -4});
}

/// Each joint with the bodies that it holds and each push that acts, as the simulation sees them, then the warnings.
std::string wiring(const Scene& scene) {
    const Played played(scene);
    std::vector<std::string> lines;
    for (const PlayedWorld& world : played.playback().worlds) {
        const auto pathOf = [&](std::size_t body) {
            return body == noIndex ? "world" : played.pathOf(world.bodies[body]);
        };
        for (const WorldJoint& joint : world.def->joints)
            lines.push_back(pathOf(joint.a) + '+' + pathOf(joint.b));
        for (const PushDef& push : world.def->pushes)
            lines.push_back('>' + pathOf(push.body));
    }
    std::ranges::copy(played.playback().warnings, std::back_inserter(lines));
    return fmt::to_string(fmt::join(lines, " "));
}

const std::string onEarth = "/Earth/Pair/A+/Earth/Pair/B ";
const std::string onTheMoon = "/Moon/Pair/A+/Moon/Pair/B >/Moon/Pair/A";

Scene carriedBall() {
    return sceneOf(R"({"id": 1, "name": "Ball", "shape": {"type": "sphere"},
        "tracks": {"position": [{"time": 0, "value": [0, 0, 0]}, {"time": 1, "value": [2, 0, 0]}]}})",
                   R"("settings": {"duration": 2, "fps": 10, "gravity": [0, 0, 0]})");
}

} // namespace

class PhysicsEditsTest : public QObject {
    Q_OBJECT

private slots:
    void aPushActsOnOnePathAlongTheArrow() {
        const Scene scene = pushedOnTheMoon();
        QCOMPARE(wiring(scene), onEarth + onTheMoon);
        QCOMPARE(nodeIn(scene, "/Moon/Pair/A/Push").get(attr::pushImpulse), Vec3(4, 0, 0));
        Played played(scene);
        VERIFY_NEAR(played.velocity("/Moon/Pair/B", 0.4), Vec3(0), 1e-9);
        VERIFY_NEAR(played.velocity("/Moon/Pair/B", 1), Vec3(0, 0, -1), 0.01);
        VERIFY_NEAR(played.velocity("/Earth/Pair/B", 1), Vec3(0), 1e-9);
        VERIFY_FAILS(addPush(snapshotOf(sceneOf(floorNode)), 0, Vec3(0), Vec3(1)), "only a dynamic body");
    }

    void copiesReferToEachOther() {
        const Scene scene = pushedOnTheMoon();
        const auto moonPair = pathsIn(scene, {"/Moon/Pair"});
        QCOMPARE(wiring(must(array(scene, moonPair, 2, {0, 3, 0})).scene),
                 onEarth + "/Moon/Pair/A+/Moon/Pair/B /Moon/Pair 2/A+/Moon/Pair 2/B >/Moon/Pair/A >/Moon/Pair 2/A");
        QCOMPARE(outline(must(duplicate(scene, pathsIn(scene, {"/Earth/Pair"}))).scene, pathIn(scene, "/Earth")),
                 "Pair*(A(Push) B Hinge) Pair 2(A B Hinge)");
        QCOMPARE(wiring(must(duplicate(scene, pathsIn(scene, {"/Moon"}))).scene),
                 onEarth + onTheMoon + " /Moon 2/Pair/A+/Moon 2/Pair/B >/Moon 2/Pair/A");
    }

    void pastedNodesNeverBindToStrangers() {
        const Scene scene = pushedOnTheMoon();
        const auto pasted = [&](std::initializer_list<std::string_view> paths) {
            const Scene other = sharedPair(); // It uses the same IDs.
            const Scene clip = must(extractScene(scene, pathsIn(scene, paths)));
            return wiring(must(insertScene(other, clip, pathIn(other, "/Mars"))).scene)
                .substr(wiring(other).size() + 1);
        };
        QCOMPARE(pasted({"/Moon/Pair"}), "/Mars/Pair/A+/Mars/Pair/B >/Mars/Pair/A");
        QCOMPARE(pasted({"/Earth/Pair"}), "/Mars/Pair/A+/Mars/Pair/B");
        QCOMPARE(pasted({"/Earth", "/Moon"}),
                 "/Mars/Earth/Pair/A+/Mars/Earth/Pair/B /Mars/Moon/Pair/A+/Mars/Moon/Pair/B >/Mars/Moon/Pair/A");
        VERIFY_MENTIONS(pasted({"/Moon/Pair/Hinge"}), "/Mars/Hinge has no body as joint.a");
    }

    void makingUniqueChangesNoPhysics() {
        const Scene scene = pushed(pushedOnTheMoon(), "/Earth/Pair/B", {1, 0, 0});
        for (const char* path : {"/Moon/Pair", "/Moon/Pair/A", "/Earth/Pair/B", "/Earth/Pair/Hinge"}) {
            const Edited unique = must(makeUnique(scene, pathIn(scene, path)));
            QCOMPARE(wiring(unique.scene), wiring(scene));
            QCOMPARE(unique.selection, pathsIn(unique.scene, {path}));
        }
        QCOMPARE(outline(must(makeUnique(scene, pathIn(scene, "/Moon/Pair"))).scene),
                 "Earth(Pair(A B(Push) Hinge)) Moon(Pair(A(Push) B Hinge)) Mars");
    }

    void aPushFollowsItsPathAndGoesWithIt() {
        const Scene scene = pushedOnTheMoon();
        const auto after = [&](const Result<Edited>& edited) { return must(edited).scene; };
        const auto moonPair = pathsIn(scene, {"/Moon/Pair"});
        const Path mars = pathIn(scene, "/Mars");
        QCOMPARE(wiring(after(reparent(scene, moonPair, mars))), onEarth + "/Mars/Pair/A+/Mars/Pair/B >/Mars/Pair/A");
        QCOMPARE(wiring(after(reparent(scene, pathsIn(scene, {"/Earth/Pair"}), mars))),
                 onTheMoon + " /Mars/Pair/A+/Mars/Pair/B");
        VERIFY_MENTIONS(wiring(after(group(scene, moonPair))), ">/Moon/Group/Pair/A");
        QCOMPARE(outline(after(unlinkHere(scene, moonPair))), "Earth(Pair(A B Hinge)) Moon Mars");
    }

    void jointsGoWhereTheBodiesMeet() {
        const Scene scene = sharedPair();
        const Edited slider =
            must(addJoint(scene, pathsIn(scene, {"/Moon/Pair/B", "/Moon/Pair/A"}), jointKind("slider")));
        QCOMPARE(slider.selection, pathsIn(slider.scene, {"/Moon/Pair/Slider"}));
        VERIFY_MENTIONS(wiring(slider.scene), "/Moon/Pair/B+/Moon/Pair/A");
        const Pose rail = placementIn(slider.scene, "/Moon/Pair/Slider").pose;
        VERIFY_NEAR(rail.position, Vec3(20, 0, -0.5), 1e-6);
        VERIFY_NEAR(rail.rotation * unitAxis(2), Vec3(0, 0, -1), 1e-9);

        const Scene pinned = must(addJoint(scene, pathsIn(scene, {"/Earth/Pair/B"}), jointKind("point"))).scene;
        VERIFY_MENTIONS(wiring(pinned), "/Earth/Pair/B+world");
        VERIFY_NEAR(placementIn(pinned, "/Earth/Pair/Point joint").pose.position, Vec3(1, 0.5, 0), 1e-6);

        const auto join = [&](std::initializer_list<std::string_view> paths) {
            return addJoint(with(scene, "/Earth/Pair/A:body.type=static"), pathsIn(scene, paths), jointKind("fixed"));
        };
        VERIFY_FAILS(join({}), "select two bodies");
        VERIFY_FAILS(join({"/Earth/Pair"}), "has no body");
        VERIFY_FAILS(join({"/Earth/Pair/A"}), "needs a dynamic body");
        VERIFY_FAILS(join({"/Earth/Pair/A", "/Moon/Pair/B"}), "from the world /Earth into /Moon");
    }

    void aJointHoldsTheWheelThatWasSelected() {
        const Scene car = sceneOf(R"(
            {"id": 1, "name": "Hull", "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 2, "name": "Left", "position": [0, 0, -1], "children": [4]},
            {"id": 3, "name": "Right", "position": [0, 0, 1], "children": [4]},
            {"id": 4, "name": "Wheel", "shape": {"type": "sphere"}, "body": {"type": "dynamic"}})");
        QCOMPARE(wiring(must(addJoint(car, pathsIn(car, {"/Right/Wheel", "/Hull"}), jointKind("hinge"))).scene),
                 "/Right/Wheel+/Hull");
    }

    void flatJointsLieInTheirPlane() {
        const Scene scene = sceneOf(R"(
            {"id": 1, "name": "Flat", "type": "physics_root_2d", "rotation": [0, 90, 0], "children": [2, 3]},
            {"id": 2, "name": "A", "shape": {"type": "box"}, "body": {"type": "static", "dimensions": 2}},
            {"id": 3, "name": "B", "position": [0, 3, 5], "shape": {"type": "box"},
             "body": {"type": "dynamic", "dimensions": 2}})");
        for (const auto& [type, axis] : {std::pair("hinge", Vec3(1, 0, 0)), {"slider", {0, 1, 0}}}) {
            const Edited joined = must(addJoint(scene, pathsIn(scene, {"/Flat/A", "/Flat/B"}), jointKind(type)));
            QCOMPARE(wiring(joined.scene), "/Flat/B+/Flat/A");
            const std::string joint = formatPath(joined.scene, joined.selection.front());
            VERIFY_NEAR(placementIn(joined.scene, joint).pose.rotation * unitAxis(2), axis, 1e-9);
        }
    }

    void jointsComeAlongToANewStart() {
        Played played(pushedOnTheMoon());
        const Moment moment = played.at(1);
        const Scene scene =
            must(useAsStart(moment, pathsIn(pushedOnTheMoon(), {"/Moon"}), SharedBodies::MakeUnique)).scene;
        QCOMPARE(wiring(scene), onEarth + onTheMoon);
        VERIFY_NEAR(placementIn(scene, "/Moon/Pair/Hinge").pose.position, Vec3(20, 0, -1), 0.01);
        QCOMPARE(placementIn(scene, "/Earth/Pair/Hinge").pose.position, Vec3(0.5, 0, 0));
    }

    void aReleaseThrowsAndCanBeMoved() {
        const std::vector<NodeId> ball{NodeId{1}};
        VERIFY_FAILS(releaseAt(carriedBall(), ball, 0), "playhead");
        const Scene late = must(releaseAt(carriedBall(), ball, 0.8));
        const Scene scene = must(releaseAt(late, ball, 0.5));
        QCOMPARE(keysOf(nodeIn(scene, "/Ball"), attr::bodyType), "0=3 0.5=2");
        QCOMPARE(nodeIn(must(releaseAt(scene, ball, 0.8)), "/Ball"), nodeIn(late, "/Ball"));
        Played played(scene);
        VERIFY_NEAR(played.position("/Ball", 2), Vec3(4, 0, 0), 1e-6);

        const Scene baked = must(bakeToKeys(played.simulation().playback(), pathsIn(scene, {"/"}))).scene;
        QVERIFY(!nodeIn(baked, "/Ball").isSimulated());
        VERIFY_NEAR(placementIn(baked, "/Ball", 2).pose.position, Vec3(4, 0, 0), 1e-6);
        QVERIFY(!nodeIn(must(addFittedBody(scene, ball, BodyType::Static)), "/Ball").isSimulated());
    }

    void gizmosEditWhatPhysicsStartsFrom() {
        const Scene thrown = must(releaseAt(carriedBall(), std::array{NodeId{1}}, 0.5));
        const auto moved = [&](const Scene& scene, double time) {
            return nodeIn(must(translate(snapshotOf(scene, time), pathsIn(scene, {"/Ball"}), {9, 0, 0}, {time, true})),
                          "/Ball");
        };
        QCOMPARE(keysOf(moved(thrown, 0.25), attr::position), "0=0 0.25=9.5 1=2");
        QCOMPARE(keysOf(moved(thrown, 1.5), attr::position), "0=0 0.5=10 1=2");

        Node walker = newCharacter();
        walker.name = "Ball";
        const Scene walking = must(addNode({}, walker, {})).scene;
        QCOMPARE(moved(walking, 1).get(attr::position).x, 9.0);
        QVERIFY(moved(walking, 1).tracks.empty());
        const auto steered = [&](const Scene& scene) {
            const auto faster = [](const Value&) { return Vec3(3, 0, 0); };
            return nodeIn(must(setValues(scene, scene.roots(), attr::bodyVelocity, faster, {1, true})), "/Ball");
        };
        QCOMPARE(keysOf(steered(walking), attr::bodyVelocity), "0=1 1=3");
        QCOMPARE(steered(with(walking, "/Ball:body.type=dynamic")).get(attr::bodyVelocity).x, 3.0);
    }

    void layersAreNamedOnce() {
        const Scene named = must(renameLayer(must(renameLayer({}, 3, "Debris")), 0, "Ground"));
        QCOMPARE(layerName(named.settings(), 3), "Debris");
        QCOMPARE(must(renameLayer(named, 3, "")).settings().get(attr::layerNames), "Ground");
        VERIFY_FAILS(renameLayer(named, 1, "debris"), "layer 3 is already called");
        VERIFY_FAILS(renameLayer(named, 32, "Sky"), "no layer 32");
        const Scene apart = must(setLayersCollide(named, 3, 0, false));
        QVERIFY(layerMatrixOf(apart.settings()).ignores(0, 3));
        QCOMPARE(must(setLayersCollide(apart, 0, 3, true)).settings(), named.settings());
    }
};

ORRERY_SUITE(PhysicsEditsTest)

} // namespace orrery::test

#include "physics_edits_test.moc"
