#include "engine/authoring/create.h"
#include "engine/authoring/reimport/reimport.h"
#include "engine/authoring/structure.h"
#include "engine/authoring/values.h"
#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/diff.h"
#include "engine/scene/edits.h"
#include "engine/scene/optics.h"
#include "engine/scene/sources.h"
#include "tests/authoring/fixtures.h"
#include "tests/script/authored.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

/// A model as its file has it, before stamping.
Scene cartFile() {
    return sceneOf(R"(
        {"id": 1, "name": "Cart", "source": {"file": "/models/cart.glb"}, "children": [2, 3, 6, 7]},
        {"id": 2, "name": "Bed", "material": 1,
         "shape": {"type": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "triangles": [[0, 1, 2]]}},
        {"id": 3, "name": "Axle", "children": [4, 5]},
        {"id": 4, "name": "Wheel", "position": [1, 0, 0], "shape": {"type": "sphere"}, "material": 2},
        {"id": 5, "name": "Hub", "shape": {"type": "box"}},
        {"id": 6, "name": "Roll", "type": "clip", "clip": {"plays": true}, "channels": [
            {"node": 4, "attribute": "position", "keys": [{"time": 0, "value": [0, 0, 0]}, {"time": 1, "value": [1, 0, 0]}]}]},
        {"id": 7, "name": "Skid", "type": "clip", "channels": [
            {"node": 4, "attribute": "position", "keys": [{"time": 0, "value": [5, 0, 0]}]}]})",
                   R"("materials": [{"id": 1, "name": "Wood", "color": [0.5, 0.3, 0.1]}, {"id": 2, "name": "Iron"}])");
}

Scene imported(const Scene& file, const Scene& into = sceneOf(floorNode)) {
    return must(insertScene(into, must(stampSources(file)), {})).scene;
}

Scene without(const Scene& scene, std::initializer_list<std::string_view> paths) {
    return must(deleteEverywhere(scene, pathsIn(scene, paths))).scene;
}

Scene withNode(const Scene& scene, Node node, std::string_view parent) {
    return must(addNode(scene, std::move(node), pathIn(scene, parent))).scene;
}

Scene moved(const Scene& scene, std::string_view path, std::string_view parent) {
    return must(reparent(scene, pathsIn(scene, {path}), pathIn(scene, parent))).scene;
}

Scene withMaterial(const Scene& scene, std::string_view path, const AttributeInfo& attribute, const Value& value) {
    return must(setAttribute(scene, nodeIn(scene, path).get(attr::material), attribute, value));
}

} // namespace

class ReimportTest : public QObject {
    Q_OBJECT
    Warnings warnings_;

    Scene merged(const Scene& scene, const Scene& file, std::string_view top = "/Cart") {
        warnings_.clear();
        const Scene saved = must(readScene(writeScene(scene))).scene;
        return must(reimport(saved, idIn(scene, top), must(stampSources(file)), warnings_));
    }

private slots:
    void anUnchangedFileChangesNothing() {
        Scene scene = with(with(imported(cartFile()), "/Cart:position=1,2,3"), "/Cart/Skid:clip.plays=true");
        scene = moved(without(scene, {"/Cart/Bed"}), "/Cart/Axle/Wheel", "/Floor");
        scene = must(duplicate(scene, pathsIn(scene, {"/Cart/Axle/Hub"}))).scene;
        QVERIFY(diff(scene, merged(scene, cartFile())).isEmpty());
        QVERIFY(warnings_.empty());
    }

