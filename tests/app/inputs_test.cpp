#include "tests/app/program.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <QBuffer>
#include <QImage>

#include <filesystem>

namespace orrery::test {

/// Which files a scene or a model can bring in. Those in `home` are someone else's, and `private` is not for them.
class InputsTest : public QObject, Program {
    Q_OBJECT

    static constexpr std::string_view secretTriangle = "v 0 0 0\nv 77 0 0\nv 0 1 0\nf 1 2 3\n";
    static constexpr std::string_view texturedTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl A\nf 1/1 2/1 3/1\n";

    std::string image_;

    std::filesystem::path at(const QString& name) const { return folder_.path(name).toStdString(); }

    void writeScripted(const QString& name, const std::string& file) const {
        folder_.write(
            name, sceneText(fmt::format(R"({{"id": 1, "name": "A", "script": {{"source": "-- saved", "file": "{}"}}}})",
                                        file)));
    }

    void writeGltf(const std::string& buffer, const std::string& image) const {
        folder_.write("home/m.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}}, "nodes": [{{"mesh": 0}}],
            "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "TEXCOORD_0": 1}}, "material": 0}}]}}],
            "materials": [{{"pbrMetallicRoughness": {{"baseColorTexture": {{"index": 0}}}}}}],
            "textures": [{{"source": 0}}], "images": [{{"uri": "{}"}}], "buffers": [{{"uri": "{}", "byteLength": 36}}],
            "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
            "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
                          {{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}}]}})",
                                                 image, buffer));
    }

    bool passesImageOn(const QString& arguments) const {
        must(call("convert " + arguments + " out.glb"));
        return folder_.read("out.glb").find(image_) != std::string::npos;
    }

    std::string attributeOf(const QString& scene, const char* name) const {
        return ask("inspect " + scene + " /A")["attributes"][name].get<std::string>();
    }

