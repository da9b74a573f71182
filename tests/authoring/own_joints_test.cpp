#include "engine/authoring/create.h"
#include "engine/authoring/joints/joint_handles.h"
#include "engine/authoring/physics/physics_edits.h"
#include "engine/authoring/structure.h"
#include "engine/authoring/transform.h"
#include "engine/scene/attributes/transform.h"
#include "tests/authoring/fixtures.h"
#include "tests/script/authored.h"
#include "tests/support/joint_presets.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

/// A door whose hinge, at (0, 1, 0), is a child of `hingeParent`.
Scene doorway(std::string_view hingeParent = "/") {
    const Scene scene = sceneOf(R"(
        {"id": 1, "name": "Frame", "position": [-0.5, 1, 0], "shape": {"type": "box"}, "body": {"type": "static"}},
        {"id": 2, "name": "Door", "position": [0.5, 1, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
        {"id": 3, "name": "Hinge", "type": "joint", "position": [0, 1, 0], "rotation": [-90, 0, 0],
         "joint": {"type": "hinge", "a": 2, "b": 1}},
        {"id": 4, "name": "Fittings", "position": [3, 0, 1], "rotation": [0, 40, 0], "scale": [2, 2, 2]},
        {"id": 5, "name": "Moon", "type": "physics_root"})");
    return must(reparent(scene, pathsIn(scene, {"/Hinge"}), pathIn(scene, hingeParent))).scene;
}

Scene doorUnderItsHinge() {
    const Scene scene = doorway();
    return must(reparent(scene, pathsIn(scene, {"/Door"}), pathIn(scene, "/Hinge"))).scene;
}

Scene hangingChain() {
    return sceneOf(R"(
        {"id": 1, "name": "A", "position": [0, -1, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
        {"id": 2, "name": "B", "position": [0, -3, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
        {"id": 3, "name": "C", "position": [0, -5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
        {"id": 4, "name": "JA", "type": "joint", "joint": {"type": "hinge", "a": 1}},
        {"id": 5, "name": "JB", "type": "joint", "position": [0, -2, 0],
         "joint": {"type": "hinge", "a": 2, "b": 1, "follows": 4}},
        {"id": 6, "name": "JC", "type": "joint", "position": [0, -4, 0],
         "joint": {"type": "hinge", "a": 3, "b": 2, "follows": 5}})");
}

Pose poseOfNode(const Scene& scene, std::int64_t id) {
    const Tableau tableau = snapshotOf(scene);
    return tableau.placements[tableau.timeline->occurrences().ofNode(NodeId{id}).front()].pose;
}

/// `Hinge:Door+Frame` for each joint in order of ID, with the one that it follows.
std::string jointsIn(const Scene& scene) {
    std::vector<std::string> lines;
    scene.nodes().forEach([&](const Node& node) {
        const auto nameOf = [&](const Attribute<NodeId>& end) {
            return node.get(end) == noNode ? std::string() : scene.node(node.get(end)).name;
        };
        if (node.type == NodeType::Joint)
            lines.push_back(
                fmt::format("{}:{}+{}{}", node.name, nameOf(attr::jointA), nameOf(attr::jointB),
                            node.get(attr::jointFollows) == noNode ? "" : '>' + nameOf(attr::jointFollows)));
    });
    return fmt::to_string(fmt::join(lines, ", "));
}

Scene cart() {
    return sceneOf(R"(
        {"id": 1, "name": "Deck", "position": [0, 1, 0], "shape": {"type": "box", "size": [2, 0.4, 4]},
         "body": {"type": "dynamic"}},
        {"id": 2, "name": "Tyre", "position": [1.2, 0.5, 1.5], "rotation": [0, 0, 90],
         "shape": {"type": "cylinder", "radius": 0.5, "height": 0.2}, "body": {"type": "dynamic"}},
        {"id": 3, "name": "Ball", "position": [-1.5, 0.5, 1.5], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}},
        {"id": 4, "name": "Roof", "position": [0, 5, 0], "shape": {"type": "box", "size": [20, 1, 20]},
         "body": {"type": "static"}})");
}

JointFigure figureAdded(const Edited& added) {
    const Tableau tableau = snapshotOf(added.scene);
    return startingFigureOf(tableau, tableau.timeline->occurrences().find(added.selection.front()));
}

} // namespace

class OwnJointsTest : public QObject {
    Q_OBJECT

private slots:
    void aHingeGoesWithItsDoorFromAnywhereInTheHierarchy() {
        for (const Scene& scene :
             {doorway(), doorway("/Frame"), doorway("/Door"), doorway("/Fittings"), doorUnderItsHinge()}) {
            const Tableau tableau = snapshotOf(scene);
            const std::array door{
                tableau.timeline->occurrences().pathOf(tableau.timeline->occurrences().ofNode(NodeId{2})[0])};
            const Scene moved = must(translate(tableau, door, {1, 2, 3}, {}));
            VERIFY_NEAR(poseOfNode(moved, 2).position, Vec3(1.5, 3, 3), 1e-9);
            VERIFY_NEAR(poseOfNode(moved, 3).position, Vec3(1, 3, 3), 1e-9);
            QCOMPARE(poseOfNode(moved, 1), poseOfNode(scene, 1));

            const Scene turned = must(rotate(tableau, door, {0.5, 1, 0}, {0, 0, 1}, 90, {}));
            VERIFY_NEAR(poseOfNode(turned, 2).position, Vec3(0.5, 1, 0), 1e-9);
            VERIFY_NEAR(poseOfNode(turned, 3).position, Vec3(0.5, 0.5, 0), 1e-9);
            VERIFY_NEAR(poseOfNode(turned, 3).rotation * unitAxis(2), Vec3(-1, 0, 0), 1e-9);

            const Scene wider = must(scale(tableau, door, {0.5, 1, 0}, noRotation, Vec3(3), {}));
            VERIFY_NEAR(poseOfNode(wider, 3).position, Vec3(-1, 1, 0), 1e-9);
            VERIFY_NEAR(poseOfNode(must(dropToSurface(tableau, door, {})), 3).position, Vec3(0, 0.5, 0), 1e-6);
        }
    }

    void aTypedPositionTakesTheHingeAlong() {
        const Scene scene = must(setTransformValues(Timeline(doorway("/Fittings")), std::array{NodeId{2}},
                                                    attr::position, [](const Value&) { return Vec3(4.5, 1, 0); }, {}));
        VERIFY_NEAR(poseOfNode(scene, 3).position, Vec3(4, 1, 0), 1e-9);
    }

    void aHingeMovesOnceAndNotWhenLockedOrWithItsFrame() {
        const auto hingeAfter = [](const Scene& scene, std::initializer_list<std::string_view> paths) {
            return poseOfNode(must(translate(snapshotOf(scene), pathsIn(scene, paths), {1, 0, 0}, {})), 3).position;
        };
        QCOMPARE(hingeAfter(doorway(), {"/Door", "/Hinge"}), Vec3(1, 1, 0));
        QCOMPARE(hingeAfter(doorway(), {"/Door", "/Frame"}), Vec3(1, 1, 0));
        QCOMPARE(hingeAfter(doorway(), {"/Frame"}), Vec3(0, 1, 0));
        QCOMPARE(hingeAfter(with(doorway(), "/Hinge:locked=true"), {"/Door"}), Vec3(0, 1, 0));
        const Scene reversed = with(with(doorway(), "/Hinge:joint.a=1"), "/Hinge:joint.b=2");
        QCOMPARE(hingeAfter(reversed, {"/Door"}), Vec3(1, 1, 0));
        const Scene rope = with(doorway(), "/Hinge:joint.type=distance");
        QCOMPARE(hingeAfter(rope, {"/Door"}), Vec3(0, 1, 0));
        QCOMPARE(hingeAfter(rope, {"/Frame"}), Vec3(1, 1, 0));
    }

    void aMiddleLinkTakesTheJointThatHoldsItAndNothingSnaps() {
        const Scene scene = must(translate(snapshotOf(hangingChain()), pathsIn(hangingChain(), {"/B"}), {1, 0, 0}, {}));
        QCOMPARE(poseOfNode(scene, 5).position, Vec3(1, -2, 0));
        for (const char* name : {"/A", "/C", "/JA", "/JC"})
            QCOMPARE(nodeIn(scene, name), nodeIn(hangingChain(), name));
        VERIFY_NEAR(Played(scene).position("/C", 0.02), Vec3(0, -5, 0), 0.005);
    }

    void aCopyGetsItsOwnHinge() {
        for (const Scene& scene : {doorway(), doorway("/Frame"), doorway("/Fittings"), doorUnderItsHinge()}) {
            const Occurrences occurrences(scene);
            const std::array door{occurrences.pathOf(occurrences.ofNode(NodeId{2})[0])};
            const Edited copied = must(duplicate(scene, door));
            QCOMPARE(jointsIn(copied.scene), "Hinge:Door+Frame, Hinge 2:Door 2+Frame");
            QCOMPARE(copied.selection.size(), 1U);
            QCOMPARE(Occurrences(copied.scene).size(), occurrences.size() + 2);

            const Scene pasted = must(insertScene({}, must(extractScene(scene, door)), {})).scene;
            QCOMPARE(jointsIn(pasted), "Hinge:Door+");
            VERIFY_NEAR(placementIn(pasted, "/Hinge").pose.position, Vec3(0, 1, 0), 1e-9);
        }
        const Scene row = must(array(doorway("/Fittings"), pathsIn(doorway(), {"/Door"}), 3, {0, 0, 2})).scene;
        VERIFY_NEAR(placementIn(row, "/Fittings/Hinge 3").pose.position, Vec3(0, 1, 4), 1e-9);
    }

    void copiedLinksKeepTheirJointsAndGearing() {
        const Scene scene = must(duplicate(hangingChain(), pathsIn(hangingChain(), {"/B", "/C"}))).scene;
        QCOMPARE(jointsIn(scene), jointsIn(hangingChain()) + ", JB 2:B 2+A>JA, JC 2:C 2+B 2>JB 2");
    }

    void aHingeIsDeletedAndRehomedWithItsDoor() {
        const Scene scene = doorway("/Fittings");
        const auto door = pathsIn(scene, {"/Door"});
        QCOMPARE(outline(must(unlinkHere(scene, door)).scene), "Frame Fittings Moon");
        QCOMPARE(outline(must(deleteEverywhere(scene, door)).scene), "Frame Fittings Moon");
        QCOMPARE(jointsIn(must(unlinkHere(scene, pathsIn(scene, {"/Frame"}))).scene), "Hinge:Door+");
        QCOMPARE(outline(must(reparent(scene, door, {}, 0)).scene), "Door Frame Fittings(Hinge) Moon");

        const Edited moved = must(reparent(scene, pathsIn(scene, {"/Frame", "/Door"}), pathIn(scene, "/Moon")));
        QCOMPARE(outline(moved.scene), "Fittings Moon(Frame Door Hinge)");
        QCOMPARE(moved.selection.size(), 2U);
        VERIFY_NEAR(poseOfNode(moved.scene, 3).position, Vec3(0, 1, 0), 1e-9);
        const Scene wrapped = must(wrapInPhysicsRoot(scene, pathsIn(scene, {"/Frame", "/Door"}))).scene;
        QCOMPARE(Played(wrapped).playback().warnings, Warnings());
    }

    void aScriptSeesToJointsItself() {
        Authored lua(doorway());
        QCOMPARE(lua.run("local door = GameObject.Find('/Door') door:Duplicate() door:DropToSurface() "
                         "door:SetParent(GameObject.Find('/Fittings')) door:Destroy()"),
                 "");
        QCOMPARE(jointsIn(*lua.scene), "Hinge:+Frame");
        QCOMPARE(placementIn(*lua.scene, "/Hinge").pose.position, Vec3(0, 1, 0));
    }

    void newKindsStartWhereTheyWork() {
        const auto added = [](std::string_view kind, std::initializer_list<std::string_view> paths) {
            return must(addJoint(cart(), pathsIn(cart(), paths), jointKind(kind)));
        };
        for (const char* wheel : {"Tyre", "Ball"}) {
            const Edited axle = added("wheel", {"/Deck", std::string("/") + wheel});
            QCOMPARE(jointsIn(axle.scene), fmt::format("Wheel joint:{}+Deck", wheel));
            const Pose anchor = figureAdded(axle).onB;
            VERIFY_NEAR(anchor.position, placementIn(cart(), std::string("/") + wheel).pose.position, 1e-6);
            VERIFY_NEAR(anchor.rotation, quatFromEuler({0, 90, 0}), 1e-9);
        }
        const JointFigure rope = figureAdded(added("distance", {"/Roof", "/Ball"}));
        VERIFY_NEAR(rope.onB.position, Vec3(-1.5, 4.5, 1.5), 1e-6);
        VERIFY_NEAR(rope.onA.position, Vec3(-1.5, 1, 1.5), 1e-6);
        VERIFY_NEAR(figureAdded(added("distance", {"/Ball"})).onB.position, Vec3(-1.5, 3, 1.5), 1e-6);

        const Pose socket = figureAdded(added("cone", {"/Ball"})).onB;
        VERIFY_NEAR(socket.position, Vec3(-1.5, 1, 1.5), 1e-6);
        VERIFY_NEAR(socket.rotation * unitAxis(2), Vec3(0, -1, 0), 1e-9);
        VERIFY_NEAR(figureAdded(added("custom", {"/Ball"})).onB.position, Vec3(-1.5, 0.5, 1.5), 1e-6);
    }

    void aLimitStopsAtItsTwin() {
        using enum JointHandle::Kind;
        const auto dragged = [](const Scene& scene, const JointHandle& handle, double value) {
            const Tableau tableau = snapshotOf(scene);
            const std::size_t joint = tableau.timeline->occurrences().find(pathIn(scene, "/Hinge"));
            return nodeIn(must(setHandleValue(tableau, joint, handle, value)), "/Hinge");
        };
        const Node hinge = dragged(doorway(), {Least, AboutZ}, 80);
        QVERIFY(hinge.get(attr::jointLimited));
        QCOMPARE(hinge.get(attr::jointMinAngle), 45.0);
        QCOMPARE(dragged(doorway(), {Swing}, 400).get(attr::jointSwingLimit), 179.0);

        const Scene custom = with(with(doorway(), "/Hinge:joint.type=custom"), "/Hinge:joint.along_y=limited");
        QCOMPARE(handlesOf(nodeIn(custom, "/Hinge")),
                 (std::vector<JointHandle>{{Anchor}, {Least, AlongY}, {Most, AlongY}, {Axis}}));
        QCOMPARE(dragged(custom, {Most, AlongY}, 0.25).get(attr::jointMaxOffsets), Vec3(1, 0.25, 1));
    }
};

ORRERY_SUITE(OwnJointsTest)

} // namespace orrery::test

#include "own_joints_test.moc"
