#include "engine/io/export/model_export.h"
#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/scene_builder.h"
#include "engine/timeline/surfaces.h"
#include "tests/export/written_gltf.h"
#include "tests/script/authored.h"
#include "tests/script/scripted.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

#include <QBuffer>
#include <QImage>

namespace orrery::test {
namespace {

using Names = std::vector<std::string>;

const std::string twoSeconds = R"("settings": {"duration": 2})";
const std::string wedge = R"("type": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]],
    "triangles": [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])";

/// Two keys, a second apart.
std::string keys(std::string_view from, std::string_view to, std::string_view ease = "linear", double start = 0) {
    return fmt::format(R"([{{"time": {}, "value": {}, "ease": "{}"}}, {{"time": {}, "value": {}}}])", start, from, ease,
                       start + 1, to);
}

std::string keyed(int id, std::string_view name, std::string_view attribute, std::string_view list) {
    return fmt::format(R"({{"id": {}, "name": "{}", "shape": {{{}}}, "tracks": {{"{}": {}}}}},)", id, name, wedge,
                       attribute, list);
}

/// By the name of its mob, the corners of each triangle that has a size, in scene space.
std::map<std::string, std::vector<Vec3>> cornersIn(const Tableau& tableau) {
    std::map<std::string, std::vector<Vec3>> corners;
    for (const Surface& surface : tableau.timeline->surfaces()) {
        const Shape& shape = tableau.shapeOf(surface);
        const Placement frame = shape.meshPlacement(tableau.placements[surface.occurrence]);
        if (!tableau.appearances[surface.occurrence].visible || frame.isFlat())
            continue;
        for (const Triangle& triangle : shape.mesh->triangles)
            for (int corner = 0; corner < 3; ++corner)
                corners[tableau.nodeAt(surface.occurrence).name].push_back(
                    frame.apply(Vec3(shape.mesh->vertices[triangle[corner]])));
    }
    return corners;
}

/// Negative if the triangles face inwards.
double volumeIn(const Tableau& tableau) {
    double volume = 0;
    for (const auto& [name, corners] : cornersIn(tableau))
        for (std::size_t first = 0; first < corners.size(); first += 3)
            volume += dot(corners[first], cross(corners[first + 1], corners[first + 2])) / 6;
    return volume;
}

Bytes pngOf(const QColor& color) {
    QImage image(2, 2, QImage::Format_RGB32);
    image.fill(color);
    QBuffer file;
    image.save(&file, "png");
    return Bytes(std::vector<std::uint8_t>(file.data().begin(), file.data().end()));
}

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<ScratchFolder> folder_;

    Result<Warnings> write(const Scene& scene, const QString& name, std::optional<double> time = {},
                           const Progress& progress = {}) const {
        Scripted played(scene);
        return Export::to(folder_->path(name), time).and_then([&](const Export& file) {
            played.failure(file.timeNeeded(scene).value_or(0));
            return file.write(played.simulation().playback(), progress);
        });
    }

    WrittenGltf written(const Scene& scene, const QString& name = "out.glb") const {
        must(write(scene, name));
        return WrittenGltf(folder_->path(name));
    }

    Scene opened(const QString& name = "out.glb") const { return must(openScene(folder_->path(name))).scene; }

    /// What is out of place in `out.glb` at any of many times, most of which lie between steps. Empty if nothing is.
    std::string strayIn(const Scene& scene, double tolerance) const {
        Scripted original(scene);
        Played copy(opened());
        for (int sample = 0; sample < 54; ++sample) {
            const double time = 0.037 * sample;
            const auto expected = cornersIn(original.at(time).tableau);
            auto actual = cornersIn(copy.at(time).tableau);
            if (actual.size() != expected.size())
                return fmt::format("{} shapes for {} at {} s", actual.size(), expected.size(), time);
            for (const auto& [name, corners] : expected)
                for (std::size_t index = 0; index < corners.size(); ++index)
                    if (const double error = distance(corners[index], actual[name].at(index)); !(error <= tolerance))
                        return fmt::format("{} is {} m out at {} s", name, error, time);
        }
        return "";
    }

