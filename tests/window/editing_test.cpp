#include "engine/io/scene_format.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/transform.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/hierarchy/hierarchy_panel.h"

#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QPointer>

namespace orrery::test {
namespace {

const std::string yard = R"(
    {"id": 1, "name": "Shed", "position": [3, 0, 0], "children": [2, 3]},
    {"id": 2, "name": "Spade", "position": [0, 1, 0], "shape": {"type": "box"}},
    {"id": 3, "name": "Shelf", "children": [4]},
    {"id": 4, "name": "Oil Can", "shape": {"type": "cylinder"}},
    {"id": 5, "name": "Crate", "position": [-2, 0.5, 1], "shape": {"type": "box"}},
    {"id": 6, "name": "Ball", "position": [0, 0.5, 2], "shape": {"type": "sphere"}})";

bool isExpanded(const Driver& user, std::string_view path) {
    return user.window().hierarchy().view().isExpanded(user.rowOf(path));
}

std::string refusalOf(const Driver& user, const AttributeInfo& attribute) {
    return user.find<QLabel>("refusal", &user.row(attribute)).text().toStdString();
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT
private slots:
    void aDraggedNumberIsOneStepUnlessCancelled() {
        const Driver user(yard);
        user.clickRow("/Crate");
        QLineEdit& box = user.numberBox(attr::position, 1);
        const QPoint middle = box.rect().center();
        user.drag(box, middle, middle + QPoint(40, 0));
        VERIFY_NEAR(user.position("/Crate"), Vec3(-2, 0.9, 1), 1e-9);
        QCOMPARE(user.undoSteps(), 1);

        user.hold(box, middle, middle - QPoint(60, 0));
        QCOMPARE(box.text(), "0.3");
        user.press("Esc");
        user.release(box, middle - QPoint(60, 0));
        QCOMPARE(box.text(), "0.9");
        QCOMPARE(user.undoSteps(), 1);
    }

    void numbersAreTypedAsArithmetic() {
        const Driver user(yard);
        user.clickRow("/Crate");
        user.click(user.numberBox(attr::position, 0));
        user.type("(1,5 + 1) * 2");
        user.press("Tab");
        user.enter("3/4");
        QCOMPARE(user.position("/Crate"), Vec3(5, 0.75, 1));
    }

    void aRefusedValueSaysWhatIsAccepted() {
        const Driver user(yard);
        user.clickRow("/Crate");
        for (const char* text : {"7", "lots"}) {
            user.enterNumber(attr::opacity, 0, text);
            VERIFY_MENTIONS(refusalOf(user, attr::opacity), attr::opacity.accepted());
            QCOMPARE(user.numberBox(attr::opacity).text(), "1");
        }
        QCOMPARE(user.undoSteps(), 0);
        user.enterNumber(attr::opacity, 0, "0.5");
        QVERIFY(!user.row(attr::opacity).findChild<QLabel*>("refusal")->isVisible());
    }

    void oneComponentIsSetOnManyNodes() {
        const Driver user(yard);
        user.clickRow("/Crate");
        user.clickRow("/Ball", Qt::ControlModifier);
        QCOMPARE(user.numberBox(attr::position, 0).text(), "");
        QCOMPARE(user.numberBox(attr::position, 1).text(), "0.5");
        user.enterNumber(attr::position, 0, "4");
        QCOMPARE(user.position("/Crate"), Vec3(4, 0.5, 1));
        QCOMPARE(user.position("/Ball"), Vec3(4, 0.5, 2));
        QCOMPARE(user.undoSteps(), 1);
    }

    void theKeyButtonTogglesAKeyAndTheDotResets() {
        const Driver user(yard);
        user.clickRow("/Crate");
        const auto clickButton = [&](const char* name) {
            user.click(user.find<QWidget>(name, &user.row(attr::position)));
        };
        const auto keyCount = [&] { return std::ssize(user.node("/Crate").track(attr::position)->keys); };
        clickButton("key");
        QCOMPARE(user.row(attr::position).source(), Source::Keyed);
        user.scrubTo(2);
        clickButton("key");
        QCOMPARE(keyCount(), 2);
        clickButton("key");
        QCOMPARE(keyCount(), 1);
        clickButton("reset");
        QCOMPARE(user.row(attr::position).source(), Source::Default);
        QCOMPARE(user.position("/Crate"), Vec3(0));
    }

    void typingFiresNoShortcut() {
        const Driver user(yard);
        user.clickRow("/Crate");
        const std::string before = writeScene(user.scene());
        const View view = user.viewport().view();
        const std::array fields{&user.numberBox(attr::position), &user.find<QLineEdit>("name"),
                                &user.find<QLineEdit>("time"), &user.find<QLineEdit>("search")};
        for (QLineEdit* field : fields) {
            user.click(*field);
            user.type("hblip 135");
            for (const char* keys : {"Shift+B", "Left", "Del", "Home", "End"})
                user.press(keys);
            QCOMPARE(writeScene(user.scene()), before);
            QCOMPARE(user.time(), 0.0);
            QVERIFY(!user.workspace().playhead().isPlaying());
            QCOMPARE(user.viewport().view().forward(), view.forward());
            QVERIFY(user.viewport().tool() == &user.window().transformTool());
            field->setModified(false); // So that leaving it enters nothing.
        }
    }

    void f2Renames() {
        const Driver user(yard);
        user.clickAt(user.position("/Crate"));
        user.rename("Big bin");
        QCOMPARE(user.childrenOf("/"), (QStringList{"Shed", "Big bin", "Ball"}));
        QCOMPARE(user.undoSteps(), 1);
    }

    void searchSelectsTheFirstMatchAndReturnsToTheTree() {
        const Driver user(yard);
        user.press("Ctrl+F");
        user.type("L cA");
        QCOMPARE(user.childrenOf("/"), QStringList{"Shed"});
        user.press("Return");
        QCOMPARE(user.selected(), QStringList{"/Shed/Shelf/Oil Can"});
        QVERIFY(user.window().hierarchy().view().hasFocus());
        user.press("Down");
        QCOMPARE(user.selected(), QStringList{"/Crate"});
    }

    void draggedRowsReorderAndReparentInPlace() {
        const Driver user(yard);
        user.dragRowAbove("/Ball", "/Shed");
        QCOMPARE(user.childrenOf("/"), (QStringList{"Ball", "Shed", "Crate"}));
        user.dragRowAbove("/Crate", "/Shed/Shelf");
        QCOMPARE(user.childrenOf("/Shed"), (QStringList{"Spade", "Crate", "Shelf"}));
        user.dragRowOnto("/Shed/Crate", "/Shed/Spade");
        QCOMPARE(user.selected(), QStringList{"/Shed/Spade/Crate"});
        QCOMPARE(user.position("/Shed/Spade/Crate"), Vec3(-2, 0.5, 1));
        QCOMPARE(user.undoSteps(), 3);
    }

    void aCycleIsRefusedWithAReason() {
        const Driver user(yard);
        for (const Qt::KeyboardModifier modifier : {Qt::NoModifier, Qt::ControlModifier}) {
            user.window().notices().withdraw("edit");
            user.dragRowOnto("/Shed", "/Shed/Shelf", modifier);
            VERIFY_MENTIONS(user.notice("edit"), "cycle");
        }
        QCOMPARE(user.undoSteps(), 0);
    }

    void expansionAndSelectionSurviveUndo() {
        const Driver user(yard);
        user.clickRow("/Shed/Shelf");
        user.press("Ctrl+Left");
        QVERIFY(!isExpanded(user, "/Shed/Shelf"));
        user.clickRow("/Shed");
        user.press("Del");
        QCOMPARE(user.childrenOf("/"), (QStringList{"Crate", "Ball"}));
        user.press("Ctrl+Z");
        QCOMPARE(user.window().hierarchy().view().selectionModel()->selectedIndexes(),
                 QModelIndexList{user.rowOf("/Shed")});
        QVERIFY(isExpanded(user, "/Shed"));
        QVERIFY(!isExpanded(user, "/Shed/Shelf"));
    }

    void nodesAreCopiedBetweenWindows() {
        const Driver source(yard);
        source.clickRow("/Shed");
        source.press("Ctrl+C");
        const Driver destination;
        destination.press("Ctrl+V");
        QCOMPARE(destination.selected(), QStringList{"/Shed"});
        QCOMPARE(destination.position("/Shed/Spade"), source.position("/Shed/Spade"));
        QCOMPARE(source.undoSteps(), 0);
    }

    void thePathsMenuJumpsToEachOccurrence() {
        const Driver user(twoWorldNodes);
        user.clickRow("/Earth/Ball");
        user.chooseFromButton(user.find<QWidget>("paths"), "/Moon/Ball");
        QCOMPARE(user.selected(), QStringList{"/Moon/Ball"});
    }

    void thePaletteRunsTheBestMatch() {
        const Driver user;
        user.press("Ctrl+K");
        user.enter("add tor");
        QCOMPARE(user.childrenOf("/"), QStringList{"Torus"});
        QVERIFY(!QApplication::activePopupWidget());
    }

    void noTwoActionsShareAShortcut() {
        const Driver user;
        std::map<QKeySequence, const QAction*> owners;
        const QList<QAction*> menus = user.window().menuBar()->actions();
        for (const QAction* action : user.window().actions() + menus) {
            QList<QKeySequence> shortcuts = action->shortcuts();
            if (menus.contains(action))
                shortcuts << QKeySequence::mnemonic(action->text());
            for (const QKeySequence& keys : shortcuts)
                QVERIFY2(owners.emplace(keys, action).second,
                         qPrintable(keys.toString() + ": " + action->text() + " and " + owners.at(keys)->text()));
        }
        QVERIFY(owners.contains(QKeySequence("Ctrl+S")));
    }

    void closingAModifiedWindowAsksFirst() {
        const Driver user(yard);
        user.clickRow("/Ball");
        user.press("Del");
        user.press("Ctrl+W");
        user.clickDialogButton("Cancel");
        QVERIFY(user.window().isVisible());
        VERIFY_MENTIONS(user.folder().read("scene.orrery"), "Ball");

        user.press("Ctrl+W");
        user.clickDialogButton("Save");
        QTRY_VERIFY(!user.window().isVisible());
        QCOMPARE(user.folder().read("scene.orrery"), writeScene(user.scene()));
    }

    void aWindowThatClosesWhilePlayingIsFreed() {
        const Driver user;
        const QPointer<MainWindow> second = &MainWindow::openNew();
        second->files().open(user.folder().write("pile.orrery", sceneText(pileNodes(40))));
        QTRY_VERIFY_WITH_TIMEOUT(!second->files().isBusy(), 60'000);
        second->workspace().selection().set({pathIn(second->workspace().scene(), "/Pile")});
        second->workspace().playhead().setPlaying(true);
        second->close();
        QTRY_VERIFY(second.isNull());
        user.choose({"Add", "Box"});
        QCOMPARE(user.childrenOf("/"), QStringList{"Box"});
    }
};

ORRERY_SUITE(EditingTest)

} // namespace orrery::test

#include "editing_test.moc"
