#include "engine/io/files/files.h"
#include "engine/io/opening/opening.h"
#include "tests/script/authored.h"
#include "tests/script/lua_manual.h"
#include "tests/script/scripted.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRegularExpression>

namespace orrery::test {

class ManualTest : public QObject {
    Q_OBJECT

    static std::string example(const QString& name) {
        return must(readText("resources/examples/scripts/" + name + ".lua")).toStdString();
    }

private slots:
    void theReferenceAndTheDefinitionsAreCurrent() {
        for (const auto& [path, text] :
             {std::pair("docs/lua-reference.md", luaReference()), {"docs/orrery.d.lua", luaDefinitions()}}) {
            if (qEnvironmentVariableIntValue("ORRERY_UPDATE_DOCS") == 1)
                must(writeFileAtomically(path, text));
            QVERIFY2(
                viewOf(readFile(path).value_or(QByteArray())) == text,
                "Out of date. In the repository's root, run: ORRERY_UPDATE_DOCS=1 build/engine_tests script/manual");
        }
        QVERIFY(!outlineOf(luaDefinitions()).syntaxError);
    }

    void everyLuaExampleRuns_data() {
        QTest::addColumn<QString>("source");
        const QRegularExpression block("```lua\n(.*?)```", QRegularExpression::DotMatchesEverythingOption);
        for (const QFileInfo& page : QDir("docs").entryInfoList({"*.md"}) + QDir().entryInfoList({"*.md"})) {
            int number = 0;
            for (const auto& match : block.globalMatch(QString::fromUtf8(must(readText(page.filePath())))))
                QTest::addRow("%s %d", qPrintable(page.fileName()), ++number) << match.captured(1);
        }
    }

    /// A behaviour runs on a ball above a floor.
    void everyLuaExampleRuns() {
        QFETCH(QString, source);
        if (source.contains("function Script.")) {
            QCOMPARE(Scripted(withScript(sceneOf(twoWorldNodes), "/Earth/Ball", source.toStdString())).failure(4), "");
        } else {
            const auto failure = ScriptSession({}, {.threads = 0}).run({.source = source.toStdString()}).failure;
            QCOMPARE(failure ? failure->describe() : "", "");
        }
    }

    void theFrictionSweepFindsTheTangent() {
        QCOMPARE(Authored().run(example("friction_sweep")), "On 30° the box slides below a friction of 0.577");
    }

    void everyDominoFalls() {
        Authored lua;
        QCOMPARE(lua.run(example("dominoes")), "");
        Scripted played(*lua.scene);
        VERIFY_NEAR(played.position("/Dominoes/Domino 90", 5).y, 0.5, 0.01);
        QVERIFY(played.position("/Dominoes/Domino 90", 16).y < 0.2);
    }

    void theCharacterJumpsAtTheGapAndAtTheWrongLayer() {
        const Scene scene = must(openScene("resources/examples/ground_check.orrery")).scene;
        const std::string jump = "No ground ahead, so it jumps | ";
        QCOMPARE(Scripted(scene).printed(8), jump + jump + "Reached Goal");
        QCOMPARE(Scripted(with(scene, "/Course/Bridge on the wrong layer:collider.layer=1")).printed(8),
                 jump + "Reached Goal");
        Authored lua;
        QCOMPARE(lua.run(example("ground_check")), "");
        QCOMPARE(writeScene(*lua.scene), writeScene(scene));
    }
};

ORRERY_SUITE(ManualTest)

} // namespace orrery::test

#include "manual_test.moc"
