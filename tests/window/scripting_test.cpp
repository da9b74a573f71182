#include "app/window/run_window.h"
#include "editor/script/console_page.h"
#include "editor/script/script_runner.h"
#include "editor/script/source_edit.h"
#include "engine/io/json/json.h"
#include "engine/io/scene_format.h"
#include "engine/scene/attributes/script.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/analysis/row_list.h"
#include "viewer/inspector/number_box.h"
#include "viewer/layer_widgets.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QCheckBox>
#include <QClipboard>
#include <QPushButton>
#include <QTextBlock>
#include <QUndoView>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace orrery::test {
namespace {

const std::string ballToScript = floorNode + R"(,
    {"id": 1, "name": "Ball", "position": [0, 4, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}})";

std::string scripted(const std::string& source) {
    return ballToScript +
           fmt::format(R"(, {{"id": 2, "name": "Robot", "script": {{"source": {}}}}})", Json(source).dump());
}

bool isRunning(const Driver& user) {
    return user.window().findChild<ScriptRunner*>()->isRunning();
}

void awaitScript(const Driver& user) {
    QTRY_VERIFY_WITH_TIMEOUT(!isRunning(user), 30'000);
}

QString output(const Driver& user) {
    return user.window().findChild<QPlainTextEdit*>("output")->toPlainText();
}

/// By pasting, since the window is painted after each key.
void start(const Driver& user, std::string_view source) {
    QGuiApplication::clipboard()->setText(toQt(source));
    user.press("Ctrl+V");
    user.press("Return");
}

/// Gives the console's last line.
QString run(const Driver& user, std::string_view source) {
    start(user, source);
    awaitScript(user);
    return output(user).section('\n', -1);
}

/// It makes `/Early`, goes on until there is a file called `go`, and then makes `/Late`.
std::string slowScript(const Driver& user) {
    return fmt::format("Scene.Create{{name='Early'}} repeat local f <close> = io.open('{}') until f "
                       "Scene.Create{{name='Late'}}",
                       user.folder().path("go").toStdString());
}

void clickInNotice(const Driver& user, const QString& label) {
    QCoreApplication::processEvents();
    for (QPushButton* button : user.window().notices().findChildren<QPushButton*>())
        if (button->isVisible() && button->text() == label)
            return user.click(*button);
    QFAIL("no notice offers that");
}

QColor colourAt(const QPlainTextEdit& edit, int line, int column) {
    for (const auto& range : edit.document()->findBlockByNumber(line - 1).layout()->formats())
        if (column >= range.start && column < range.start + range.length)
            return range.format.foreground().color();
    return theme().text;
}

QStringList completions() {
    QStringList names;
    if (const auto* list = qobject_cast<QAbstractItemView*>(QApplication::activePopupWidget()))
        for (int row = 0; row < list->model()->rowCount(); ++row)
            names << list->model()->index(row, 0).data().toString();
    return names;
}

SourceEdit& editScript(const Driver& user, std::string_view path) {
    user.clickRow(path);
    user.press("F4");
    QCoreApplication::processEvents();
    return user.find<SourceEdit>("source");
}

std::string sourceOf(const Driver& user, std::string_view path) {
    return user.node(path).get(attr::scriptSource);
}

} // namespace

class ScriptingTest : public QObject {
    Q_OBJECT

private slots:
    void theConsoleShowsValuesAndEditsInOneStep() {
        const Driver user(ballToScript);
        const std::string before = writeScene(user.scene());
        user.press("F12");
        QCOMPARE(run(user, "1 + 1, {a = 'b'}"), "2\t{a = \"b\"}");
        run(user, "count = 3");
        QCOMPARE(user.undoSteps(), 0);
        run(user, "for i = 1, count do Scene.Create{name = 'N' .. i} end");
        QCOMPARE(user.childrenOf("/"), QStringList({"Floor", "Ball", "N1", "N2", "N3"}));
        QCOMPARE(user.undoSteps(), 1);
        QVERIFY(user.window().notices().isHidden());

        QCOMPARE(run(user, "Scene.Create{name = 'Lost'} error('no')"), "console:1: no");
        QCOMPARE(user.scene().roots().size(), 5U);
        const auto& shown = user.find<QPlainTextEdit>("output");
        QCOMPARE(colourAt(shown, shown.blockCount(), 0), theme().error);
        QCOMPARE(colourAt(shown, 1, 0), theme().dimText);
        QCOMPARE(colourAt(shown, 2, 0), theme().text);
        user.press("Ctrl+Z");
        QCOMPARE(writeScene(user.scene()), before);
    }

