#include "engine/io/json/json.h"
#include "engine/io/opening/opening.h"
#include "engine/io/overrides.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/diff.h"
#include "engine/scene/scene_builder.h"
#include "tests/io/comma_locale.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

#include <QStringEncoder>

#include <map>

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
        const QString plain = "{\"orrery\": 1,\n\"nodes\": [{\"id\": 1, \"type\": \"Camera\", \"name\": \"Käse,]\"}]}";
        const auto encoded = [&](QStringConverter::Encoding encoding) -> QByteArray {
            return QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(plain);
        };
        const ScratchFolder folder;
        for (const QByteArray& bytes :
             {encoded(QStringConverter::Utf8), encoded(QStringConverter::Utf16LE), encoded(QStringConverter::Utf16BE),
              encoded(QStringConverter::Utf32LE), plain.toUtf8().replace("\n", "\r\n"),
              plain.toUtf8().replace("\n", " // It's mine\n/* too */"),
              plain.toUtf8().replace("}]}", ",}, // Last\n], /* , */ }")}) {
            const LoadedScene loaded = must(openScene(folder.write("Mein Käse.Orrery", viewOf(bytes))));
            QCOMPARE(loaded.scene.node(NodeId{1}).name, "Käse,]");
            QVERIFY(loaded.scene.node(NodeId{1}).type == NodeType::Camera);
        }
        VERIFY_FAILS(node(R"("children": [,])"), "line 1");
        VERIFY_FAILS(node(R"("position": [1, 2, 3,,])"), "line 1");
    }

    void textThatIsNotValidIsRefusedByFileAndLine() {
        const ScratchFolder folder;
        VERIFY_FAILS(openScene(folder.write("old.orrery", "{\"orrery\": 1,\n\"K\xE4se\": 1}")),
                     "old.orrery: line 2 is not valid UTF-8");
        VERIFY_FAILS(toText("a\nb\nc\xC3"), "line 3");
    }

    void aKeyGivenTwiceIsRefused() {
        VERIFY_FAILS(readScene("{\"orrery\": 1,\n\"orrery\": 1}"),
                     "line 2, column 1: the key \"orrery\" is given twice, first on line 1");
        for (const char* members :
             {R"("position": [1, 0, 0], "position": [2, 0, 0])", R"("name": "A", "n\u0061me": "B")",
              R"("shape": {"radius": 1}, "shape.radius": 2)", R"("metadata": [{"a": 1, "a": 1}])",
              R"("tracks": {"opacity": [{"time": 0, "value": 1, "time": 1}]})"})
            VERIFY_FAILS(node(members), "is given twice");
        must(node(R"("metadata": {"a": {"a": 1}, "b": {"a": 2}})"));
    }

    void errorsNameThePlaceAndTheCause() {
        VERIFY_FAILS(readScene("{\n\"orrery\": 1,\n  nodes"), "line 3, column");
        VERIFY_FAILS(readScene(""), "empty");
        VERIFY_FAILS(readScene("[1]"), "not an Orrery scene");
        VERIFY_FAILS(readScene(R"({"orrery": 3})"), "newer");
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
        VERIFY_FAILS(node(R"("skin": {"bones": [-1, 4, 8]})"), "skin.bones lists 8, but no node has that id");

        const ScratchFolder folder;
        VERIFY_FAILS(openScene(folder.path("lost.orrery")), "lost.orrery: No such file");
        VERIFY_FAILS(saveScene({}, folder.path("nowhere/new.orrery")), "nowhere/new.orrery");
    }

    void aSyntaxErrorSaysWhereAndWhatWasExpected() {
        for (const auto& [text, words] : std::map<std::string, std::string>{
                 {"{\"Käse\" 1}", "line 1, column 9: syntax error: expected a colon, but found '1}'"},
                 {"[1,\r\n 2\r\n 3]", "line 3, column 2: syntax error: expected a comma or ]"},
                 {"{'a': 1}", "expected a name in double quotes"},
                 {"[\"open\n]", "column 7: syntax error: expected a closing quote, but found the end of the line"},
                 {"[\"a\\", "found the end of the text"},
                 {R"(["C:\models"])", "column 2: this text has a backslash that starts no escape"},
                 {R"(["\ud800"])", "no escape"},
                 {"[\"K\xE4se\"]", "not UTF-8"},
                 {"[1] /* open", "column 5: this comment is never closed"},
                 {"[1] 2", "expected nothing more"},
                 {"[01]", "expected a comma"},
                 {"[1.]", "expected a digit"},
                 {"[1e999]", "too large"},
                 {"[NaN]", "expected a value, but found 'NaN]'"},
                 {std::string("[\0]", 3), "the byte 0x00"}})
            VERIFY_FAILS(parseJson(text), words);
    }

    void jsonValuesComeBackExactly() {
        const std::string text =
            R"([0.1, -1e-07, 1.0, 1e+300, -9223372036854775808, 18446744073709551615, true, null, )"
            "\"q\\\"\\\\\\n\\u0001ä😀\", {\"a\": [], \"b\": {}}]";
        QCOMPARE(compactText(OrderedJson(must(parseJson(text)))), text);
        QCOMPARE(must(parseJson("{\"\\u0061\": [1e-999, \"\\ud83d\\ude00\"]}")).dump(), "{\"a\":[0.0,\"😀\"]}");
    }

    void aClipKeepsItsChannelsAndWhatItPlaysIsNotSaved() {
        const Scene scene = sceneOf(R"(
            {"id": 1, "name": "Walk", "type": "clip", "clip": {"plays": true, "offset": 1}, "channels": [
                {"node": 2, "attribute": "gravity", "keys": [{"time": 0, "value": [0, -1]}]},
                {"node": 3, "attribute": "position", "keys": [{"time": 0.5, "value": [1, 2, 3], "ease": "step"}]}]},
            {"id": 2, "name": "Flat", "type": "physics_root_2d"}, {"id": 3, "name": "Leg"})");
        QCOMPARE(scene.node(NodeId{3}).tracks.at(0).keys.front().time, 1.5);
        const std::string text = writeScene(scene);
        VERIFY_MENTIONS(text, R"({"node": 3, "attribute": "position", "keys": [
          {"time": 0.5, "value": [1, 2, 3], "ease": "step"}
        ]})");
        QVERIFY(text.find("tracks") == std::string::npos);
        QVERIFY(diff(scene, reloaded(scene)).isEmpty());

        const auto channel = [](std::string_view members) {
            return node(fmt::format(R"("type": "clip", "channels": [{{{}}}])", members));
        };
        VERIFY_FAILS(channel(R"("node": 9)"), "(id 4): channel 1: node is 9, but no node has that id");
        VERIFY_FAILS(channel(R"("node": 4, "attribute": "camera.fov")"), "an attribute of node \"Crate\"");
        VERIFY_FAILS(channel(R"("node": 4, "attribute": "scale", "keys": [{"time": 0}])"), "key 1 of scale: value");
        VERIFY_MENTIONS(must(channel(R"("node": 4, "attribute": "scale", "keys": [], "odd": 1)")).warnings, "odd");
        VERIFY_MENTIONS(must(node(R"("channels": [])")).warnings, "channels");
    }

    void longListsOfKeysArePackedExactly() {
        constexpr int count = 2000;
        Node clip("Take", NodeType::Clip);
        Node bone("Bone");
        SceneBuilder draft;
        const NodeId target = draft.add(bone);
        clip.channels = {{target, {&attr::position}}, {target, {&attr::rotation}}, {target, {&attr::opacity}}};
        for (int index = 0; index < count; ++index) {
            const double time = index / 30.0;
            clip.channels[0].track.keys.edit().push_back(
                {time, Vec3(time, 1 / 3.0, -time), {Ease::Curve::Spline}, Vec4(1, time, 3, 0), Vec4(time, 5, 6, 0)});
            clip.channels[1].track.keys.edit().push_back({time, quatFromEuler({time, 20, 0})});
            clip.channels[2].track.keys.edit().push_back({time, 1 / (1 + time), {Ease::Curve::Step}});
        }
        draft.edit(target).editTrack(attr::opacity).keys = clip.channels[2].track.keys;
        const NodeId take = draft.add(clip);
        const Scene scene = must(draft.freeze());
        const std::string text = writeScene(scene);
        QVERIFY(text.find("\"time\"") == std::string::npos);
        QCOMPARE(must(parseJson(text))["data"].size(), 6U); // The times, and the opacities, are there once.
        QVERIFY(diff(scene, reloaded(scene)).isEmpty());

        SceneBuilder mixed(scene);
        mixed.edit(take).channels[1].track.keys.edit()[7].ease = {Ease::Curve::Smooth};
        const Scene edited = must(mixed.freeze());
        QVERIFY(diff(edited, reloaded(edited)).isEmpty());

        VERIFY_FAILS(node(R"("tracks": {"position": {"times": [0, 1], "values": [1, 2, 3]}})"), "needs 1, 3 or 4");
        VERIFY_FAILS(node(R"("tracks": {"position": {"times": [0], "values": [1]}})"), "three numbers");
        VERIFY_FAILS(node(R"("tracks": {"opacity": {"times": [0], "values": [1], "in_tangents": [1, 2]}})"),
                     "in_tangents has 2 numbers");
    }

    void aLongListInPlaceIsReadWhole() {
        std::vector<std::string> rows;
        for (int row = 0; row < 2500; ++row)
            rows.push_back(fmt::format("[{}, 0, 0]", row));
        const Scene scene = must(node(fmt::format(R"("shape": {{"vertices": [{}]}})", fmt::join(rows, ",")))).scene;
        const Points& vertices = scene.node(NodeId{4}).get(attr::shapeVertices);
        QCOMPARE(vertices.size(), rows.size());
        QVERIFY(vertices[1024].x == 1024 && vertices[2499].x == 2499);
    }

    void theProgramAnswersAlikeWithADecimalComma() {
        const ScratchFolder folder;
        const Scene scene = sceneOf(R"({"id": 1, "name": "Ball", "position": [1.5, 2e-1, 0],
            "shape": {"type": "sphere"}, "body": {"type": "dynamic", "mass": 1234.5}})");
        folder.write("in.orrery",
                     writeScene(with(scene, "/Ball:script.source=print(0.25, tonumber('0.5'), ('%.1f'):format(1.5))")));
        folder.write("edit.lua", "GameObject.Find('/Ball'):Set('opacity', 0.75) print(1.25, ('%g'):format(2.5))");
        const auto transcript = [&] {
            QByteArray output;
            for (const QString command :
                 {"run edit.lua in.orrery -o out.orrery --set /Ball:scale=0.5,1.5,2",
                  "inspect out.orrery /Ball --time 0.5", "simulate out.orrery --until 0.1 --json",
                  "simulate out.orrery --until 0.1 --csv out.csv --json"}) {
                QProcess program;
                program.setWorkingDirectory(folder.path(""));
                program.start(QCoreApplication::applicationDirPath() + "/orrery", command.split(' '));
                program.waitForFinished(120'000);
                output += program.readAllStandardOutput() + program.readAllStandardError();
            }
            return output.toStdString() + folder.read("out.orrery") + folder.read("out.csv");
        };
        const std::string usual = transcript();
        for (const char* words : {"1.25\t2.5", R"(0.25\t0.5\t1.5)", "1234.5", "[0.5, 1.5, 2]", "0.75"})
            VERIFY_MENTIONS(usual, words);
        const CommaLocale locale;
        QCOMPARE(transcript(), usual);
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

    void aShortListThatNodesShareIsWrittenOnce() {
        const Scene alone = must(node(R"("shape": {"type": "mesh", "triangles": [[0, 1, 2], [3, 4, 5]],
            "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 1], [0, 1, 1]]})"))
                                .scene;
        QVERIFY(!must(parseJson(writeScene(alone))).contains("data"));

        SceneBuilder draft(alone);
        draft.add(alone.node(NodeId{4}));
        const Scene twins = must(draft.freeze());
        const Json file = must(parseJson(writeScene(twins)));
        QCOMPARE(file.at("data").size(), 1U);
        for (const Json& entry : file.at("nodes"))
            QCOMPARE(entry.at("shape").dump(),
                     R"({"triangles":[[0,1,2],[3,4,5]],"type":"mesh","vertices":{"data":1}})");
        QVERIFY(diff(twins, reloaded(twins)).changed.empty());
        QCOMPARE(writeScene(reloaded(twins)), writeScene(twins));
    }
};

ORRERY_SUITE(SceneFileTest)

} // namespace orrery::test

#include "scene_file_test.moc"