    static Scene paintedScene() {
        SceneBuilder builder(sceneOf(R"(
            {"id": 1, "name": "Tile", "material": 1, "shape": {"type": "box"}, "metadata": {"part": 7}},
            {"id": 2, "name": "Twin", "material": 1, "shape": {"type": "box"}, "position": [2, 0, 0]},
            {"id": 3, "name": "Faded", "material": 1, "shape": {"type": "box"}, "color": [1, 0.5, 1], "opacity": 0.5},
            {"id": 4, "name": "Bare", "material": 1, "shape": {)" +
                                         wedge + R"(,
             "colors": [[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1], [2, 2, 2, 1]]}},
            {"id": 5, "name": "Wire", "shape": {"type": "mesh", "vertices": [[0, 0, 0], [0, 5, 0]], "lines": [[0, 1]]}},
            {"id": 6, "name": "Dust", "shape": {"type": "mesh", "vertices": [[0, 0, 0], [0, 6, 0]]}},
            {"id": 7, "name": "Ground", "type": "terrain", "terrain": {"fill": [[-40, -1, 0, 40, 0, 1]]}})",
                                     R"("materials": [{"id": 1, "name": "Glaze", "metallic": 0.25, "alpha_mode": "mask",
            "alpha_cutoff": 0.3, "emissive": [1, 0, 0], "emissive_strength": 4, "single_sided": true, "normal_scale": 2,
            "texture_wrap_u": "clamp", "texture_wrap_v": "mirror", "pixelated": true}])"));
        Material& glaze = builder.edit(MaterialId{1});
        glaze.set(attr::texture, pngOf(Qt::red));
        for (const auto* map :
             {&attr::normalTexture, &attr::emissiveTexture, &attr::occlusionTexture, &attr::metallicRoughnessTexture})
            glaze.set(*map, pngOf(Qt::blue));
        return must(builder.freeze());
    }

