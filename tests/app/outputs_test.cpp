#include "tests/app/program.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <filesystem>

namespace orrery::test {

/// What the subcommands may replace, and what they send to the terminal.
class OutputsTest : public QObject, Program {
    Q_OBJECT

    static constexpr std::string_view box = R"({"id": 1, "name": "Box", "shape": {"type": "box", "size": [1, 2, 3]}})";
    static constexpr auto ownerOnly = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;

    std::filesystem::path at(const QString& name) const { return folder_.path(name).toStdString(); }
    double widthOf(const QString& model) const { return ask("inspect " + model)["bounds"]["max"][0].get<double>() * 2; }

    static void addCompanionRows() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("companion");
        QTest::newRow("glTF") << "out.gltf" << "out.bin";
        QTest::newRow("OBJ") << "out.obj" << "out.mtl";
    }

private slots:
    void init() {
        folder_ = {};
        folder_.write("s.orrery", sceneText(box));
    }

    void noOutputReplacesAnInput_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("input");
        const auto row = [](const char* arguments, const char* input) {
            QTest::newRow(arguments) << arguments << input;
        };
        row("simulate s.orrery --until 0 --csv s.orrery", "s.orrery");
        row("snapshot s.orrery -o ./sub/../s.orrery", "s.orrery");
        row("snapshot s.orrery -o here/s.orrery", "s.orrery");
        row("snapshot s.orrery -o soft.png", "s.orrery");
        row("snapshot s.orrery -o hard.json", "s.orrery");
        row("render s.orrery -o soft.png", "s.orrery");
        row("render s.orrery --time 0:0 -o sub/f##.png", "s.orrery");
        row("render s.orrery --time 0:1 -o soft.gif", "s.orrery");
        row("render m.gltf --baseline s.orrery -o soft.png", "s.orrery");
        row("convert m.gltf m.gltf", "m.gltf");
        row("convert m.gltf model.orrery", "m.gltf");
        row("snapshot m.gltf -o m.bin", "m.bin");
        row("snapshot scripted.orrery -o ai.lua", "ai.lua");
        row("run export.lua m.gltf", "m.gltf");
        row("run open.lua", "m.gltf");
        row("run csv.lua s.orrery", "csv.lua");
    }

    void noOutputReplacesAnInput() {
        QFETCH(const QString, arguments);
        QFETCH(const QString, input);
        must(call("convert s.orrery m.gltf"));
        folder_.write("ai.lua", "-- mine");
        folder_.write("scripted.orrery", sceneText(R"({"id": 1, "script": {"source": "--", "file": "ai.lua"}})"));
        folder_.write("export.lua", "Scene.Export('m.gltf')");
        folder_.write("open.lua", "Scene.Open('m.gltf') Scene.Export('m.gltf')");
        folder_.write("csv.lua", "Physics.ExportCsv('csv.lua', 0)");
        create_directory(at("sub"));
        create_directory_symlink(".", at("here"));
        for (const char* name : {"soft.png", "soft.gif", "sub/f00.png"})
            create_symlink(at("s.orrery"), at(name));
        create_symlink("m.gltf", at("model.orrery"));
        create_hard_link(at("s.orrery"), at("hard.json"));

        const std::string before = folder_.read(input);
        VERIFY_FAILS(call(arguments), "would destroy the input");
        QCOMPARE(folder_.read(input), before);
    }

    void aSceneCanBeSavedOverItself() {
        must(call("convert s.orrery s.orrery --set /Box:shape.size=4,1,1"));
        QCOMPARE(widthOf("s.orrery"), 4);
        folder_.write("grow.lua", "Scene.Roots()[1]:Set('shape.size', {5, 1, 1})");
        must(call("run grow.lua s.orrery -o s.orrery"));
        QCOMPARE(widthOf("s.orrery"), 5);
    }

    void aScriptCanReplaceWhatItExportedItself() {
        folder_.write("twice.lua", "Scene.Export('t.gltf') Scene.Import('t.gltf') Scene.Export('t.gltf')");
        must(call("run twice.lua s.orrery"));
        QCOMPARE(ask("inspect t.gltf")["triangles"].get<int>(), 24);
    }

    void anUnrelatedCompanionIsSpared_data() { addCompanionRows(); }
    void anEarlierExportIsReplacedWhole_data() { addCompanionRows(); }
    void aLinkStaysALink_data() { addCompanionRows(); }

    void anUnrelatedCompanionIsSpared() {
        QFETCH(const QString, model);
        QFETCH(const QString, companion);
        folder_.write(companion, "of another model");
        for (const int width : {4, 5}) {
            must(call(QString("convert s.orrery %1 --set /Box:shape.size=%2,1,1 --set /Box:opacity=0.%2")
                          .arg(model)
                          .arg(width)));
            QCOMPARE(widthOf(model), width);
            QCOMPARE(folder_.read(companion), "of another model");
            QCOMPARE(folder_.names().size(), 4);
        }
    }

    void anEarlierExportIsReplacedWhole() {
        QFETCH(const QString, model);
        QFETCH(const QString, companion);
        must(call("convert s.orrery " + model));
        const std::string before = folder_.read(companion);
        permissions(at(model), ownerOnly);
        permissions(at(companion), ownerOnly);
        must(call("convert s.orrery " + model + " --set /Box:shape.type=sphere --set /Box:opacity=0.5"));
        QVERIFY(folder_.read(companion) != before);
        QCOMPARE(folder_.names().size(), 3);
        QVERIFY(status(at(model)).permissions() == ownerOnly && status(at(companion)).permissions() == ownerOnly);
    }

    void aLinkStaysALink() {
        QFETCH(const QString, model);
        QFETCH(const QString, companion);
        const QString link = "latest." + QFileInfo(model).suffix();
        folder_.write("assets/" + model, "old");
        permissions(at("assets/" + model), ownerOnly);
        create_symlink(("assets/" + model).toStdString(), at(link));
        must(call("convert s.orrery " + link));
        QVERIFY(is_symlink(at(link)));
        QVERIFY(status(at("assets/" + companion)).permissions() == ownerOnly);
        for (const QString& name : {link, "assets/" + model}) {
            QCOMPARE(run("tree " + name).errors, "");
            QCOMPARE(widthOf(name), 1);
        }
    }

    void framesKeepTheirModesAndLinks() {
        folder_.write("f00.png", "old");
        permissions(at("f00.png"), ownerOnly);
        create_symlink("kept.png", at("f01.png"));
        must(call("render s.orrery -o f##.png --time 0:1:1 --size 32x32"));
        QVERIFY(status(at("f00.png")).permissions() == ownerOnly && is_symlink(at("f01.png")));
        QVERIFY(folder_.read("f00.png").starts_with("\x89PNG") && folder_.read("kept.png").starts_with("\x89PNG"));
    }

    void meshesAreWrittenInOtherUnitsAndAxes() {
        folder_.write("mm.lua", "Scene.Export('lua.stl', 0, {unit = 'mm', up = 'z'})");
        must(call("run mm.lua s.orrery"));
        must(call("convert s.orrery m.glb"));
        must(call("convert m.glb model.stl --out-unit mm --out-up z"));
        for (const QString name : {"a.stl", "a.obj", "a.ply"})
            must(call("convert s.orrery " + name + " --unit mm --up z"));
        for (const QString name : {"lua.stl", "model.stl", "a.stl", "a.obj", "a.ply"}) {
            QVERIFY(ask("inspect " + name)["bounds"]["max"] == Json({500, 1500, 1000}));
            VERIFY_NEAR(ask("inspect " + name + " --unit mm --up z")["bounds"]["max"][2].get<double>(), 1.5, 1e-6);
        }
        VERIFY_MENTIONS(run("convert a.stl b.stl --unit mm --up z").errors, "--out-unit");
        VERIFY_NEAR(widthOf("b.stl"), 1, 1e-6);
        VERIFY_FAILS(call("convert s.orrery a.glb --unit mm"), "always in metres");
    }

    void namesCannotSteerTheTerminal() {
        folder_.write("evil.orrery", sceneText(floorNode + R"lua(,
            {"id": 2, "name": "W\u001b[2J\u009b\r", "type": "physics_root", "children": [900, 1], "x\u001b": 1},
            {"id": 1, "name": "A\u001b]0;x\u0007\n", "position": [0, 0.2, 0], "shape": {"type": "box"},
             "body": {"type": "dynamic"}, "script": {"source": "print('\\27[31m') -- \u001b"}})lua"));
        folder_.write("list.lua", "print(Scene.Roots()[1]) error('\\27')");
        for (const QString command :
             {"tree", "simulate --until 0.1 --events", "check --until 0.1", "verify --until 0.1", "snapshot",
              "inspect --set /\x1b:visible=true", "run list.lua"})
            for (const char* form : {"", " --json"}) {
                const Outcome outcome = run(command + " evil.orrery" + form);
                const std::string all = outcome.output + outcome.errors;
                VERIFY_MENTIONS(all, "\\u001b");
                QVERIFY2(all.find_first_of("\x1b\x07\r\x9b") == std::string::npos, qPrintable(command + form));
            }
        QCOMPARE(ask("tree evil.orrery")["roots"][0]["name"].get<std::string>(), "W\x1b[2J\xc2\x9b\r");
        QCOMPARE(std::ranges::count(must(call("tree evil.orrery")), '\n'), 4);
    }
};

ORRERY_SUITE(OutputsTest)

} // namespace orrery::test

#include "outputs_test.moc"
