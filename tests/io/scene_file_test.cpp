#include "engine/io/overrides.h"
#include "engine/io/scene_files.h"
#include "engine/scene/diff.h"
#include "engine/scene/scene_builder.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

#include <QStringEncoder>

#include <sys/resource.h>

namespace orrery::test {

class SceneFileTest : public QObject {
    Q_OBJECT

    static Result<LoadedScene> node(std::string_view members) {
        return readScene(sceneText(fmt::format(R"({{"id": 4, "name": "Crate", {}}})", members)));
    }

    static Scene reloaded(const Scene& scene) { return must(readScene(writeScene(scene))).scene; }

private slots:
    void aSceneComesBackEqualAndSavesToTheSameBytes() {
        const Scene scene = sceneOf(twoWorldNodes + R"(,
            {"id": 7, "name": "Odd\t模型", "rotation": [1, 2, 3, 4], "scale": [0.1, 1e-7, -3], "material": 3,
             "spawn": 0.30000000000000004, "metadata": {"tags": ["a", null]},
             "shape": {"type": "mesh", "vertices": [[0.1, 0, 0], [1, 0, 0], [0, 1, 0]], "triangles": [[0, 1, 2]]},
             "tracks": {"position": [{"time": 0, "value": [0, 0, 0], "ease": "cubic", "out_tangent": [1, 2, 3]},
                                     {"time": 1.5, "value": [1, 1, 1], "ease": "back_out"}]}},
            {"id": 5, "name": "Spot", "type": "light", "light": {"type": "spot"}})",
                                    R"("settings": {"fps": 24}, "materials": [{"id": 3, "texture": "AAEC"}])");
        QVERIFY(diff(scene, reloaded(scene)).isEmpty());
        QCOMPARE(writeScene(reloaded(scene)), writeScene(scene));
    }

    void defaultsAreLeftOutAndAValueHasALineOfItsOwn() {
        const std::string text = writeScene(must(node(R"("visible": true, "position": [1.0, 2.5, 0])")).scene);
        VERIFY_MENTIONS(text, "\n      \"position\": [1, 2.5, 0]\n");
        QVERIFY(text.find("visible") == std::string::npos);
    }

    void aLargeMeshIsStoredOnceAtTheEnd() {
        Node mesh("Mesh");
        mesh.set(attr::shapeVertices, Points(std::vector<Vec3f>(500, Vec3f(0.1F))));
        SceneBuilder draft;
        draft.add(mesh);
        draft.add(mesh);
        const Scene scene = must(draft.freeze());
        const std::string text = writeScene(scene);
        QVERIFY(text.find("base64") == text.rfind("base64") && text.find("base64") > text.rfind("Mesh"));
        QVERIFY(diff(scene, reloaded(scene)).isEmpty());
    }

