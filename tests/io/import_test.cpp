#include "engine/io/model_import.h"
#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/shape.h"
#include "engine/timeline/surfaces.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

#include <sys/stat.h>

#include <algorithm>
#include <map>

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

        const Extent extent = visibleExtent(Played(scene).at(0).tableau);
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

    void aTextureIsFoundHoweverItsPathIsWritten() {
        QVERIFY(QDir(folder_.path("")).mkpath("Textures") && QDir(folder_.path("")).mkpath("wood/old"));
        folder_.write("Textures/Öl lack.ppm", "P6 1 1 255 abc");
        folder_.write("wood/old/oak+ash.ppm", "P6 1 1 255 abc");
        for (const std::string reference : {"Textures/%C3%96l%20lack.ppm", "öL LACK.PPM",
                                            "C:\\Art\\Wood\\OLD\\oak+ash.ppm", "file:///home/x/wood/old/oak+ash.ppm"})
            QCOMPARE(must(openScene(writeTile(reference))).warnings, Warnings());
    }

    void aTextureThatCannotBeHadGetsAPlaceholder() {
        folder_.write("notes.txt", "Dear all");
        folder_.write("cut.png", "\x89PNG\r\n\x1A\n");
        folder_.write("vast.ppm", "P6 20000 1 255 abc");
        QCOMPARE(mkfifo(qPrintable(folder_.path("pipe.png")), 0600), 0);
        for (const auto& [name, cause] : std::map<std::string, std::string>{{"gone.png", "not found"},
                                                                            {"pipe.png", "not found"},
                                                                            {"notes.txt", "not an image"},
                                                                            {"cut.png", "not an image"},
                                                                            {"vast.ppm", "16384"}}) {
            const auto [scene, warnings] = must(openScene(writeTile(name)));
            VERIFY_MENTIONS(warnings, name);
            VERIFY_MENTIONS(warnings, cause);
            const Node& glazed = scene.node(scene.node(idIn(scene, "/tile/Tile")).children.at(1));
            QVERIFY(!scene.materialOf(glazed).get(attr::texture).empty());
        }
    }

    void unitsAndAxesAreReadByName() {
        QCOMPARE(must(readUnit("IN")), 0.0254);
        QCOMPARE(must(readUnit("2.5")), 2.5);
        QCOMPARE(must(readUpAxis("Z")), 2);
        VERIFY_FAILS(readUnit("0"), "mm");
        VERIFY_FAILS(readUpAxis("w"), "x, y or z");
    }

    void progressRisesToTheEnd() {
        std::vector<double> fractions;
        const auto note = [&](double fraction, std::string_view /*activity*/) { fractions.push_back(fraction); };
        must(openScene("/usr/share/assimp/models/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb",
                       {.progress = {.report = note}}));
        QVERIFY(fractions.size() > 10 && std::ranges::is_sorted(fractions));
        QCOMPARE(fractions.back(), 1.0);
    }

    void anImportIsCancelledWhileItRuns() {
        ImportOptions options =
            running(fmt::format("echo '{}0.5 Stuck' >&2; exec tail -f /dev/null", importerProgressMark));
        std::stop_source stop;
        options.progress = {stop.get_token(), [&](double /*fraction*/, std::string_view activity) {
                                if (activity == "Stuck")
                                    stop.request_stop();
                            }};
        VERIFY_FAILS(importModel(writeTile("glaze.ppm"), options), "cancelled");
    }

    void whatIsNoModelIsRefusedByName() {
        VERIFY_FAILS(openScene(folder_.write("letter.docx", "Dear all")), "letter.docx: it is neither");
        VERIFY_FAILS(openScene(folder_.write("cut.glb", "glTF")), "cut.glb");
        VERIFY_FAILS(openScene(folder_.write("blank.gltf", "")), "blank.gltf: it is empty");
        QCOMPARE(mkfifo(qPrintable(folder_.path("pipe.stl")), 0600), 0);
        VERIFY_FAILS(openScene(folder_.path("pipe.stl")), "regular file");
        VERIFY_FAILS(openScene(folder_.path("lost.obj")), "No such file");
        VERIFY_FAILS(openScene(folder_.path("")), "folder");
    }

    void anImporterThatCrashesOrHangsIsAnError() {
        const QString model = writeTile("glaze.ppm");
        VERIFY_FAILS(importModel(model, running("kill -KILL $$")), "crashed");
        VERIFY_FAILS(importModel(model, running("exit 3")), "exited with 3");
        VERIFY_FAILS(importModel(model, {.program = folder_.path("absent")}), "did not start");

        ImportOptions hanging = running("exec tail -f /dev/null");
        hanging.timeLimit = std::chrono::milliseconds(10);
        VERIFY_FAILS(importModel(model, hanging), "did not finish within 0.01 s");
    }
};

ORRERY_SUITE(ImportTest)

} // namespace orrery::test

#include "import_test.moc"