    void theConsoleRecallsCompletesAndContinues() {
        const Driver user;
        user.press("F12");
        const auto& input = user.find<QPlainTextEdit>("input");
        const int oneLine = input.height();
        user.enter("for i = 1, 2 do");
        user.enter("print(i * 7)");
        QVERIFY(input.height() > 2 * oneLine);
        user.enter("end");
        QTRY_VERIFY(output(user).endsWith("7\n14"));
        run(user, "wheelbase = 5");
        user.type("whe");
        user.press("Up");
        user.press("Up");
        QCOMPARE(input.toPlainText(), "for i = 1, 2 do\n    print(i * 7)\nend");
        user.press("Down");
        user.press("Down");
        user.press("Tab");
        QCOMPARE(input.toPlainText(), "wheelbase");

        user.press("Esc");
        user.type("Physics.Ra");
        user.press("Tab");
        QCOMPARE(completions(), QStringList({"Raycast", "RaycastAll"}));
        user.press("Down");
        user.press("Return");
        QCOMPARE(input.toPlainText(), "Physics.RaycastAll");

        MainWindow another;
        auto* anotherInput = another.findChild<QPlainTextEdit*>("input");
        QTest::keyClick(anotherInput, Qt::Key_Up);
        QCOMPARE(anotherInput->toPlainText(), "wheelbase = 5");
    }

    void aRunningScriptLetsTheUserLookButNotEdit() {
        const Driver user(ballToScript);
        user.choose({"Add", "Box"});
        user.press("F12");
        start(user, slowScript(user));
        QTRY_VERIFY(user.childrenOf("/").contains("Early"));
        user.type("Phys");
        user.press("Tab"); // Lua is busy, so it offers nothing.
        QCOMPARE(user.find<QPlainTextEdit>("input").toPlainText(), "Phys");

        user.scrubTo(3);
        VERIFY_NEAR(user.position("/Ball"), Vec3(0, 0.5, 0), 0.6);
        user.clickRow("/Ball");
        user.press("Delete");
        QVERIFY(user.notice("edit").starts_with("A script is editing"));
        user.press("Ctrl+Z");
        user.press("Ctrl+S");
        QVERIFY(toQt(user.notice("file")).contains("cannot be saved while a script"));
        QVERIFY(!user.window().findChild<QUndoView*>()->isEnabled());
        QCOMPARE(user.childrenOf("/"), QStringList({"Floor", "Ball", "Box", "Early"}));

        const double time = user.time();
        user.folder().write("go", "");
        awaitScript(user);
        QCOMPARE(user.undoSteps(), 2);
        QCOMPARE(user.time(), time);
        QCOMPARE(user.selected(), QStringList{"/Ball"});
        user.press("Ctrl+Z");
        QCOMPARE(user.childrenOf("/"), QStringList({"Floor", "Ball", "Box"}));
    }

    void cancellingOpeningAndClosingRollAScriptBack() {
        const Driver user(ballToScript);
        const std::string before = writeScene(user.scene());
        const std::array<std::function<void()>, 4> endings{
            [&] { clickInNotice(user, "Cancel"); }, [&] { user.press("Esc"); },
            [&] { user.open(user.folder().path("scene.orrery")); }, [&] { QVERIFY(user.window().close()); }};
        for (const auto& end : endings) {
            user.press("F12");
            QCOMPARE(run(user, "6 * 7"), "42");
            start(user, "Scene.Create{name='Early'} while true do pcall(function() while true do end end) end");
            QTRY_VERIFY(user.childrenOf("/").contains("Early") && !user.notice("running").empty());
            end();
            QVERIFY(!isRunning(user) && !user.window().document().isHeld() && user.notice("running").empty());
            QCOMPARE(writeScene(user.scene()), before);
            QCOMPARE(user.undoSteps(), 0);
        }
    }

    void aScriptThatWaitsOutsideLuaIsCancelledToo() {
        const Driver user(ballToScript);
        const QByteArray pipe = QFile::encodeName(user.folder().path("pipe"));
        QCOMPARE(mkfifo(pipe.constData(), 0600), 0);
        user.press("F12");
        start(user, fmt::format("io.open('{}'):close()", pipe.constData()));
        QTRY_VERIFY(!user.notice("running").empty());
        user.press("Esc");
        QCOMPARE(run(user, "6 * 7"), "42");
        QVERIFY(output(user).contains("fresh globals"));
        ::close(::open(pipe.constData(), O_WRONLY | O_NONBLOCK));
    }