    void theFilesChangesJoinTheUsers() {
        Scene scene = imported(cartFile());
        for (const char* edit :
             {"/Cart:position=1,2,3", "/Cart/Bed:body.type=dynamic", "/Cart/Bed:name=Tray",
              "/Cart/Axle:script.source=print(1)", "/Cart/Roll:clip.speed=2", "/Cart/Axle/Hub:scale=2,2,2"})
            scene = with(scene, edit);
        scene = withMaterial(withNode(scene, Node("Flag"), "/Cart/Axle"), "/Cart/Tray", attr::friction, 0.9);
        scene = must(setTrack(scene, idIn(scene, "/Cart/Axle"), attr::scale, {{1, Vec3(3)}}));

        Scene file =
            with(with(cartFile(), "/Cart/Bed:shape.vertices=[[0,0,0],[4,0,0],[0,4,0]]"), "/Cart/Axle/Hub:scale=5,5,5");
        file = withMaterial(withNode(file, Node("Brake"), "/Cart/Axle"), "/Cart/Bed", attr::color, Vec3(1, 0, 0));
        file =
            must(setTrack(file, idIn(file, "/Cart/Axle/Wheel"), attr::position, {{0, Vec3(0)}, {40, Vec3(9, 0, 0)}}));
        const Scene result = merged(scene, file);

        QCOMPARE(outline(result), "Floor Cart(Tray Axle(Wheel Hub Flag Brake) Roll Skid)");
        QCOMPARE(idIn(result, "/Cart/Tray"), idIn(scene, "/Cart/Tray"));
        const Node& bed = nodeIn(result, "/Cart/Tray");
        QVERIFY(bed.get(attr::shapeVertices)[1].x == 4 && bed.isSimulated());
        QCOMPARE(result.materialOf(bed).get(attr::color), Vec3(1, 0, 0));
        QCOMPARE(result.materialOf(bed).get(attr::friction), 0.9);
        QCOMPARE(result.materials().size(), 2U);
        QCOMPARE(nodeIn(result, "/Cart").get(attr::position), Vec3(1, 2, 3));
        QVERIFY(nodeIn(result, "/Cart/Axle").hasScript());
        QCOMPARE(keysOf(nodeIn(result, "/Cart/Axle"), attr::scale), "1=3");
        QCOMPARE(keysOf(nodeIn(result, "/Cart/Axle/Wheel"), attr::position), "0=0 20=9");
        QCOMPARE(result.settings().get(attr::duration), 40.0);
        QCOMPARE(nodeIn(result, "/Cart/Axle/Hub").get(attr::scale), Vec3(2));
        QCOMPARE(warnings_, Warnings{"\"Hub\" keeps your scale, which the file has changed too"});
        QVERIFY(diff(result, merged(result, file)).isEmpty() && warnings_.empty());
    }

    void whatLeftTheFileGoesUnlessItCarriesWork() {
        const Scene scene = imported(cartFile());
        const Scene file = without(cartFile(), {"/Cart/Axle"});
        const Scene plain = merged(scene, file);
        QCOMPARE(outline(plain), "Floor Cart(Bed Roll Skid)");
        QVERIFY(plain.materials().size() == 1 && warnings_.empty());

        Node joint("Pin", NodeType::Joint);
        joint.set(attr::jointA, numberOf(idIn(scene, "/Cart/Axle/Hub")));
        for (const Scene& worked : {with(scene, "/Cart/Axle/Hub:body.type=static"), withNode(scene, joint, "/Floor")}) {
            const Scene kept = merged(worked, file);
            QCOMPARE(outline(kept, pathIn(kept, "/Cart")), "Bed Axle(Hub) Roll Skid");
            QCOMPARE(warnings_, Warnings{"\"Hub\" is no longer in the file, but stays for what you added to it"});
            QVERIFY(diff(kept, merged(kept, file)).isEmpty() && warnings_.empty());
            const Scene back = merged(kept, cartFile());
            QCOMPARE(outline(back, pathIn(back, "/Cart")), "Bed Axle(Hub Wheel) Roll Skid");
        }
    }

    void nodesAreFollowedThroughMovesAndRenames() {
        const Scene scene =
            withMaterial(with(imported(cartFile()), "/Cart/Bed:body.type=static"), "/Cart/Bed", attr::friction, 0.9);
        Scene file = with(moved(cartFile(), "/Cart/Axle/Hub", "/Cart"), "/Cart/Bed:name=Deck");
        file = must(renameMaterial(file, MaterialId{1}, "Oak"));
        file = withNode(file, Node("Wheel"), "/Cart"); // The first wheel's name is no longer enough.
        const Scene result = merged(scene, file);
        QCOMPARE(outline(result), "Floor Cart(Deck Axle(Wheel) Roll Skid Hub Wheel)");
        const Material& wood = result.materialOf(nodeIn(result, "/Cart/Deck"));
        QVERIFY(wood.name == "Oak" && wood.get(attr::friction) == 0.9);
        QCOMPARE(idIn(result, "/Cart/Hub"), idIn(scene, "/Cart/Axle/Hub"));
        QCOMPARE(idIn(result, "/Cart/Axle/Wheel"), idIn(scene, "/Cart/Axle/Wheel"));
        QVERIFY(nodeIn(result, "/Cart/Deck").hasBody() && warnings_.empty());
        QCOMPARE(keysOf(nodeIn(result, "/Cart/Axle/Wheel"), attr::position), "0=0 1=1");
        QVERIFY(diff(result, merged(result, file)).isEmpty());
        QCOMPARE(idIn(merged(result, with(file, "/Cart/Skid:name=Slide")), "/Cart/Slide"), idIn(scene, "/Cart/Skid"));
    }

