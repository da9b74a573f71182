#include "engine/io/model_import.h"
#include "engine/io/scene_files.h"
#include "engine/timeline/surfaces.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

namespace orrery::test {

class ImportTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;

    QString writeTile(const std::string& texture) const {
        folder_.write("tile.mtl", "newmtl Clay\nKd 0.8 0.4 0.2\nd 0.5\nnewmtl Glaze\nmap_Kd " + texture + "\n");
        return folder_.write("tile.obj", "mtllib tile.mtl\no Tile\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nv 0 0 3\n"
                                         "vt 0 0\nvt 1 0\nvt 1 1\nusemtl Clay\nf 1 2 3 4\n"
                                         "usemtl Glaze\nf 1/1 2/2 5/3\n");
    }

    /// A stand-in for the importer.
    ImportOptions running(const std::string& script) const {
        const QString program = folder_.write("importer", "#!/bin/sh\n" + script + "\n");
        QFile::setPermissions(program, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        return {.program = program};
    }

private slots:
    void meshesColoursAndTexturesArrive() {
        folder_.write("glaze.ppm", "P6 1 1 255 abc");
        const LoadedScene loaded = must(openScene(writeTile("maps\\GLAZE.ppm")));
        const Scene& scene = loaded.scene;
        QCOMPARE(loaded.warnings, Warnings());

        const Extent extent = visibleExtent(Played(scene).at(0).snapshot);
        QCOMPARE(extent.triangles, 3U);
        QCOMPARE(extent.bounds.max, Vec3(2, 1, 3));

        const auto& parts = scene.node(idIn(scene, "/tile/Tile")).children;
        QCOMPARE(parts.size(), 2U);
        const Node& glazed = scene.node(parts[1]);
        QVERIFY(glazed.get(attr::component) && glazed.get(attr::shapeUvs)[0] == Vec2f(0, 1));
        QCOMPARE(scene.materialOf(glazed).get(attr::texture)[1], std::uint8_t{'P'});
        QCOMPARE(scene.materialOf(scene.node(parts[0])).get(attr::color), Vec3(0.8, 0.4, 0.2));
        QCOMPARE(scene.materialOf(scene.node(parts[0])).get(attr::opacity), 0.5);
    }

    void aMissingTextureIsAWarning() { VERIFY_MENTIONS(must(openScene(writeTile("gone.png"))).warnings, "gone.png"); }

    void hierarchyAndNodeAnimationArrive() {
        // A triangle, two times, and the two positions of the arm at them.
        const std::array<float, 17> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 6, 0};
        folder_.write("arm.bin", {reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)});
        const Scene scene = must(openScene(folder_.write("arm.gltf", R"({"asset": {"version": "2.0"},
            "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"name": "Base", "translation": [5, 0, 0], "scale": [2, 2, 2], "children": [1]},
                      {"name": "Arm", "mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.21404, 0, 1, 1]}}],
            "animations": [{"samplers": [{"input": 1, "output": 2}],
                            "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
            "buffers": [{"uri": "arm.bin", "byteLength": 68}], "bufferViews": [{"buffer": 0, "byteLength": 68}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR"},
                {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2, "type": "VEC3"}]})")))
                                .scene;
        VERIFY_NEAR(Played(scene).position("/arm/Base/Arm", 0.5), Vec3(5, 3, 0), 1e-9);
        QCOMPARE(scene.settings().get(attr::duration), 2.0);
        VERIFY_NEAR(scene.materialOf(scene.node(idIn(scene, "/arm/Base/Arm"))).get(attr::color), Vec3(0.5, 0, 1), 1e-3);
    }

    void aLaterClipPlaysUnlessItMovesTheSameNode() {
        // Two times, and two positions at them.
        const std::array<float, 8> numbers{0, 2, 0, 0, 0, 0, 6, 0};
        folder_.write("pair.bin", {reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)});
        const auto clip = [](int node, std::string_view path) {
            return fmt::format(R"({{"samplers": [{{"input": 0, "output": 1}}],
                "channels": [{{"sampler": 0, "target": {{"node": {}, "path": "{}"}}}}]}})",
                               node, path);
        };
        const std::string clips = clip(0, "translation") + ',' + clip(1, "translation") + ',' + clip(0, "scale");
        const auto [scene, warnings] = must(openScene(folder_.write("pair.gltf", R"({"asset": {"version": "2.0"},
            "scene": 0, "scenes": [{"nodes": [0, 1]}], "nodes": [{"name": "A"}, {"name": "B"}],
            "buffers": [{"uri": "pair.bin", "byteLength": 32}], "bufferViews": [{"buffer": 0, "byteLength": 32}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
                {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"}],
            "animations": [)" + clips + "]}")));
        VERIFY_NEAR(Played(scene).position("/pair/B", 1), Vec3(0, 3, 0), 1e-9);
        QVERIFY(!scene.node(idIn(scene, "/pair/A")).track(attr::scale));
        VERIFY_MENTIONS(warnings, "1 of its 3 animation clips");
    }

    void whatIsNoModelIsRefusedByName() {
        VERIFY_FAILS(openScene(folder_.write("letter.docx", "Dear all")), "letter.docx: it is neither");
        VERIFY_FAILS(openScene(folder_.write("cut.glb", "glTF")), "cut.glb");
        VERIFY_FAILS(openScene(folder_.path("lost.obj")), "No such file");
        VERIFY_FAILS(openScene(folder_.path("")), "folder");
    }

    void anImporterThatCrashesOrHangsIsAnError() {
        const QString model = writeTile("glaze.ppm");
        VERIFY_FAILS(importModel(model, running("kill -KILL $$")), "crashed");
        VERIFY_FAILS(importModel(model, running("exit 3")), "exited with 3");
        VERIFY_FAILS(importModel(model, {.program = folder_.path("absent")}), "did not start");

        ImportOptions hanging = running("exec tail -f /dev/null");
        std::stop_source stop;
        stop.request_stop();
        VERIFY_FAILS(importModel(model, {.progress = {stop.get_token()}, .program = hanging.program}), "cancelled");
        hanging.timeLimit = std::chrono::milliseconds(10);
        VERIFY_FAILS(importModel(model, hanging), "did not finish within 0.01 s");
    }
};

ORRERY_SUITE(ImportTest)

} // namespace orrery::test

#include "import_test.moc"