    void aFloodOfPrintingIsBounded() {
        const Driver user;
        user.press("F12");
        QCOMPARE(run(user, "for i = 1, 100000 do print(i) end"), "100000");
        QVERIFY(output(user).contains("came too fast to show"));
        QVERIFY(run(user, "string.rep('x', 1000000)").size() < 1010);
        for (int round = 0; round < 6; ++round)
            run(user, "print(('y\\n'):rep(999))");
        const auto& shown = user.find<QPlainTextEdit>("output");
        QCOMPARE(shown.blockCount(), ConsolePage::mostLines);
        QTRY_VERIFY(shown.cursorForPosition(shown.viewport()->rect().bottomLeft()).atEnd());
        user.click(user.find<QWidget>("clear", &user.find<QWidget>("console")));
        QCOMPARE(output(user), "");
    }

    void aScriptFileRunsOnlyWhenAsked() {
        const Driver user(ballToScript);
        const QString file = user.folder().write("add.lua", "Scene.Create{name = 'Made'}");
        startWindow(user.window(), {.file = file.toStdString()});
        QVERIFY(user.notice("script").starts_with("“add.lua” is a script") && !isRunning(user));
        user.window().notices().withdraw("script");
        user.dropFile(file);
        QVERIFY(!isRunning(user) && user.undoSteps() == 0);
        clickInNotice(user, "Run");
        QTRY_COMPARE(user.undoSteps(), 1);
        user.choose({"Script", "Run Script File"});
        user.enterFileName(file);
        QTRY_COMPARE(user.undoSteps(), 2);
        QCOMPARE(user.scene().roots().size(), 4U);
        QCOMPARE(user.window().document().history().undoText(), "Run add.lua");
    }

    void aWatchedScriptRunsAgainFromTheSameStart() {
        const Driver user;
        const QString scene = user.folder().write("start.orrery", sceneText(ballToScript));
        const QString file = user.folder().write("build.lua", "Scene.Create{name = 'One'}");
        startWindow(user.window(), {.file = scene.toStdString(), .watchedScript = file.toStdString()});
        QTRY_COMPARE(user.undoSteps(), 1);
        user.enterTime("2");
        user.viewport().navigator().reset();
        const Pose view = user.viewport().view().pose;

        user.folder().write("build.lua", "Scene.Create{name = 'Two'}"); // By renaming.
        QTRY_COMPARE(user.childrenOf("/"), QStringList({"Floor", "Ball", "Two"}));
        user.folder().write("build.lua", "Scene.Create{name = 'Bad'}\nerror('broken')");
        QTRY_COMPARE(user.notice("script"), "build.lua:2: broken.");
        QCOMPARE(user.childrenOf("/"), QStringList({"Floor", "Ball", "Two"}));
        user.folder().write("build.lua", "while true do end");
        QTRY_VERIFY(isRunning(user));
        QFile inPlace(file);
        QVERIFY(inPlace.open(QIODevice::WriteOnly) && inPlace.write("Scene.Create{name = 'Two'} -- The same.") > 0);
        inPlace.close();
        QTRY_VERIFY(user.notice("script").empty());
        QCOMPARE(user.undoSteps(), 2);
        QVERIFY(user.time() == 2 && user.viewport().view().pose == view);

        user.click(user.find<QWidget>("watching"));
        QVERIFY(!user.window().commands().action("script.stop_watching")->isEnabled());
        user.choose({"Script", "Watch Script File"});
        user.enterFileName(file);
        QTRY_COMPARE(user.scene().roots().size(), 4U);
        user.window().document().replace({});
        QVERIFY(!user.window().commands().action("script.stop_watching")->isEnabled());
    }

    void aWatchThatCannotStartSaysWhy() {
        const Driver user;
        const std::string script = user.folder().write("build.lua", "Scene.Create{}").toStdString();
        const auto refusal = [](const WindowStart& start) { return runWindow(start, nullptr).error().message; };
        QVERIFY(refusal({.watchedScript = script + ".gone"}).starts_with("there is no file"));
        QVERIFY(refusal({.file = script, .watchedScript = script}).ends_with("must be a scene or a model"));

        startWindow(user.window(), {.file = script + ".orrery", .watchedScript = script});
        QTRY_VERIFY(user.notice("file").starts_with("Cannot open"));
        user.open(user.folder().write("other.orrery", sceneText(ballToScript)));
        QVERIFY(!user.window().commands().action("script.stop_watching")->isEnabled());
    }

