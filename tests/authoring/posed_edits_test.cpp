#include "engine/authoring/animation/keys.h"
#include "engine/authoring/create.h"
#include "engine/authoring/joints/joint_handles.h"
#include "engine/authoring/physics/bake.h"
#include "engine/authoring/physics/physics_edits.h"
#include "engine/authoring/spaces.h"
#include "engine/authoring/structure.h"
#include "engine/authoring/transform.h"
#include "engine/io/export/model_export.h"
#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/edits.h"
#include "tests/authoring/fixtures.h"
#include "tests/script/authored.h"
#include "tests/support/joint_presets.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

/// Three links along X, posed by two hinges and a slider. Their servos hold them.
Scene posedArm() {
    return sceneOf(R"(
        {"id": 1, "name": "Upper", "position": [1, 5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
        {"id": 2, "name": "Fore", "position": [3, 5, 0], "rotation": [10, 0, 0], "shape": {"type": "box"},
         "body": {"type": "dynamic"}},
        {"id": 3, "name": "Hand", "position": [5, 5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
        {"id": 4, "name": "Shoulder", "type": "joint", "position": [0, 5, 0],
         "joint": {"type": "hinge", "a": 1, "angle": 30, "servo": true, "effort_limited": false}},
        {"id": 5, "name": "Elbow", "type": "joint", "position": [2, 5, 0], "rotation": [-60, 0, 0],
         "joint": {"type": "hinge", "a": 2, "b": 1, "angle": 410, "servo": true, "effort_limited": false}},
        {"id": 6, "name": "Wrist", "type": "joint", "position": [4, 5, 0], "rotation": [0, 90, 0],
         "joint": {"type": "slider", "a": 3, "b": 2, "travel": 0.5, "servo": true, "effort_limited": false}},
        {"id": 7, "name": "Shelf", "position": [0, 0, 9], "rotation": [0, 20, 0]},
        {"id": 8, "name": "Cup", "position": [0, 8, 4], "shape": {"type": "box"}, "body": {"type": "dynamic"}})",
                   R"("settings": {"duration": 1, "fps": 10})");
}

Path pathOfNode(const Scene& scene, std::int64_t id) {
    const Occurrences occurrences(scene);
    return occurrences.pathOf(occurrences.ofNode(NodeId{id}).front());
}

/// The same, as a robot's file has it: each link and joint under the link before.
Scene nestedPosedArm() {
    SceneBuilder draft(posedArm());
    const auto nest = [&](std::int64_t id, std::int64_t parent) {
        Node& node = draft.edit(NodeId{id});
        const Transform local =
            placementOf(posedArm(), {NodeId{parent}}, 0).localOf(placementOf(posedArm(), {node.id}, 0));
        node.set(attr::position, local.position);
        node.set(attr::rotation, local.rotation);
        draft.edit(NodeId{parent}).children.push_back(node.id);
    };
    nest(2, 1);
    nest(5, 1);
    nest(3, 2);
    nest(6, 2);
    return must(draft.freeze());
}

Pose shownPose(const Tableau& tableau, std::int64_t id) {
    return tableau.placements[tableau.timeline->occurrences().ofNode(NodeId{id}).front()].pose;
}

/// How far any of those nodes is in `after` from where `move` takes it in `before`.
double strayOf(const Tableau& before, const Tableau& after, std::initializer_list<std::int64_t> ids,
               const Pose& move = {}) {
    double widest = 0;
    for (const std::int64_t id : ids)
        widest = std::max(
            widest, gap(Placement{move * shownPose(before, id)}.matrix(), Placement{shownPose(after, id)}.matrix()));
    return widest;
}

double strayOf(const Scene& before, const Scene& after, std::initializer_list<std::int64_t> ids = {1, 2, 3, 4, 5, 6},
               const Pose& move = {}) {
    return strayOf(snapshotOf(before), snapshotOf(after), ids, move);
}

/// How far the links move in the first half second, which their servos should prevent.
double driftOf(const Scene& scene) {
    return strayOf(snapshotOf(scene), Played(scene).at(0.5).tableau, {1, 2, 3});
}

} // namespace

class PosedEditsTest : public QObject {
    Q_OBJECT

private slots:
    void aGizmoStartsWhereTheLinkIsShown() {
        const Tableau tableau = snapshotOf(nestedPosedArm(), 0.5);
        const std::size_t hand = tableau.timeline->occurrences().ofNode(NodeId{3}).front();
        VERIFY_NEAR(gap(editablePlacement(tableau, hand).matrix(), placementIn(posedArm(), "/Hand").matrix()), 0, 1e-9);
    }

    void aLinkMovesAsItIsDraggedAndNoOtherDoes() {
        const Scene arm = posedArm();
        const auto fore = pathsIn(arm, {"/Fore"});
        const Scene moved = must(translate(snapshotOf(arm), fore, {0, 0, 1}, {}));
        VERIFY_NEAR(strayOf(arm, moved, {2, 5}, {{0, 0, 1}}), 0, 1e-9);
        VERIFY_NEAR(strayOf(arm, moved, {1, 3, 4, 6}), 0, 1e-9);
        QCOMPARE(nodeIn(moved, "/Upper"), nodeIn(arm, "/Upper"));
        QCOMPARE(nodeIn(moved, "/Fore").attributes.value(attr::rotation), Value(Vec3(10, 0, 0)));
        QCOMPARE(nodeIn(moved, "/Elbow").get(attr::jointAngle), 410.0);
        VERIFY_NEAR(driftOf(moved), 0, 1e-3);

        const Scene nested = nestedPosedArm();
        const Scene turned =
            must(rotate(snapshotOf(nested), std::array{pathOfNode(nested, 2)}, Vec3(0), {1, 0, 0}, 70, {}));
        VERIFY_NEAR(strayOf(nested, turned, {2, 3, 5, 6}, {Vec3(0), rotationAbout({1, 0, 0}, 70)}), 0, 1e-9);
        QCOMPARE(turned.node(NodeId{3}), nested.node(NodeId{3}));

        const Scene dropped = must(dropToSurface(snapshotOf(arm), pathsIn(arm, {"/Hand"}), {}));
        VERIFY_NEAR(boundsIn(dropped, "/Hand").min.y, 0, 1e-6);
    }

    void aTypedPositionIsKeptAndMovesNoOtherLink() {
        const Scene scene = must(setTransformValues(Timeline(posedArm()), std::array{NodeId{2}}, attr::position,
                                                    [](const Value&) { return Vec3(3.1, 5.7, 0.3); }, {}));
        QCOMPARE(nodeIn(scene, "/Fore").get(attr::position), Vec3(3.1, 5.7, 0.3));
        VERIFY_NEAR(nodeIn(scene, "/Elbow").get(attr::position), Vec3(2.1, 5.7, 0.3), 1e-9);
        VERIFY_NEAR(strayOf(posedArm(), scene, {1, 3, 4, 6}), 0, 1e-9);
    }

    void aJointsHandlesMoveNoLink() {
        for (const Scene& arm : {posedArm(), nestedPosedArm()}) {
            const Tableau tableau = snapshotOf(arm);
            const std::size_t elbow = tableau.timeline->occurrences().ofNode(NodeId{5}).front();
            const Scene moved = must(moveHandle(tableau, elbow, {}, {0.3, 0, 0}));
            VERIFY_NEAR(strayOf(arm, moved, {5}, {{0.3, 0, 0}}), 0, 1e-9);
            VERIFY_NEAR(strayOf(arm, moved, {1, 2, 3, 4, 6}), 0, 1e-9);
            const Scene aimed = must(aimJoint(tableau, elbow, {1, 0, 0}));
            VERIFY_NEAR(shownPose(snapshotOf(aimed), 5).rotation * unitAxis(2), Vec3(1, 0, 0), 1e-9);
            VERIFY_NEAR(strayOf(arm, aimed, {1, 2, 3, 4, 6}), 0, 1e-9);
        }
    }

    void editsOfTheHierarchyMoveNothing() {
        for (const Scene& arm : {posedArm(), nestedPosedArm()}) {
            const std::array fore{pathOfNode(arm, 2)};
            VERIFY_NEAR(strayOf(arm, must(reparent(arm, fore, pathIn(arm, "/Shelf"))).scene), 0, 1e-9);
            VERIFY_NEAR(strayOf(arm, must(group(arm, fore)).scene), 0, 1e-9);
            VERIFY_NEAR(strayOf(arm, must(reparent(arm, pathsIn(arm, {"/Cup"}), fore[0])).scene, {8}), 0, 1e-9);
            VERIFY_NEAR(strayOf(arm, must(unlinkHere(arm, std::array{pathOfNode(arm, 5)})).scene, {1, 2, 3, 4, 6}), 0,
                        1e-9);
        }
        VERIFY_NEAR(
            strayOf(posedArm(), must(unlinkHere(posedArm(), pathsIn(posedArm(), {"/Upper"}))).scene, {2, 3, 5, 6}), 0,
            1e-9);
    }

    void copiesAppearWhereTheirOriginalsAreShown() {
        const Scene arm = posedArm();
        const auto fore = pathsIn(arm, {"/Fore"});
        const Mat4 shown = placementIn(arm, "/Fore").matrix();
        VERIFY_NEAR(gap(placementIn(must(duplicate(arm, fore)).scene, "/Fore 2").matrix(), shown), 0, 1e-9);
        VERIFY_NEAR(placementIn(must(array(arm, fore, 2, {1, 0, 0})).scene, "/Fore 2").pose.position,
                    Vec3(shown[3]) + Vec3(1, 0, 0), 1e-9);
        const Scene clip = must(extractScene(arm, fore));
        QCOMPARE(nodeIn(clip, "/Elbow").get(attr::jointAngle), 410.0);
        VERIFY_NEAR(gap(placementIn(must(insertScene(arm, clip, {})).scene, "/Fore 2").matrix(), shown), 0, 1e-9);
        VERIFY_NEAR(
            gap(placementIn(must(insertScene(arm, clip, pathIn(arm, "/Hand"))).scene, "/Hand/Fore").matrix(), shown), 0,
            1e-9);
    }

    void aNewJointHoldsWhatIsShownEvenIfItClosesALoop() {
        for (const Scene& arm : {posedArm(), nestedPosedArm()}) {
            const Scene gripping =
                must(addJoint(arm, std::array{pathOfNode(arm, 8), pathOfNode(arm, 3)}, jointKind("fixed"))).scene;
            VERIFY_NEAR(strayOf(arm, gripping, {1, 2, 3, 8}), 0, 1e-9);
            VERIFY_NEAR(strayOf(snapshotOf(arm), Played(gripping).at(0.5).tableau, {8}), 0, 1e-3);

            const Scene pinned = must(addJoint(arm, std::array{pathOfNode(arm, 3)}, jointKind("point"))).scene;
            VERIFY_NEAR(strayOf(arm, pinned, {1, 2, 3}), 0, 1e-9);
            VERIFY_NEAR(driftOf(pinned), 0, 1e-3);
            const Scene freed = must(unlinkHere(pinned, std::array{pathOfNode(pinned, 9)})).scene;
            VERIFY_NEAR(strayOf(arm, freed), 0, 1e-9);
            VERIFY_NEAR(driftOf(freed), 0, 1e-3);
        }
    }

    void aRestartKeepsZerosLimitsAndTargets() {
        Scene arm = with(with(posedArm(), "/Shoulder:joint.servo=false"), "/Shoulder:joint.limited=true");
        arm = with(with(arm, "/Elbow:joint.servo_turn_stiffness=0.5"), "/Elbow:joint.servo_turn_damping=0.1");
        Played played(arm);
        const Moment moment = played.at(0.4);
        const Scene scene = must(useAsStart(moment, pathsIn(arm, {"/"}))).scene;
        VERIFY_NEAR(strayOf(moment.tableau, snapshotOf(scene), {1, 2, 3}), 0, 1e-9);
        for (const char* name : {"/Shoulder", "/Elbow"})
            VERIFY_NEAR(nodeIn(scene, name).get(attr::jointAngle),
                        glm::degrees(moment.jointStateOf(played.occurrence(name))->coordinates[AboutZ]), 1e-9);
        QVERIFY(nodeIn(scene, "/Shoulder").get(attr::jointAngle) < 25);
        QCOMPARE(nodeIn(scene, "/Elbow").get(attr::jointTargetAngle), 410.0);
        VERIFY_NEAR(nodeIn(scene, "/Hand").get(attr::position), Vec3(5, 5, 0), 1e-3);
        const Vec3 atItsLimit = rotationAbout({0, 0, 1}, -45) * Vec3(1, 0, 0) + Vec3(0, 5, 0);
        VERIFY_NEAR(Played(with(scene, "/:duration=5")).position("/Upper", 5), atItsLimit, 0.01);
    }

    void aRestartKeepsAConeAndARope() {
        const Scene scene = sceneOf(R"(
            {"id": 1, "name": "Bob", "position": [0, 0, 1], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}},
            {"id": 2, "name": "Socket", "type": "joint", "joint": {"type": "cone", "a": 1, "swing_limit": 30}},
            {"id": 3, "name": "Lamp", "position": [5, -3, 0], "shape": {"type": "sphere"},
             "body": {"type": "dynamic", "velocity": [0, 4, 0]}},
            {"id": 4, "name": "Rope", "type": "joint", "position": [5, 0, 0], "joint": {"type": "distance", "a": 3}})");
        Played restarted(must(useAsStart(Played(scene).at(0.25), pathsIn(scene, {"/"}))).scene);
        QVERIFY(restarted.position("/Bob", 0).y < -0.2 && restarted.position("/Lamp", 0).y > -2.5);
        VERIFY_NEAR(restarted.position("/Bob", 2).y, -0.5, 0.01);
        VERIFY_NEAR(restarted.position("/Lamp", 2).y, -3, 0.01);
    }

    void bakedKeysArePosedOnce() {
        const Scene arm = with(posedArm(), "/Shoulder:joint.servo=false");
        Played played(arm);
        played.at(1);
        const auto baked = [&](std::string_view path) {
            return must(bakeToKeys(played.simulation().playback(), pathsIn(arm, {path}))).scene;
        };
        const Scene bare = must(unlinkHere(baked("/"), pathsIn(arm, {"/Shoulder", "/Elbow", "/Wrist"}))).scene;
        for (const double time : {0.0, 0.5, 1.0}) {
            VERIFY_NEAR(strayOf(played.at(time).tableau, snapshotOf(baked("/"), time), {1, 2, 3}), 0, 1e-4);
            VERIFY_NEAR(strayOf(played.at(time).tableau, snapshotOf(bare, time), {1, 2, 3}), 0, 1e-4);
            VERIFY_NEAR(strayOf(played.at(time).tableau, snapshotOf(baked("/Hand"), time), {3}), 0, 1e-4);
        }
    }

    void aScriptReadsAndSetsWhatIsShown() {
        Authored lua(posedArm());
        QCOMPARE(lua.run(R"(local upper, fore = GameObject.Find('/Upper'), GameObject.Find('/Fore')
            print(string.format('%.3f %.3f', upper:WorldPosition()))
            fore:SetPosition(Vector3.new(1, 2, 3))
            GameObject.Find('/Hand'):Set('color', {1, 0, 0})
            print(string.format('%.3f %.3f %.3f', fore:WorldPosition())))"),
                 "0.866 5.500 | 1.000 2.000 3.000");
        VERIFY_NEAR(strayOf(posedArm(), *lua.scene, {1, 3, 4, 5, 6}), 0, 1e-9);
        QCOMPARE(Authored().run(R"(local bar = Scene.Create {position = {1, 0, 0}, body = {type = 'dynamic'}}
            bar:Position()
            Scene.Create {type = 'joint', joint = {type = 'hinge', a = bar, angle = 30}}
            print(string.format('%.3f %.3f', bar:WorldPosition())))"),
                 "0.866 0.500");
    }

    void anExportHasPosedBodiesThatNeverMove() {
        const ScratchFolder folder;
        Scene arm = nestedPosedArm();
        for (const char* link : {"/Upper", "/Upper/Fore", "/Upper/Fore/Hand", "/Cup"})
            arm = with(arm, fmt::format("{}:body.type=static", link));
        Played played(arm);
        played.at(1);
        must(must(Export::to(folder.path("arm.glb"), {})).write(played.simulation().playback()));
        const Bounds found = boundsIn(must(openScene(folder.path("arm.glb"))).scene, "/");
        VERIFY_NEAR(found.min, boundsIn(arm, "/").min, 1e-4);
        VERIFY_NEAR(found.max, boundsIn(arm, "/").max, 1e-4);
    }

    void aKeyedCoordinateCountsAtTheStart() {
        const std::array shoulder{NodeId{4}};
        const Scene arm = must(setTrack(posedArm(), shoulder[0], attr::jointAngle, {{0, 70.0}}));
        const Scene moved = must(translate(snapshotOf(arm), pathsIn(arm, {"/Upper"}), {1, 0, 0}, {}));
        VERIFY_NEAR(strayOf(arm, moved, {1, 4}, {{1, 0, 0}}), 0, 1e-9);
        VERIFY_NEAR(strayOf(arm, moved, {2, 3, 5, 6}), 0, 1e-9);
        const Scene typed =
            must(setValues(arm, shoulder, attr::jointAngle, [](const Value&) { return 5.0; }, {2, true}));
        QCOMPARE(keysOf(nodeIn(typed, "/Shoulder"), attr::jointAngle), "0=5");
        const Moment moment = Played(with(arm, "/Shoulder:joint.servo=false")).at(0.4);
        const Scene restarted = must(useAsStart(moment, pathsIn(arm, {"/"}))).scene;
        VERIFY_NEAR(strayOf(moment.tableau, snapshotOf(restarted), {1, 2, 3}), 0, 1e-9);
    }

    void aTargetsFirstKeyIsWhereItsJointStarts() {
        const std::array elbow{NodeId{5}};
        QCOMPARE(keysOf(must(toggleKey(posedArm(), elbow, attr::jointTargetAngle, 1)).scene.node(elbow[0]),
                        attr::jointTargetAngle),
                 "1=410");
        const Scene keyed = must(setValues(posedArm(), std::array{NodeId{6}}, attr::jointTargetTravel,
                                           [](const Value& old) { return std::get<double>(old) + 1; }, {2, true}));
        QCOMPARE(keysOf(nodeIn(keyed, "/Wrist"), attr::jointTargetTravel), "0=0.5 2=1.5");
    }
};

ORRERY_SUITE(PosedEditsTest)

} // namespace orrery::test

#include "posed_edits_test.moc"