private slots:
    void init() { folder_ = std::make_unique<ScratchFolder>(); }

    void keysStayKeysWhereGltfHasThemAndAreSampledElsewhere() {
        const Scene scene =
            sceneOf(keyed(1, "Step", "position", keys("[0, 0, 0]", "[1, 2, 3]", "step")) +
                        keyed(2, "Slerp", "rotation", keys("[0, 0, 0, 1]", "[0, -0.8, 0, -0.6]")) +
                        keyed(3, "Cubic", "scale",
                              R"([{"time": 0, "value": [1, 1, 1], "ease": "cubic", "out_tangent": [3, 0, 0]},
                {"time": 0.5, "value": [2, 2, 1], "ease": "cubic"}, {"time": 2, "value": [3, 1, 1]}])") +
                        keyed(4, "Turns", "rotation", keys("[0, 0, 0]", "[0, 7200, 0]")) +
                        keyed(5, "Tumble", "rotation", keys("[0, 0, 0]", "[360, 90, -720]", "back_in_out")) +
                        keyed(6, "Spring", "position", keys("[0, 0, 0]", "[9, 0, 0]", "elastic_out")) +
                        keyed(7, "Early", "position", keys("[0, 0, 0]", "[4, 0, 0]", "linear", -0.5)) +
                        keyed(8, "Mixed", "position", R"([{"time": 0, "value": [0, 0, 0], "ease": "step"},
                {"time": 1, "value": [0, 5, 0]}, {"time": 2, "value": [1, 0, 0]}])") +
                        floorNode,
                    twoSeconds);
        const WrittenGltf file = written(scene);
        QCOMPARE(file.keys("Step", "translation"), "STEP 2");
        QCOMPARE(file.keys("Slerp", "rotation"), "LINEAR 2");
        QCOMPARE(file.keys("Cubic", "scale"), "CUBICSPLINE 3");
        QCOMPARE(file.keys("Turns", "rotation"), "LINEAR 481");
        QCOMPARE(file.keys("Mixed", "translation"), "LINEAR 4");
        QCOMPARE(strayIn(scene, 0.002), "");
    }

    void bodiesKeepTheirPosesWhateverIsAboveThem() {
        const auto body = [](int id, std::string_view name, std::string_view more = "") {
            return fmt::format(R"({{"id": {}, "name": "{}", "position": [{}, 3, 0], {} "shape": {{"type": "box"}},
                "body": {{"type": "dynamic", "angular_velocity": [900, 4000, 0]}}}},)",
                               id, name, 3 * id - 20, more);
        };
        const Scene scene = sceneOf(body(1, "Shared") + body(2, "Spun") + body(3, "Squeezed") +
                                        body(4, "Mirrored", R"("rotation": [9, 40, 0],)") + body(5, "Rider") +
                                        body(6, "Carrier", R"("children": [5],)") +
                                        body(7, "Brief", R"("spawn": 0.5, "despawn": 1.5,)") + R"(
            {"id": 11, "name": "Ship", "type": "physics_root", "children": [1], "tracks": {"rotation": )" +
                                        keys("[0, 0, 0]", "[0, 0, 90]") + R"(}},
            {"id": 12, "name": "Moon", "type": "physics_root", "gravity": [0, -1, 0], "children": [1]},
            {"id": 13, "name": "Spinner", "children": [2], "despawn": 1.8, "tracks": {"rotation": )" +
                                        keys("[0, 0, 0]", "[0, 3600, 0]") + R"(}},
            {"id": 14, "name": "Press", "scale": [1, 0.5, 2], "children": [3]},
            {"id": 15, "name": "Mirror", "scale": [-2, 2, 2], "position": [0, 0, 20], "children": [4]},)" +
                                        floorNode,
                                    twoSeconds);
        const WrittenGltf file = written(scene);
        QCOMPARE(strayIn(scene, 0.002), "");
        QCOMPARE(file.json["meshes"].size(), 2U);
        QCOMPARE(file.keys("Brief", "scale"), "STEP 3");
        QCOMPARE(file.keys("Floor", "translation"), "");
        for (const char* keeps : {"Ship", "Moon", "Mirror"})
            QCOMPARE(file.named("nodes", keeps).at("children").size(), 1U);
        for (const char* letsGo : {"Spinner", "Press", "Carrier"})
            QVERIFY(!file.named("nodes", letsGo).contains("children"));

        must(write(scene, "again.glb"));
        QVERIFY(folder_->read("again.glb") == folder_->read("out.glb"));
        VERIFY_MENTIONS(must(write(with(scene, "/Press/Squeezed:rotation=0,45,0"), "out.glb")),
                        "shear: /Press/Squeezed");
    }

    void scriptsAndVisibilityAreBaked() {
        Scene scene = sceneOf(keyed(1, "Blink", "visible", keys("false", "true")) + R"(
            {"id": 2, "name": "Grow", "spawn": 0.5, "shape": {"type": "box"}, "tracks": {"scale": )" +
                                  keys("[1, 1, 1]", "[2, 3, 1]", "cubic") + R"(}},
            {"id": 3, "name": "Hidden", "visible": false, "shape": {"type": "box"}},
            {"id": 4, "name": "Walker", "shape": {"type": "box"}})",
                              twoSeconds);
        scene = withScript(scene, "/Walker", R"(function Script.Update(self)
            self.object:Set("position", {Time.time / 10, 0, 0})
            self.object:Set("color", {1, 0, 0})
            if Time.time > 1.6 then self.object:Destroy() end end)");
        QCOMPARE(must(write(scene, "out.glb")),
                 Warnings({"what is never visible is left out: /Hidden", "color keeps its first value: /Walker"}));
        const WrittenGltf file(folder_->path("out.glb"));
        QCOMPARE(file.names("nodes"), Names({"Blink", "Grow", "Walker"}));
        QCOMPARE(file.keys("Blink", "scale"), "STEP 2");
        QCOMPARE(strayIn(scene, 0.002), "");
        VERIFY_FAILS(write(withScript(scene, "/Walker", "error('tripped')"), "out.glb"), "tripped");
    }

    void skinsMorphsAndClipsSurvive() {
        const auto clip = [](int id, std::string_view name, std::string_view settings, int node, std::string_view to) {
            return fmt::format(R"({{"id": {}, "name": "{}", "type": "clip", "clip": {{{}}},
                "channels": [{{"node": {}, "attribute": "rotation", "keys": {}}}]}},)",
                               id, name, settings, node, keys("[0, 0, 0, 1]", to));
        };
        const Scene rig =
            sceneOf(clip(21, "Wave", R"("plays": true)", 2, "[0.6, 0, 0, 0.8]") +
                        clip(22, "Bow", "", 2, "[0, 0.6, 0, 0.8]") + clip(23, "Twist", "", 3, "[0, 0, 0.6, 0.8]") + R"(
            {"id": 1, "name": "Rig", "children": [2, 4, 21, 22, 23]},
            {"id": 2, "name": "Arm", "position": [0, 1, 0], "visible": false}, {"id": 3, "name": "Outside"},
            {"id": 4, "name": "Skin", "position": [1, 0, 0], "children": [5, 6], "shape": {)" +
                        wedge + R"(},
             "skin": {"bones": [2, 3, 2, -1],
                      "binds": [[1, 0, 0, 0], [0, 1, 0, -1], [0, 0, 1, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0],
                                [2, 0, 0, 0], [0, 2, 0, 0], [0, 0, 2, 0], [1, 0, 0, 5], [0, 1, 0, 0], [0, 0, 1, 0]],
                      "indices": [[0, 0, 1, 0], [1, 2, 0, 0], [0, 0, 0, 0], [3, 0, 0, 0]],
                      "weights": [[1, 1, 2, 0], [0.5, 0.5, 0, 0], [0, 0, 0, 0], [1, 0, 0, 0]]}},
            {"id": 5, "name": "Smile", "type": "morph", "morph": {"offsets": [[1, 0, 0], [0, 0, 0], [0, 1, 0], [0, 0, 1]]}},
            {"id": 6, "name": "Frown", "type": "morph",
             "morph": {"weight": 0.5, "offsets": [[0, 1, 0], [0, 1, 0], [0, 0, 0], [0, 0, 0]]}})",
                    twoSeconds);
        QCOMPARE(must(write(rig, "out.glb")), Warnings());
        const WrittenGltf file(folder_->path("out.glb"));
        QCOMPARE(file.names("animations"), Names({"Wave", "Bow", "Twist"}));
        QCOMPARE(file.json["scenes"][0]["nodes"].size(), 1U);
        QCOMPARE(file.json["meshes"][0]["extras"]["targetNames"].get<Names>(), Names({"Smile", "Frown"}));
        QCOMPARE(strayIn(rig, 1e-5), "");

        SceneBuilder builder(with(with(rig, "/Rig/Wave:clip.loops=true"), "/Rig/Wave:clip.speed=1.7"));
        builder.edit(NodeId{5}).editTrack(attr::morphWeight).keys = {{0, 0.0, {Ease::Curve::Spline}}, {1, 1.0}};
        const Scene smiling = must(builder.freeze());
        QCOMPARE(written(smiling).keys("Skin", "weights"), "CUBICSPLINE 2");
        QCOMPARE(strayIn(smiling, 1e-4), "");
        const Scene brief = with(smiling, "/Rig/Skin/Frown:despawn=1.3");
        QCOMPARE(written(brief).names("animations"), Names({"Scene", "Wave", "Bow", "Twist"}));
        QCOMPARE(strayIn(brief, 0.002), "");
        VERIFY_MENTIONS(must(write(with(rig, "/Rig/Skin:despawn=1"), "out.glb")), "a skinned mesh stays visible");
    }

    void materialsAndSketchesGoBesideAGltfFile() {
        const WrittenGltf file = written(paintedScene(), "my scène #1.gltf");
        QCOMPARE(folder_->names().size(), 4);
        QVERIFY(file.json["buffers"][0]["uri"] == "my%20sc%C3%A8ne%20%231.bin");
        QVERIFY(file.named("nodes", "Tile")["mesh"] == file.named("nodes", "Twin")["mesh"]);
        QVERIFY(file.named("nodes", "Tile")["extras"] == Json({{"part", 7}}));
        QVERIFY(file.named("meshes", "Wire")["primitives"][0]["mode"] == 1);
        QVERIFY(file.named("meshes", "Dust")["primitives"][0]["mode"] == 0);
        QVERIFY(file.named("meshes", "Ground")["primitives"].size() > 1);
        QVERIFY(file.named("meshes", "Bare")["primitives"][0]["attributes"].contains("COLOR_0"));
        const Json& faded = file.named("materials", "Glaze_2");
        QVERIFY(faded["alphaMode"] == "BLEND");
        VERIFY_NEAR(faded["pbrMetallicRoughness"]["baseColorFactor"][1].get<double>(), 0.214, 1e-3);

        const Scene original = paintedScene();
        const Scene copy = opened("my scène #1.gltf");
        const Material& glaze = copy.materialOf(copy.node(idIn(copy, "/my scène #1/Tile")));
        for (const auto& [attribute, value] : original.materials().find(MaterialId{1})->attributes.entries())
            QVERIFY2(glaze.attributes.value(*attribute) == value, std::string(attribute->name).c_str());
    }

    void camerasAndLightsKeepTheirValues() {
        const Scene scene = sceneOf(R"(
            {"id": 1, "name": "Eye", "type": "camera", "tracks": {"camera.fov": )" +
                                    keys("90", "30") + R"(}},
            {"id": 2, "name": "Plan", "type": "camera", "camera": {"orthographic": true, "height": 6}},
            {"id": 3, "name": "Torch", "type": "light", "spawn": 1,
             "light": {"type": "spot", "intensity": 2, "angle": 60, "softness": 0, "range": 9}},
            {"id": 4, "name": "Sky", "type": "light", "light": {"type": "ambient"}})");
        QCOMPARE(must(write(scene, "out.glb")),
                 Warnings({"a light stays on throughout: /Torch", "camera.fov keeps its first value: /Eye",
                           "ambient lights are left out: /Sky"}));
        const Json json = WrittenGltf(folder_->path("out.glb")).json;
        QVERIFY(json["asset"]["generator"].get<std::string>().starts_with("Orrery"));
        VERIFY_NEAR(json["cameras"][0]["perspective"]["yfov"].get<double>(), glm::radians(90.0), 1e-6);
        QVERIFY(json["cameras"][1]["orthographic"]["ymag"] == 3);
        const Json& torch = json["extensions"]["KHR_lights_punctual"]["lights"][0];
        QVERIFY(torch["intensity"] == 1366 && torch["range"] == 9);
        QVERIFY(torch["spot"]["innerConeAngle"] < torch["spot"]["outerConeAngle"]);
        QCOMPARE(json["extensionsUsed"].get<Names>(), Names{"KHR_lights_punctual"});
        QVERIFY(!written(Scene()).json.contains("buffers"));
    }

    void oneMomentIsWrittenDeformedAndFacingOutwards() {
        const Scene scene = sceneOf(R"(
            {"id": 1, "name": "Wedge #1", "scale": [-1, 1, 1], "color": [1, 0.2, 0], "children": [2], "shape": {)" +
                                    wedge + R"(}},
            {"id": 2, "type": "morph", "morph": {"offsets": [[0, 0, 0], [1, 0, 0], [0, 0, 0], [0, 0, 0]]},
             "tracks": {"morph.weight": )" +
                                    keys("0", "1") + R"(}},
            {"id": 3, "position": [5, 10, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 4, "position": [50, 0, 0], "shape": {"type": "box"}, "despawn": 0.5})");
        const Bounds expected = visibleExtent(Played(scene).at(1).tableau).bounds;
        for (const QString name : {"a moment.obj", "moment.STL", "moment.ply"}) {
            QCOMPARE(must(write(scene, name, 1)), Warnings());
            const Tableau copy = Played(opened(name)).at(0).tableau;
            QCOMPARE(visibleExtent(copy).triangles, 16U);
            VERIFY_NEAR(visibleExtent(copy).bounds.min, expected.min, 1e-5);
            VERIFY_NEAR(visibleExtent(copy).bounds.max, expected.max, 1e-5);
            VERIFY_NEAR(volumeIn(copy), 3.0, 1e-4);
        }
        VERIFY_MENTIONS(folder_->read("a_moment.mtl"), "newmtl Wedge__1\nKd 1 0.2 0\n");
        QVERIFY(folder_->read("moment.ply").find(std::string("\xFF\x33\x00\xFF", 4)) != std::string::npos);

        VERIFY_MENTIONS(must(write(paintedScene(), "paint.stl")), "no points or lines: /Wire, /Dust");
        VERIFY_MENTIONS(must(write(paintedScene(), "paint.ply")), "no textures");
        VERIFY_MENTIONS(must(write(paintedScene(), "paint.obj")), "occlusion");
        const Scene painted = opened("paint.obj");
        QVERIFY(painted.materialOf(painted.node(idIn(painted, "/paint/Tile"))).get(attr::texture) == pngOf(Qt::red));
        QCOMPARE(visibleExtent(Played(painted).at(0).tableau).triangles,
                 visibleExtent(Played(paintedScene()).at(0).tableau).triangles);
    }

    void aFailureOrACancellationLeavesTheFolderAsItWas() {
        const Scene scene = paintedScene();
        folder_->write("out.gltf", "old");
        for (const QString name : {"out.gltf", "out.glb", "out.obj", "out.stl", "out.ply"}) {
            std::stop_source stop;
            const auto cancelLate = [&](double /*fraction*/, std::string_view activity) {
                if (activity.starts_with("Writing"))
                    stop.request_stop();
            };
            VERIFY_FAILS(write(scene, name, {}, {stop.get_token(), cancelLate}), "cancelled");
        }
        QDir(folder_->path("")).mkdir("taken.gltf");
        VERIFY_FAILS(write(scene, "taken.gltf"), "taken.gltf: it is a folder");
        VERIFY_FAILS(write(scene, "nowhere/out.obj"), "nowhere/out.obj");
        VERIFY_FAILS(write(scene, "out.fbx"), "must end in .glb, .gltf, .obj, .stl, .ply, or .orrery");
        VERIFY_FAILS(write(scene, "out.glb", 1), "whole timeline");
        VERIFY_FAILS(write(Scene(), "out.stl"), "no shape is visible");
        VERIFY_FAILS(
            write(sceneOf(keyed(1, "Top", "rotation", keys("[0, 0, 0]", "[0, 1e11, 0]")) + floorNode), "out.glb"),
            "/Top: its rotation would need more than");
        QCOMPARE(QDir(folder_->path("")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList({"out.gltf", "taken.gltf"}));
        QCOMPARE(folder_->read("out.gltf"), "old");
    }

    void luaExportsAnyFormat() {
        Authored lua(with(sceneOf(twoWorldNodes, twoSeconds), "/Earth/Floor:visible=false"));
        lua.folder = folder_->path(".").toStdString();
        QCOMPARE(lua.run(R"(Scene.Export("out.glb") Scene.Export("late.stl", 3))"),
                 "warning: what is never visible is left out: /Earth/Floor, /Moon/Floor | "
                 "warning: physics settings are left out, unless you export with physics: /Earth/Floor, /Earth/Ball, "
                 "/Moon/Floor and 1 more");
        QCOMPARE(WrittenGltf(folder_->path("out.glb")).names("nodes"), Names({"Earth", "Ball", "Moon", "Ball"}));
        VERIFY_NEAR(visibleExtent(Played(opened("late.stl")).at(0).tableau).bounds.max.y, 10.5 - 1.62 * 4.5, 0.05);

        lua.run(R"(Scene.Export("live.glb", nil, {physics = true}))");
        VERIFY_NEAR(Played(opened("live.glb")).position("/live/Moon/Ball", 3).y, 10 - 1.62 * 4.5, 0.05);
        VERIFY_MENTIONS(lua.run(R"(Scene.Export("live.obj", nil, {physics = true}))"), "a .obj file holds no bodies");
    }
};

ORRERY_SUITE(ModelsTest)

} // namespace orrery::test

#include "models_test.moc"