    void aScriptIsAddedTypedAppliedAndRemoved() {
        const Driver user(ballToScript);
        user.clickRow("/Ball");
        user.choose({"Script", "Add Script"});
        const auto& source = user.find<SourceEdit>("source");
        QTRY_VERIFY(source.width() > 400);
        user.enterTime("4");
        user.awaitPhysics();
        QVERIFY(!user.workspace().playback()->failureOf(0));

        const ViewportTool* tool = user.viewport().tool();
        user.press("F4");
        user.press("Ctrl+A");
        start(user, "function Script.Update(self, dt)");
        user.enter("if dt then");
        user.type("local q = Vector3.");
        QVERIFY(completions().contains("down"));
        user.enter("do");
        user.press("Return");
        user.enter("end");
        user.type("end");
        user.press("Ctrl+D");
        QCOMPARE(user.undoSteps(), 1);
        QVERIFY(user.viewport().tool() == tool && !user.workspace().playhead().isPlaying());
        user.press("Ctrl+Return");
        QCOMPARE(sourceOf(user, "/Ball"),
                 "function Script.Update(self, dt)\n    if dt then\n        local q = Vector3.down\n    end\nend");
        user.type(" -- a");
        user.click(user.find<QWidget>("apply"));
        QCOMPARE(user.undoSteps(), 3);
        user.choose({"Edit", "Undo Edit Script"});
        QVERIFY(source.toPlainText().endsWith("end"));
        user.choose({"Script", "Remove Script"});
        QVERIFY(!user.node("/Ball").hasScript() && !source.isVisible());
    }

    void typedTextIsNeverLost() {
        const Driver user(scripted("--"));
        editScript(user, "/Robot");
        const auto append = [&](std::string_view text) {
            user.press("F4");
            user.press("Ctrl+End");
            user.type(text);
        };
        append("a");
        user.clickRow("/Ball");
        QCOMPARE(sourceOf(user, "/Robot"), "--a");
        user.clickRow("/Robot");
        append("b");
        user.press("Ctrl+S");
        user.awaitFiles();
        QVERIFY(toQt(user.folder().read("scene.orrery")).contains("--ab"));

        user.press("F12");
        start(user, slowScript(user));
        append("c");
        user.clickRow("/Ball");
        QCOMPARE(sourceOf(user, "/Robot"), "--ab");
        user.folder().write("go", "");
        QTRY_COMPARE(sourceOf(user, "/Robot"), "--abc");

        user.clickRow("/Robot");
        append("d");
        QVERIFY(!user.window().close());
        user.clickDialogButton("Cancel");
        QCOMPARE(sourceOf(user, "/Robot"), "--abcd");
        append("e");
        user.window().document().replace({});
        clickInNotice(user, "Copy Text");
        QCOMPARE(QGuiApplication::clipboard()->text(), "--abcde");
    }

    void errorsAreMarkedAndLeadToTheirLine() {
        const Driver user(scripted("function Script.Update()\nif Time.step == 60 then\nerror('late')\nend\nend"));
        user.press("F8");
        auto& problems = user.find<RowList>("problems");
        QTRY_COMPARE(problems.model()->rowCount(), 1);
        user.click(*problems.viewport(), {200, 10});
        QCoreApplication::processEvents();
        const auto& source = user.find<SourceEdit>("source");
        auto& status = user.find<QLabel>("status");
        QCOMPARE(user.selected(), QStringList{"/Robot"});
        QVERIFY(source.markedLine() == 3 && source.textCursor().blockNumber() == 2);
        const double failedAt = user.time();
        QVERIFY(failedAt > 0 && status.text().contains(QString("Line 3, at %1 s</a>: late").arg(failedAt, 0, 'f', 3)));

        user.enterTime("0");
        emit user.workspace().scriptRequested(pathIn(user.scene(), "/Robot"), 2);
        QCOMPARE(source.textCursor().blockNumber(), 1);
        user.click(status, {20, status.height() / 2});
        QVERIFY(user.time() == failedAt && source.textCursor().blockNumber() == 2);

        user.press("Up");
        user.type("= ");
        QTRY_COMPARE(source.markedLine(), 2);
        QVERIFY(status.text().contains("unexpected symbol"));
        QCOMPARE(user.undoSteps(), 0);
    }

