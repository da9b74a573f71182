#include "engine/authoring/create.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/hierarchy.h"
#include "tests/authoring/fixtures.h"
#include "tests/support/suite.h"

namespace orrery::test {

class CreateTest : public QObject {
    Q_OBJECT

    static Scene garage() {
        return sceneOf(R"({"id": 1, "name": "Garage", "position": [5, 0, 0], "rotation": [0, 90, 0], "children": [2]},
                          {"id": 2, "name": "Car", "position": [1, 0, 0], "children": [3, 4]},
                          {"id": 3, "name": "Front", "children": [5]}, {"id": 4, "name": "Back", "children": [5]},
                          {"id": 5, "name": "Wheel", "material": 7, "shape": {"type": "cylinder"},
                           "tracks": {"opacity": [{"time": 25, "value": 0}]}})",
                       R"("materials": [{"id": 7, "name": "Rubber", "friction": 0.9}, {"id": 8, "name": "Unused"}])");
    }

private slots:
    void newShapesRestOnTheGround() {
        for (int type = static_cast<int>(ShapeType::Box); type < static_cast<int>(ShapeType::Mesh); ++type) {
            const Node shape = newShape(static_cast<ShapeType>(type));
            VERIFY_NEAR(boundsIn(must(addNode({}, shape, {})).scene, "/" + shape.name).min.y, 0, 1e-6);
        }
        QCOMPARE(boundsIn(must(addNode({}, newFloor(), {})).scene, "/Floor").max, Vec3(10, 0, 10));
    }

    void newCamerasAndLightsFaceTheOrigin() {
        for (const Node& node : {newCamera(), newLight(LightType::Directional), newLight(LightType::Spot)})
            VERIFY_NEAR(node.get(attr::rotation) * Vec3(0, 0, -1), -normalize(node.get(attr::position)), 0.01);
    }

    void siblingsGetTheirOwnNames() {
        Edited edited;
        for (int count = 0; count < 3; ++count)
            edited = must(addNode(edited.scene, newShape(ShapeType::Box), {}));
        edited = must(addNode(edited.scene, newShape(ShapeType::Box), edited.selection.front()));
        QCOMPARE(outline(edited.scene), "Box Box 2 Box 3(Box)");
        QCOMPARE(edited.selection, pathsIn(edited.scene, {"/Box 3/Box"}));
        VERIFY_FAILS(addNode(edited.scene, newGroup(), {NodeId{99}}), "no longer");
    }

    void aPrefabIsOneRow() {
        for (const Prefab kind : {Prefab::Arrow, Prefab::Axes, Prefab::HollowBox, Prefab::Stairs})
            QCOMPARE(hierarchy::index(prefab(kind)).size(), 1U);
        VERIFY_NEAR(boundsIn(prefab(Prefab::Axes), "/Axes").max, Vec3(1), 1e-9);
        VERIFY_NEAR(boundsIn(prefab(Prefab::Stairs), "/Stairs").size(), Vec3(2, 1.2, 2.4), 1e-9);
        const Scene scene = garage();
        const Edited added =
            must(insertScene(scene, prefab(Prefab::Arrow), pathIn(scene, "/Garage"), RelativeTo::Parent));
        QCOMPARE(placementIn(added.scene, "/Garage/Arrow").pose.position, Vec3(5, 0, 0));
    }

    void copyAndPasteKeepSharingMaterialsAndPose() {
        const Scene scene = garage();
        const Scene clip = must(extractScene(scene, pathsIn(scene, {"/Garage/Car"})));
        QCOMPARE(clip.materials().size(), 1U);
        VERIFY_NEAR(placementIn(clip, "/Car").pose.position, Vec3(5, 0, -1), 1e-12);

        const Scene pasted = must(insertScene(scene, clip, pathIn(scene, "/Garage"))).scene;
        QCOMPARE(outline(pasted), "Garage(Car(Front(Wheel*) Back(Wheel*)) Car 2(Front(Wheel*) Back(Wheel*)))");
        QCOMPARE(pasted.nodes().size(), 9U);
        QCOMPARE(pasted.materials().size(), 2U);
        QCOMPARE(nodeIn(pasted, "/Garage/Car 2").attributes, nodeIn(scene, "/Garage/Car").attributes);
        QCOMPARE(pasted.settings().get(attr::duration), 25.0);
    }

    void aDifferentMaterialOfTheSameNameIsAddedOnce() {
        Scene scene = sceneOf("", R"("materials": [{"id": 7, "name": "Rubber"}])");
        for (int count = 0; count < 2; ++count)
            scene = must(insertScene(scene, garage(), {})).scene;
        QCOMPARE(scene.materials().size(), 3U);
        const Material& rubber = scene.materialOf(nodeIn(scene, "/Garage 2/Car/Back/Wheel"));
        QCOMPARE(rubber.name, "Rubber 2");
        QCOMPARE(rubber.get(attr::friction), 0.9);
    }

    void bodiesAreFittedAndRemoved() {
        const Scene scene = sceneOf(R"({"id": 1, "name": "Box", "shape": {"type": "box"}}, {"id": 2, "name": "Empty"},
                                       {"id": 3, "name": "Camera", "type": "camera"})");
        const std::vector<NodeId> all(scene.roots().begin(), scene.roots().end());
        const Scene fitted = must(addFittedBody(scene, all, BodyType::Dynamic));
        QCOMPARE(nodeIn(fitted, "/Box").get(attr::bodyType), BodyType::Dynamic);
        QVERIFY(!nodeIn(fitted, "/Empty").hasBody());
        VERIFY_FAILS(addFittedBody(scene, std::span(all).last(2), BodyType::Static), "\"Empty\" has no shape");

        const Scene layered = with(fitted, "/Box:collider.layer=3");
        const Scene tuned = with(with(layered, "/Box:collider.type=sphere"), "/Box:collider.offset=0,1,0");
        QCOMPARE(nodeIn(must(resetCollider(tuned, all)), "/Box"), nodeIn(layered, "/Box"));
        QCOMPARE(nodeIn(must(removeBody(with(tuned, "/Box:body.mass=4"), all)), "/Box"), nodeIn(scene, "/Box"));
    }

    void aModelOfAnySizeLandsAndSettles() {
        for (const double size : {0.002, 0.05, 1.0, 30.0, 500.0}) {
            const Scene model = sceneOf(fmt::format(
                R"({{"id": 1, "name": "World", "type": "physics_root", "position": [0, 3, 0], "children": [2]}},
                   {{"id": 2, "name": "Model", "scale": [{0}, {0}, {0}], "children": [3]}},
                   {{"id": 3, "name": "Part", "position": [4, -2, 1], "shape": {{"type": "box", "size": [1, 0.4, 0.7]}}}})",
                size));
            const Scene scene = must(dropOntoFloor(model, pathIn(model, "/World/Model"))).scene;
            VERIFY_NEAR(boundsIn(scene, "/World/Floor").max.y / size, 0, 1e-6);
            VERIFY_NEAR(boundsIn(scene, "/World/Model").min.y / size, 0.5, 1e-6);

            Played played(scene);
            const Moment end = played.at(scene.settings().get(attr::duration));
            const Bounds rest = visibleExtent(end.tableau, played.occurrence("/World/Model")).bounds;
            VERIFY_NEAR(rest.min.y / size, 0, 0.02);
            VERIFY_NEAR(rest.size().y / size, 0.4, 0.02);
            VERIFY_NEAR(end.velocityOf(played.occurrence("/World/Model")) / size, Vec3(0), 0.01);
        }
    }
};

ORRERY_SUITE(CreateTest)

} // namespace orrery::test

#include "create_test.moc"
