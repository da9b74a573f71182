#include "editor/files/recovery_file.h"
#include "editor/script/source_edit.h"
#include "engine/authoring/structure.h"
#include "engine/io/json/json.h"
#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/script.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"

#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QUndoView>

namespace orrery::test {
namespace {

/// Is typing at the end of the script of `/A`. `/B` has none.
class Typist : public Driver {
public:
    explicit Typist(const std::string& source = "--")
        : Driver(fmt::format(R"({{"id": 1, "name": "A", "script": {{"source": {}}}}}, {{"id": 2, "name": "B"}})",
                             Json(source).dump())) {
        viewport().setUpdatesEnabled(false);
        clickRow("/A");
        edit();
    }

    void edit() const {
        press("F4");
        QCoreApplication::processEvents();
        press("Ctrl+End");
    }
    SourceEdit& editor() const { return *window().findChild<SourceEdit*>(); }
    std::string applied() const { return node("/A").get(attr::scriptSource); }
    QString count() const { return find<QLabel>("matches").text(); }
};

std::string sourceIn(const QString& file) {
    const auto opened = openScene(file);
    return opened ? opened->scene.node(NodeId{1}).get(attr::scriptSource) : "unreadable";
}

/// Empty if there is no recovery copy.
std::string recoverable() {
    const QFileInfoList copies = QDir(RecoveryFile::folder()).entryInfoList({"*.orrery"}, QDir::Files);
    return copies.isEmpty() ? "" : sourceIn(copies.front().filePath());
}

} // namespace

class ScriptEditorTest : public QObject {
    Q_OBJECT

private slots:
    void goingBetweenABrokenScriptAndNoneIsSafe() {
        const Typist user("x\nfunction Script.Update(self)\nend\n");
        user.press("Ctrl+F");
        user.type("e");
        for (int round = 0; round < 5; ++round) {
            user.clickRow("/B");
            QVERIFY(!user.editor().isVisible());
            user.clickRow("/A");
            QCOMPARE(user.editor().markedLine(), 2);
        }
        QVERIFY(!user.window().isWindowModified());
    }

    void pastingFromAnEmptyClipboardDoesNothing() {
        const Typist user;
        QGuiApplication::clipboard()->clear();
        user.press("Ctrl+V");
        QGuiApplication::clipboard()->setText("a");
        user.press("Ctrl+V");
        QCOMPARE(user.editor().source(), "--a");
    }

    void theListOfNamesGoesWithItsNode() {
        const Typist user("x = ");
        user.type("Vector3.");
        QVERIFY(user.editor().isCompleting());
        Document& document = user.window().document();
        document.apply("Delete", unlinkHere(user.scene(), document.selection()));
        QVERIFY(!user.editor().isCompleting());
    }

    void typingIsAnUnsavedChangeWithARecoveryCopy() {
        const Typist user;
        user.type("a");
        QVERIFY(user.window().isWindowModified());
        QTRY_COMPARE(recoverable(), "--a");
        user.type("b");
        QTRY_COMPARE(recoverable(), "--ab");
        QCOMPARE(user.undoSteps(), 0);
        user.press("Ctrl+Z");
        QVERIFY(!user.window().isWindowModified());
        QTRY_COMPARE(recoverable(), "");
    }

    void whateverReplacesTheSceneAsksAndSavesTheTyping() {
        const Typist user;
        DocumentFiles& files = user.window().files();
        const QString other = user.folder().write("other.orrery", sceneText(floorNode));
        const std::array<std::function<void()>, 4> endings{[&] { user.press("Ctrl+Q"); },
                                                           [&] { user.window().close(); }, [&] { files.newScene(); },
                                                           [&] { user.dropFile(other); }};
        std::string typed = "--";
        for (const auto& end : endings) {
            user.edit();
            user.type("a");
            end();
            user.clickDialogButton("Cancel");
            files.save();
            user.awaitFiles();
            QCOMPARE(sourceIn(files.path()), typed += 'a');
        }
        user.edit();
        user.type("b");
        files.save();
        user.awaitFiles();
        QCOMPARE(sourceIn(files.path()), typed + 'b');
        QVERIFY(!user.window().isWindowModified());
    }

    void typingWhileAFileIsReadIsAskedAbout() {
        const Typist user;
        user.window().files().open(user.folder().write("other.orrery", sceneText(floorNode)));
        user.editor().insertPlainText("a");
        user.clickDialogButton("Cancel");
        QCOMPARE(user.applied(), "--a");
    }