    void luaIsColouredInBothThemes() {
        const Driver user(scripted("local a = [==[ if\n]] if ]==] if 1 --[[ x\nend ]] end '--\\'' -- end"));
        const auto& source = editScript(user, "/Robot");
        for (const bool isDark : {false, true}) {
            applyTheme(isDark);
            QTRY_COMPARE(colourAt(source, 1, 0), theme().accent);
            const QColor text = colourAt(source, 1, 15);
            QVERIFY(text != theme().accent && text != theme().text && text != theme().dimText);
            QCOMPARE(colourAt(source, 2, 3), text);
            QCOMPARE(colourAt(source, 2, 11), theme().accent);
            QCOMPARE(colourAt(source, 2, 14), theme().keyed);
            QCOMPARE(colourAt(source, 3, 0), theme().dimText);
            QCOMPARE(colourAt(source, 3, 7), theme().accent);
            QCOMPARE(colourAt(source, 3, 16), text);
            QCOMPARE(colourAt(source, 3, 21), theme().dimText);
        }
        QVERIFY(QFontInfo(source.font()).fixedPitch() && !source.document()->isModified());
    }

    void aFollowedFileChangesTheScriptInSteps() {
        const Driver user(scripted("-- own"));
        const auto& source = editScript(user, "/Robot");
        user.choose({"Script", "Follow a File"});
        user.enterFileName(user.folder().write("robot.lua", "-- one"));
        QTRY_COMPARE(source.toPlainText(), "-- one");
        QCOMPARE(user.node("/Robot").get(attr::scriptFile), user.folder().path("robot.lua").toStdString());
        user.press("F4");
        user.enter("w");
        QCOMPARE(source.toPlainText(), "-- one");
        user.folder().write("robot.lua", "-- two");
        QTRY_COMPARE(sourceOf(user, "/Robot"), "-- two");
        QCOMPARE(user.undoSteps(), 2);
        user.choose({"Edit", "Undo Reload robot.lua"});
        QCOMPARE(source.toPlainText(), "-- one");
        QVERIFY(QFile::remove(user.folder().path("robot.lua")));
        QTRY_VERIFY(user.notice("follow").starts_with("There is no file"));
        user.click(user.find<QWidget>("script.stop_following"));
        QVERIFY(!source.isReadOnly() && sourceOf(user, "/Robot") == "-- one");
    }

    void parametersAreEditedInTheInspector() {
        const Driver user(
            scripted("Script.Parameters = {speed = 2, on = true, tag = 'a', aim = Vector3.up, hitMask = -1}"));
        user.clickRow("/Robot");
        const auto row = [&](const QString& name) -> QWidget& { return user.find<QWidget>("parameter " + name); };
        const auto given = [&] { return user.node("/Robot").get(attr::scriptParameters); };
        auto& speed = *row("speed").findChild<NumberBox*>();
        QCOMPARE(speed.text(), "2");
        user.click(speed);
        user.enter("2.5");
        user.click(*row("on").findChild<QCheckBox*>(), {6, 8});
        user.click(*row("tag").findChild<QLineEdit*>());
        user.enter("b");
        user.click(*row("aim").findChildren<NumberBox*>().at(2));
        user.enter("3");
        auto& mask = *row("hitMask").findChild<LayerMaskButton*>();
        QCOMPARE(mask.mask().bits, 0xffffffffU);
        emit mask.maskChosen(5);
        QCOMPARE(given(), R"({"aim":[0,1,3],"hitMask":5,"on":false,"speed":2.5,"tag":"ab"})");
        QCOMPARE(user.undoSteps(), 5);

        user.drag(speed, {10, 10}, {60, 10});
        QCOMPARE(speed.text(), "3");
        QCOMPARE(user.undoSteps(), 6);
        for (const char* name : {"aim", "hitMask", "on", "speed", "tag"})
            user.click(user.find<QWidget>("reset", &row(name)));
        QVERIFY(given().empty() && speed.text() == "2");
        user.click(user.find<QWidget>("editScript"));
        QVERIFY(user.find<SourceEdit>("source").hasFocus());
    }
};

ORRERY_SUITE(ScriptingTest)

} // namespace orrery::test

#include "scripting_test.moc"