    void aLightThatTheUserSetGetsNoExposure() {
        const auto lamp = [](std::string_view light) {
            return sceneOf(fmt::format(R"({{"id": 1, "name": "Cart", "source": {{"file": "/m.glb"}}, "children": [2]}},
                {{"id": 2, "name": "Lamp", "type": "light", "light": {{{}}}}})",
                                       light));
        };
        const Scene scene = imported(lamp(R"("intensity": 8)"));
        const Scene file = lamp(R"("intensity": 0.25, "exposure": 5)");
        QCOMPARE(nodeIn(merged(scene, file), "/Cart/Lamp").get(attr::lightExposure), 5.0);
        const Scene dimmed = merged(with(scene, "/Cart/Lamp:light.intensity=4"), file);
        QCOMPARE(nodeIn(dimmed, "/Cart/Lamp").get(attr::lightIntensity), 4.0);
        QCOMPARE(nodeIn(dimmed, "/Cart/Lamp").get(attr::lightExposure), 0.0);
    }

    void aNewClipDoesNotDisplaceTheChosenOne() {
        const Scene scene = with(imported(without(cartFile(), {"/Cart/Roll"})), "/Cart/Skid:clip.plays=true");
        const Scene result = merged(scene, cartFile());
        QVERIFY(nodeIn(result, "/Cart/Skid").get(attr::clipPlays) &&
                !nodeIn(result, "/Cart/Roll").get(attr::clipPlays));
        QVERIFY(
            nodeIn(merged(with(scene, "/Cart/Skid:clip.plays=false"), cartFile()), "/Cart/Roll").get(attr::clipPlays));
    }

    void anotherFilesModelKeepsASharedMaterial() {
        const Scene scene = imported(with(cartFile(), "/Cart:source.file=/models/other.glb"), imported(cartFile()));
        QCOMPARE(scene.materials().size(), 2U);
        const Scene result = merged(scene, withMaterial(cartFile(), "/Cart/Bed", attr::color, Vec3(0)));
        QCOMPARE(result.materialOf(nodeIn(result, "/Cart/Bed")).get(attr::color), Vec3(0));
        QCOMPARE(result.materialOf(nodeIn(result, "/Cart 2/Bed")).get(attr::color), Vec3(0.5, 0.3, 0.1));
        VERIFY_FAILS(reimport(scene, idIn(scene, "/Floor"), cartFile(), warnings_), "not the top of an imported model");
    }

    void aSceneMovesWithItsModelAndLuaImportsItAgain() {
        const ScratchFolder first;
        const ScratchFolder second;
        const QString model = first.write("sail.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n");
        must(saveScene(with(must(openScene(model)).scene, "/sail:body.type=static"), first.path("boat.orrery")));
        second.write("boat.orrery", first.read("boat.orrery"));
        second.write("sail.obj", "v 0 0 0\nv 1 0 0\nv 0 300 0\nf 1 2 3\n");

        Authored script(must(openScene(second.path("boat.orrery"))).scene);
        script.sources = QStringList(second.path(""));
        QCOMPARE(script.run(R"(GameObject.Find("/sail"):Set("source.unit", 0.01) Scene.Reimport())"), "");
        VERIFY_NEAR(boundsIn(script.scene.value_or(Scene()), "/sail").size(), Vec3(0.01, 3, 0), 1e-6);
        QVERIFY(script.node("/sail").hasBody());
        VERIFY_MENTIONS(script.run(R"(Scene.Reimport(GameObject.Find("/sail"), "gone.obj"))"), "gone.obj");
    }
};

ORRERY_SUITE(ReimportTest)

} // namespace orrery::test

#include "reimport_test.moc"