    void undoingDeletingAndRevertingKeepTheTypingInTheHistory() {
        const Typist user;
        QUndoStack& history = user.window().document().history();
        const auto run = [&](const char* name) { user.window().commands().action(name)->trigger(); };
        user.type("a");
        run("edit.delete");
        history.undo();
        QCOMPARE(user.applied(), "--a");

        user.edit();
        user.type("b");
        user.click(user.find<QWidget>("edit.undo"));
        QCOMPARE(user.editor().source(), "--a");
        history.redo();
        QCOMPARE(user.editor().source(), "--ab");

        user.choose({"Window", "History"});
        user.edit();
        user.type("c");
        user.click(*user.window().findChild<QUndoView*>()->viewport(), {20, 8});
        QCOMPARE(user.applied(), "--");
        history.setIndex(history.count());
        QCOMPARE(user.applied(), "--abc");

        user.edit();
        user.type("d");
        user.window().files().revert();
        user.awaitFiles();
        QCOMPARE(user.editor().source(), "--");
        history.undo();
        QCOMPARE(user.applied(), "--abcd");
    }

    void typingOutlivesItsNode() {
        const Typist user;
        Document& document = user.window().document();
        document.hold("Script");
        user.type("a");
        QTRY_COMPARE(recoverable(), "--a");
        document.publish(must(unlinkHere(user.scene(), document.selection())).scene);
        document.release(true);
        QTRY_COMPARE(user.childrenOf("/"), QStringList({"B", "A script"}));
        QCOMPARE(user.node("/A script").get(attr::scriptSource), "--a");
        VERIFY_MENTIONS(user.notice("draft"), "in a new node");
    }

    void typingLeavesTheRestOfTheTextAlone() {
        const Typist user("-- 1\u00a0m");
        user.type("!");
        user.press("Ctrl+Return");
        QCOMPARE(user.applied(), "-- 1\u00a0m!");
    }

    void findStepsThroughTheMatchesAndTypesNothing() {
        const Typist user("-- Hit hit\n-- miss HIT");
        const auto place = [&] { return user.editor().textCursor().selectionStart(); };
        user.press("Ctrl+F");
        user.type("hit");
        QVERIFY(user.count() == "1 of 3" && place() == 3);
        user.press("Return");
        QVERIFY(user.count() == "2 of 3" && place() == 7);
        user.press("Shift+Return");
        user.press("Shift+F3");
        QVERIFY(user.count() == "3 of 3" && place() == 19);
        user.click(user.find<QWidget>("matchCase"));
        QVERIFY(user.count() == "1 of 1" && place() == 7);
        user.type("s");
        QCOMPARE(user.count(), "No matches");
        user.press("Backspace");
        user.press("Alt+C");
        user.press("Esc");
        QVERIFY(user.editor().hasFocus() && user.editor().extraSelections().isEmpty());
        user.press("F3");
        QVERIFY(user.count() == "3 of 3" && user.editor().hasFocus());
        QVERIFY(!user.window().isWindowModified());

        user.press("Left");
        user.press("Left");
        user.press("Ctrl+Shift+Left");
        user.press("Ctrl+F");
        QCOMPARE(user.find<QLineEdit>("find").selectedText(), "miss");
    }

    void findWorksWhileNamesAreListedAndFromTheConsole() {
        const Typist user("a = ");
        user.type("Vector3.");
        QVERIFY(user.editor().isCompleting());
        user.press("Ctrl+F");
        user.type("vec");
        QVERIFY(user.count() == "1 of 1" && user.editor().source() == "a = Vector3.");
        user.press("F12");
        user.press("Ctrl+F");
        QVERIFY(user.find<QLineEdit>("search").hasFocus());
    }

    void replacingAllIsOneStep() {
        const Typist user("-- a a\n-- a A");
        user.press("Ctrl+H");
        user.type("a");
        user.press("Tab");
        user.enter("aa");
        QCOMPARE(user.editor().source(), "-- aa a\n-- a A");
        QCOMPARE(user.count(), "3 of 5");
        QVERIFY(user.window().isWindowModified() && user.undoSteps() == 0);
        user.press("Ctrl+A");
        user.type("(a)");
        user.click(user.find<QWidget>("replaceAll"));
        QCOMPARE(user.editor().source(), "-- (a)(a) (a)\n-- (a) (a)");
        QCOMPARE(user.count(), "5 replaced");
        user.press("Ctrl+Z");
        QCOMPARE(user.editor().source(), "-- aa a\n-- a A");
        user.press("Ctrl+F");
        user.clickRow("/B");
        QCOMPARE(user.applied(), "-- aa a\n-- a A");
    }

    void aFollowedFileIsSearchedButNotReplacedIn() {
        const Typist user("-- a");
        user.choose({"Script", "Follow a File"});
        user.enterFileName(user.folder().write("a.lua", "-- a a"));
        QTRY_VERIFY(user.editor().isReadOnly());
        user.edit();
        user.press("Ctrl+H");
        user.type("a");
        QVERIFY(user.count().endsWith("of 2"));
        QVERIFY(!user.window().findChild<QWidget*>("replacement")->isVisible());
        QVERIFY(!user.window().findChild<QWidget*>("replaceAll")->isVisible());
    }
};

ORRERY_SUITE(ScriptEditorTest)

} // namespace orrery::test

#include "script_editor_test.moc"