    void unknownKeysAreWarnedOfAndKept() {
        const LoadedScene loaded = must(readScene(sceneText(
            R"({"id": 1, "inNode": 1, "body": {"type": "static", "inGroup": 2},
                "tracks": {"inTracks": [], "opacity": [{"time": 0, "value": 1, "inKey": 3}]}})",
            R"("atTop": [4], "settings": {"inSettings": 5}, "materials": [{"id": 1, "inMaterial": 6}])")));
        const std::string saved = writeScene(with(loaded.scene, "/Node 1:position=1,2,3"));
        for (const char* key : {"inNode", "inGroup", "inTracks", "inKey", "atTop", "inSettings", "inMaterial"}) {
            VERIFY_MENTIONS(loaded.warnings, key);
            VERIFY_MENTIONS(saved, key);
        }
        QCOMPARE(writeScene(must(readScene(saved)).scene), saved);
    }

    void everyCommonSpellingOfAFileReadsTheSame() {
        const QString plain = "{\"orrery\": 1,\n\"nodes\": [{\"id\": 1, \"name\": \"Käse,]\"}]}";
        const auto encoded = [&](QStringConverter::Encoding encoding) -> QByteArray {
            return QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(plain);
        };
        const ScratchFolder folder;
        for (const QByteArray& bytes :
             {encoded(QStringConverter::Utf8), encoded(QStringConverter::Utf16LE), encoded(QStringConverter::Utf16BE),
              plain.toUtf8().replace("\n", "\r\n"), plain.toUtf8().replace("\n", " // It's mine\n/* too */"),
              plain.toUtf8().replace("}]}", ",}, // Last\n], /* , */ }")}) {
            const LoadedScene loaded = must(openScene(folder.write("Mein Käse.Orrery", viewOf(bytes))));
            QCOMPARE(loaded.scene.node(NodeId{1}).name, "Käse,]");
        }
        VERIFY_FAILS(node(R"("children": [,])"), "line 1");
        VERIFY_FAILS(node(R"("position": [1, 2, 3,,])"), "line 1");
    }

    void errorsNameThePlaceAndTheCause() {
        VERIFY_FAILS(readScene("{\n\"orrery\": 1,\n  nodes"), "line 3, column");
        VERIFY_FAILS(readScene(""), "empty");
        VERIFY_FAILS(readScene("[1]"), "not an Orrery scene");
        VERIFY_FAILS(readScene(R"({"orrery": 2})"), "newer");
        VERIFY_FAILS(readScene(std::string(100'000, '[')), "nested");
        VERIFY_FAILS(readScene(sceneText(R"({"name": "Nameless"})")), "id");
        VERIFY_FAILS(node(R"("body": {"mass": -2})"),
                     "(id 4): body.mass must be a number of at least 0.000001, not -2");
        VERIFY_FAILS(node(R"("position": [1, 2])"), "position must be three numbers");
        VERIFY_FAILS(node(R"("shape": {"type": "blob"})"), "one of none, box");
        VERIFY_FAILS(node(R"("shape": "box")"), "shape must be an object");
        VERIFY_FAILS(node(R"("type": "dragon")"), "physics_root");
        VERIFY_FAILS(node(R"("shape": {"vertices": [[0, 0, 0]], "triangles": [[0, 0, 9]]})"), "uses vertex 9");
        VERIFY_FAILS(node(R"("shape": {"vertices": {"data": 8}})"), "data block 8");
        VERIFY_FAILS(node(R"("tracks": {"opacity": [{"value": 1}]})"), "key 1 of opacity: time is missing");

        const ScratchFolder folder;
        VERIFY_FAILS(openScene(folder.path("lost.orrery")), "lost.orrery: No such file");
        VERIFY_FAILS(saveScene({}, folder.path("nowhere/new.orrery")), "nowhere/new.orrery");
    }

    void aSaveThatFailsHalfWayLeavesTheOldFileAndNoOther() {
        const ScratchFolder folder;
        const QString path = folder.write("work.orrery", "precious");
        const Scene large = sceneOf(pileNodes(200));

        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{2000, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tight);
        const Status saved = saveScene(large, path);
        setrlimit(RLIMIT_FSIZE, &usual);

        VERIFY_FAILS(saved, "work.orrery");
        QCOMPARE(folder.read("work.orrery"), "precious");
        QCOMPARE(folder.names(), QStringList{"work.orrery"});
        must(saveScene(large, path));
        QCOMPARE(folder.read("work.orrery"), writeScene(large));
    }

    void anOverrideTakesJsonOrBareWordsAtAnyName() {
        const Scene scene = sceneOf(R"({"id": 1, "name": "rig:a=b"})");
        const auto after = [&](const std::string& text) { return with(scene, "/rig:a\\=b:" + text).node(NodeId{1}); };
        QCOMPARE(after("position=[1, 2, 3]").get(attr::position), Vec3(1, 2, 3));
        QCOMPARE(after("position=1,.5,-3").get(attr::position), Vec3(1, 0.5, -3));
        QVERIFY(after("body.type=Dynamic").get(attr::bodyType) == BodyType::Dynamic);
        QCOMPARE(after("name=12:30").name, "12:30");
        VERIFY_FAILS(applyOverride(scene, "/:gravty=1"), "gravity");
        VERIFY_FAILS(applyOverride(scene, "/:fps=fast"), "fps must be a number");
        VERIFY_FAILS(applyOverride(scene, "/:fps"), "PATH:ATTRIBUTE=VALUE");
    }
};

ORRERY_SUITE(SceneFileTest)

} // namespace orrery::test

#include "scene_file_test.moc"
