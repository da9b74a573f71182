#include "editor/animation/dope_sheet.h"
#include "engine/io/files/files.h"
#include "engine/scene/attributes/transform.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/commands/keymap.h"
#include "viewer/hierarchy/hierarchy_panel.h"

#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QSettings>
#include <QStatusBar>
#include <QTextBrowser>
#include <QTreeWidget>

namespace orrery::test {
namespace {

/// Has a box selected, and works the Keyboard Shortcuts dialog.
class Rebinder : public Driver {
public:
    Rebinder() : Driver(R"({"id": 1, "name": "Box", "shape": {"type": "box"}})") { clickRow("/Box"); }

    void openDialog() {
        choose({"Edit", "Keyboard Shortcuts"});
        dialog_ = QApplication::activeModalWidget();
        QVERIFY(dialog_ && QTest::qWaitForWindowExposed(dialog_));
    }
    void closeDialog() const { clickDialogButton("Close"); }
    template <class Widget = QWidget>
    Widget& control(const QString& name) const {
        return find<Widget>(name, dialog_);
    }
    void search(std::string_view words) const {
        click(control("search"));
        press("Ctrl+A");
        press("Del");
        type(words);
    }
    void bind(std::string_view words, const QString& key, const QString& field = "shortcut") const {
        search(words);
        click(control(field));
        press(key);
    }
    /// The rows that pass the search, without their menus.
    QStringList listed() const {
        QStringList rows;
        for (QTreeWidgetItemIterator row(&control<QTreeWidget>("commands"), QTreeWidgetItemIterator::NotHidden); *row;
             ++row)
            rows << QStringList{(*row)->text(0), (*row)->text(2), (*row)->text(3)}.join(' ').trimmed();
        return rows;
    }
    std::string message() const { return control<QLabel>("message").text().toStdString(); }
    QAction& command(const QString& id) const { return *window().commands().action(id); }
    QString lastStep() const { return window().document().history().undoText(); }

private:
    QWidget* dialog_ = nullptr;
};

void rebind(const QString& id, const QString& key) {
    must(keymap().assign(id, {QKeySequence(key)}));
}

QStringList storedShortcuts() {
    return QSettings().allKeys().filter("shortcuts/");
}

} // namespace

class ShortcutsTest : public QObject {
    Q_OBJECT

private slots:
    void everyCommandHasAnIdOfItsOwnAndIsListed() {
        Rebinder user;
        std::map<QString, const QAction*> commands;
        for (const auto& [menu, action] : entriesOf(*user.window().menuBar())) {
            const QString id = action->objectName();
            QVERIFY2(id.contains(QRegularExpression(R"(^[a-z]+\.[a-z0-9_]+$)")),
                     qPrintable(action->text() + ": " + id));
            QCOMPARE(commands.emplace(id, action).first->second, action);
            for (const QKeySequence& key : keymap().defaults(id))
                QCOMPARE(keymap().holdersOf(key), QStringList{id});
        }
        QCOMPARE(std::ssize(commands), user.window().actions().size());
        user.openDialog();
        QCOMPARE(user.listed().size(), std::ssize(commands));

        QMenu menu;
        for (const char* id : {"file.save", ""})
            QVERIFY_THROWS_EXCEPTION(std::logic_error,
                                     user.window().commands().add(menu, {.id = id, .text = "Other"}, [] {}));
    }

    /// Users' settings name them.
    void noIdHasGone() {
        const Driver user;
        const QStringList ids =
            QString::fromUtf8(must(readFile("tests/window/command_ids.txt"))).split('\n', Qt::SkipEmptyParts);
        QVERIFY(ids.contains("file.save"));
        for (const QString& id : ids)
            QCOMPARE(user.window().commands().action(id)->objectName(), id);
    }

    void theSearchFindsNamesMenusAndKeys() {
        Rebinder user;
        user.openDialog();
        user.search("redo");
        QCOMPARE(user.listed(), QStringList{"Redo Ctrl+Shift+Z Ctrl+Y"});
        user.search("arrange drop");
        QCOMPARE(user.listed(), QStringList{"Drop to Surface G"});
        user.search("ctrl+d");
        QCOMPARE(user.listed(), QStringList{"Duplicate Ctrl+D"});
        user.search("no such thing");
        QCOMPARE(user.message(), "No command matches.");
        QVERIFY(!user.control("shortcut").isEnabled());
    }