private slots:
    void init() {
        folder_ = {};
        QBuffer png;
        QImage image(2, 2, QImage::Format_RGB32);
        image.fill(Qt::green);
        image.save(&png, "png");
        image_ = png.data().toStdString();
        const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
        for (const QString place : {"private/secret", "home/sub/own", "Textures/near", "home2/twin"}) {
            folder_.write(place + ".png", image_);
            folder_.write(place + ".bin", {reinterpret_cast<const char*>(corners.data()), sizeof(corners)});
            folder_.write(place + ".lua", "-- read");
        }
        for (const QString suffix : {".png", ".bin", ".lua"})
            create_symlink(at("private/secret" + suffix), at("home/link" + suffix));
        create_directory_symlink(at("private"), at("home/door"));
    }

    void aNameLeadsOnlyAsFarAsIsAllowed_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("needed");
        QTest::addColumn<QString>("neededForImage");
        QTest::newRow("below") << "sub/own" << "" << "";
        QTest::newRow("out and in again") << "../home/sub/own" << "" << "";
        QTest::newRow("above") << "../private/secret" << "private" << "private";
        QTest::newRow("absolute") << "%1private/secret" << "private" << "private";
        QTest::newRow("a folder whose name starts alike") << "../home2/twin" << "home2" << "home2";
        QTest::newRow("a link") << "link" << "private" << "private";
        QTest::newRow("a linked folder") << "door/secret" << "private" << "private";
        QTest::newRow("the neighbouring textures") << "../Textures/near" << "Textures" << "";
    }

    void aNameLeadsOnlyAsFarAsIsAllowed() {
        QFETCH(QString, name);
        QFETCH(const QString, needed);
        QFETCH(const QString, neededForImage);
        const std::string stem = name.replace("%1", folder_.path(".") + '/').toStdString();
        const auto flag = [](const QString& folder) { return folder.isEmpty() ? QString() : " --allow " + folder; };

        writeScripted("home/s.orrery", stem + ".lua");
        QCOMPARE(attributeOf("home/s.orrery", "script.source"), needed.isEmpty() ? "-- read" : "-- saved");
        QCOMPARE(run("tree home/s.orrery").errors.find(".lua is outside") == std::string::npos, needed.isEmpty());
        QCOMPARE(attributeOf("home/s.orrery" + flag(needed), "script.source"), "-- read");

        writeGltf(stem + ".bin", "sub/own.png");
        VERIFY_FAILS(call("tree home/m.gltf"), needed.isEmpty() ? "(no error)" : ".bin is outside");
        must(call("tree home/m.gltf" + flag(needed)));

        writeGltf("sub/own.bin", stem + ".png");
        folder_.write("home/m.obj", fmt::format("mtllib m.mtl\n{}", texturedTriangle));
        folder_.write("home/m.mtl", fmt::format("newmtl A\nmap_Kd {}.png\n", stem));
        for (const QString model : {"home/m.gltf", "home/m.obj"}) {
            QCOMPARE(passesImageOn(model), neededForImage.isEmpty());
            QCOMPARE(run("tree " + model).errors.find(".png is outside") == std::string::npos,
                     neededForImage.isEmpty());
            QVERIFY(passesImageOn(model + flag(neededForImage)));
        }
    }

    void aLinkNamedTexturesIsNoNeighbour() {
        folder_.write("pack/model/m.obj", fmt::format("mtllib m.mtl\n{}", texturedTriangle));
        folder_.write("pack/model/m.mtl", "newmtl A\nmap_Kd secret.png\n");
        create_directory_symlink(at("private"), at("pack/textures"));
        QVERIFY(!passesImageOn("pack/model/m.obj"));
    }

    void aCopyBesideTheModelStandsIn() {
        folder_.write("private/wood.png", "not the image");
        folder_.write("home/wood.png", image_);
        writeGltf("sub/own.bin", "../private/wood.png");
        QVERIFY(passesImageOn("home/m.gltf"));
        VERIFY_MENTIONS(run("tree home/m.gltf").errors, "private/wood.png is outside");
    }

    void otherFormatsAreHeldToTheSameRule() {
        folder_.write("private/secret.mtl", "newmtl A\nKd 0.125 0.125 0.125\n");
        folder_.write("home/m.obj", fmt::format("mtllib ../private/secret.mtl\n{}", texturedTriangle));
        VERIFY_MENTIONS(run("convert home/m.obj out.orrery").errors, "secret.mtl is outside");
        QVERIFY(folder_.read("out.orrery").find("0.125") == std::string::npos);

        folder_.write("private/secret.obj", secretTriangle);
        folder_.write("home/m.lws", "LWSC\n3\nLoadObjectLayer 1 " + at("private/secret.obj").string() + "\n");
        const Outcome refused = run("inspect home/m.lws --json");
        VERIFY_MENTIONS(refused.errors, "secret.obj is outside");
        QVERIFY(refused.output.find("77") == std::string::npos);
        QCOMPARE(ask("inspect home/m.lws --allow private")["triangles"].get<int>(), 1);
    }

    void everyReaderIsKeptFromALinkedNeighbour_data() {
        QTest::addColumn<QString>("sample");
        for (const char* sample :
             {"glTF/BoxTextured-glTF/BoxTextured.gltf", "Collada/duck.dae", "LWO/LWO2/boxuv.lwo", "LWS/move_x.lws",
              "MS3D/jeep1.ms3d", "SMD/holy_grailref.smd", "X/test.x", "3D/box.uc", "3DS/test1.3ds"})
            QTest::newRow(sample) << sample;
    }

    void everyReaderIsKeptFromALinkedNeighbour() {
        QFETCH(const QString, sample);
        const QFileInfo model("/usr/share/assimp/models/" + sample);
        const QString copy = "home/" + model.fileName();
        QVERIFY(QFile::copy(model.filePath(), folder_.path(copy)));
        for (const QFileInfo& neighbour : model.dir().entryInfoList(QDir::Files))
            QFile::link(neighbour.filePath(), folder_.path("home/" + neighbour.fileName()));
        VERIFY_MENTIONS(run("tree " + copy).errors, "is outside");
        const Outcome allowed = run("tree " + copy + " --allow " + model.path());
        QCOMPARE(allowed.status, 0);
        QVERIFY(allowed.errors.find("is outside") == std::string::npos);
    }

    void aSceneReimportsOnlyWhatItMayRead() {
        folder_.write("private/secret.obj", secretTriangle);
        must(call("convert private/secret.obj home/s.orrery"));
        folder_.write("all.lua", "Scene.Reimport()");
        VERIFY_FAILS(call("run all.lua home/s.orrery"), "secret.obj is outside");
        must(call("run all.lua home/s.orrery --allow private"));
        folder_.write("opens.lua", "Scene.Open('home/s.orrery') Scene.Reimport()");
        VERIFY_FAILS(call("run opens.lua"), "secret.obj is outside");

        folder_.write("home/picks.lua", "Scene.Import('../private/secret.obj') Scene.Reimport()");
        must(call("run home/picks.lua"));
        must(call("run all.lua private/secret.obj -o private/s.orrery"));
        must(call("run all.lua private/s.orrery"));
    }

    void aScriptStaysTheSameFileWhereverItsSceneGoes() {
        writeScripted("home/s.orrery", "sub/own.lua");
        folder_.write("deep/er/sub/own.lua", "-- of another project");
        create_directory_symlink(at("deep/er"), at("shortcut"));
        folder_.write("import.lua", "Scene.Import('home/s.orrery')");
        for (const QString command :
             {"convert home/s.orrery deep/er/s.orrery", "convert home/s.orrery shortcut/s.orrery",
              "run import.lua -o deep/er/s.orrery"}) {
            must(call(command));
            VERIFY_MENTIONS(folder_.read("deep/er/s.orrery"), R"("../../home/sub/own.lua")");
            QCOMPARE(attributeOf("deep/er/s.orrery", "script.source"), "-- read");
            QCOMPARE(run("tree shortcut/s.orrery --allow home").errors, "");
        }
        must(call("convert home/s.orrery home/s.orrery"));
        VERIFY_MENTIONS(folder_.read("home/s.orrery"), R"("sub/own.lua")");
    }
};

ORRERY_SUITE(InputsTest)

} // namespace orrery::test

#include "inputs_test.moc"