    void aNewShortcutReplacesTheOldInEveryWindowAndLasts() {
        Rebinder user;
        MainWindow other;
        user.openDialog();
        user.bind("duplicate", "Ctrl+J");
        user.bind("duplicate", ",", "alternative");
        user.closeDialog();
        user.press("Ctrl+D");
        QCOMPARE(user.undoSteps(), 0);
        user.press("Ctrl+J");
        user.press(",");
        QCOMPARE(user.undoSteps(), 2);
        const QList<QKeySequence> chosen{QKeySequence("Ctrl+J"), QKeySequence(",")};
        QCOMPARE(other.commands().action("edit.duplicate")->shortcuts(), chosen);

        QSettings().sync();
        QFile file(QSettings().fileName());
        QVERIFY(file.open(QIODevice::ReadOnly));
        VERIFY_MENTIONS(file.readAll().toStdString(), "edit.duplicate=\"Ctrl+J; ,\"");
        const QVariant stored = QSettings().value("shortcuts/edit.duplicate");
        keymap().resetAll();
        QSettings().setValue("shortcuts/edit.duplicate", stored);
        QCOMPARE(MainWindow().commands().action("edit.duplicate")->shortcuts(), chosen);
    }

    void theKeyboardAloneBindsAPanel() {
        Rebinder user;
        user.openDialog();
        user.enter("window history");
        user.press("Return");
        user.press("Esc"); // Leaves the field, and not the dialog.
        user.press("Return");
        user.press("Ctrl+Alt+H");
        user.press("Esc");
        user.press("Ctrl+Alt+H");
        QVERIFY(user.window().findChild<QDockWidget*>("History")->isVisible());
    }

    void aConflictIsShownAndTheUsersChoiceWins() {
        Rebinder user;
        user.openDialog();
        user.bind("make dynamic", "Ctrl+D");
        QCOMPARE(user.message(), "Ctrl+D is also assigned to Duplicate. It runs only Make Dynamic.");
        user.search("");
        user.click(user.control("conflicts"), {6, user.control("conflicts").height() / 2});
        QCOMPARE(user.listed(), (QStringList{"Duplicate Ctrl+D", "Make Dynamic Ctrl+D"}));
        user.closeDialog();
        QVERIFY(user.command("edit.duplicate").shortcut().isEmpty());
        user.press("Ctrl+D");
        QCOMPARE(user.lastStep(), "Make Dynamic");

        user.openDialog();
        user.search("duplicate");
        user.click(user.control("take"));
        QCOMPARE(user.message(), "Default: Ctrl+D");
        user.closeDialog();
        user.press("Ctrl+D");
        QCOMPARE(user.lastStep(), "Duplicate");
        QVERIFY(user.command("physics.make_dynamic").shortcut().isEmpty());
    }

    void shortcutsAreClearedAndReset() {
        Rebinder user;
        user.openDialog();
        user.search("duplicate");
        user.click(user.control("clearShortcut"));
        QCOMPARE(user.listed(), QStringList{"Duplicate"});
        QVERIFY(MainWindow().commands().action("edit.duplicate")->shortcuts().isEmpty());
        user.click(user.control("reset"));
        QCOMPARE(user.listed(), QStringList{"Duplicate Ctrl+D"});
        QCOMPARE(storedShortcuts(), QStringList());

        user.bind("redo", "F10");
        user.bind("duplicate", "F11");
        user.clickDialogButton("Reset All");
        user.clickDialogButton("Cancel");
        QCOMPARE(storedShortcuts().size(), 2);
        user.clickDialogButton("Reset All");
        user.clickDialogButton("Reset");
        QCOMPARE(storedShortcuts(), QStringList());
        QCOMPARE(user.command("edit.redo").shortcuts().size(), 2);
    }

    void keysThatTheWindowNeedsAreRefused() {
        Rebinder user;
        user.openDialog();
        user.bind("duplicate", "Alt+F");
        QCOMPARE(user.message(), "Alt+F opens the File menu, so it cannot be a shortcut.");
        user.bind("duplicate", "Return");
        VERIFY_MENTIONS(user.message(), "Return confirms");
        user.bind("duplicate", "Ctrl+D", "alternative");
        VERIFY_MENTIONS(user.message(), "already has Ctrl+D");
        QCOMPARE(storedShortcuts(), QStringList());
    }

    void badSettingsLeaveTheDefault() {
        const Rebinder user;
        QSettings().setValue("shortcuts/plugin.unknown", "Ctrl+D");
        for (const char* bad : {"Ctrl+Banana", "Ctrl+J, Ctrl+K", "Esc", "A; B; C"}) {
            QSettings().setValue("shortcuts/edit.duplicate", bad);
            QTest::ignoreMessage(QtWarningMsg, QRegularExpression("Ignoring the setting shortcuts/edit.duplicate"));
            QCOMPARE(MainWindow().commands().action("edit.duplicate")->shortcut(), QKeySequence("Ctrl+D"));
        }
    }

    void whateverNamesAShortcutFollowsIt() {
        const Rebinder user;
        user.press("Q");
        user.press("F1");
        const auto& sheet = *user.window().findChild<QTextBrowser*>();
        rebind("view.frame_selection", "Ctrl+Alt+J");
        rebind("edit.find", "F10");
        rebind("analysis.problems", "F11");
        QCOMPARE(user.command("view.frame_selection").toolTip(), "Frame Selection  (Ctrl+Alt+J)");
        QVERIFY(user.window().findChild<QWidget*>("problemCount")->toolTip().contains("(F11)"));
        QVERIFY(user.window().statusBar()->findChild<QLabel*>()->text().endsWith("Ctrl+Alt+J frames."));
        QCOMPARE(user.find<QLineEdit>("search", &user.window().hierarchy()).placeholderText(), "Search (F10)");
        QVERIFY(sheet.toPlainText().contains("Frame Selection\nCtrl+Alt+J"));
        sheet.window()->close();

        user.press("Ctrl+K");
        user.type("frame sel");
        QCOMPARE(QApplication::activePopupWidget()->findChild<QTreeWidget*>()->topLevelItem(0)->text(2), "Ctrl+Alt+J");
        user.press("Esc");
        must(keymap().assign("animation.insert_keys", {}));
        QCOMPARE(howToRun("animation.insert_keys"), "choose Insert Keys");
    }

    void theKeyEditorsFollowTheCommandsThatTheyStandIn() {
        const Rebinder user;
        rebind("edit.select_all", "J");
        rebind("edit.delete", "Y");
        user.press("I");
        QVERIFY(user.node("/Box").track(attr::position));
        user.window().findChild<DopeSheet*>()->setFocus();
        user.press("J");
        user.press("Y");
        QCOMPARE(user.childrenOf("/"), QStringList{"Box"});
        QVERIFY(!user.node("/Box").track(attr::position));
    }

    void typingFiresNoShortcut_data() {
        QTest::addColumn<QString>("key");
        for (const char* key :
             {"J", "Shift+J", "7", "Space", "Up", "PgDown", "Backspace", "Ctrl+Backspace", "Ctrl+Del"})
            QTest::newRow(key) << key;
    }

    void typingFiresNoShortcut() {
        QFETCH(const QString, key);
        const Rebinder user;
        rebind("edit.undo", key); // The console lets it through if it can.
        user.choose({"Add", "Sphere"});
        user.press("F12");
        user.press(key);
        QVERIFY(qobject_cast<QPlainTextEdit*>(QApplication::focusWidget()));
        user.press("Ctrl+F");
        user.press(key);
        user.click(user.numberBox(attr::position, 1));
        user.press(key);
        user.press("Esc");
        QCOMPARE(user.lastStep(), "Add Sphere");

        user.viewport().setFocus();
        user.press(key);
        QCOMPARE(user.undoSteps(), 0);
    }

    void theCodeEditorPassesOnANewShortcutForSave() {
        const Rebinder user;
        rebind("file.save", "Ctrl+J");
        user.choose({"Add", "Sphere"});
        user.press("F12");
        user.press("Ctrl+J");
        user.awaitFiles();
        VERIFY_MENTIONS(user.folder().read("scene.orrery"), "Sphere");
    }
};

ORRERY_SUITE(ShortcutsTest)

} // namespace orrery::test

#include "shortcuts_test.moc"
