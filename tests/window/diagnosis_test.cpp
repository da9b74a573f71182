#include "app/window/run_window.h"
#include "engine/io/opening/opening.h"
#include "tests/support/billiards.h"
#include "tests/support/suite.h"
#include "tests/support/written_capture.h"
#include "tests/window/driver.h"
#include "viewer/analysis/problem_page.h"
#include "viewer/qt_text.h"

#include <QApplication>
#include <QClipboard>
#include <QPlainTextEdit>
#include <QPushButton>

namespace orrery::test {

class DiagnosisTest : public QObject {
    Q_OBJECT

    static void openBilliards(const Driver& user) {
        user.open(user.folder().write("table.orrery", sceneText(billiardNodes(4), billiardSections)));
    }

    static void enterTest(const Driver& user, const QString& command, const std::string& source,
                          const QString& button) {
        user.choose({"Physics", "Diagnose", command});
        user.window().findChild<QPlainTextEdit*>("test")->setPlainText(toQt(source));
        user.clickDialogButton(button);
    }

    static void chooseInNotice(const Driver& user, const QString& label) {
        QCoreApplication::processEvents();
        for (QPushButton* button : user.window().notices().findChildren<QPushButton*>())
            if (button->isVisible() && button->text() == label)
                return button->click();
        QFAIL("no notice offers that");
    }

    static void edit(const Driver& user, const QString& label, std::string_view assignment) {
        user.window().document().apply(label, with(user.scene(), assignment));
    }

private slots:
    void aTypedTestIsSavedWithItsSmallSceneWhichOpensAtTheFailure() {
        const Driver user;
        openBilliards(user);
        enterTest(user, "Shrink a Failing Test", escapeTest, "Shrink…");
        user.enterFileName(user.folder().path("small"));
        QTRY_COMPARE_WITH_TIMEOUT(user.notice("shrink"),
                                  "Shrunk from 11 bodies and 3 s to 3 bodies and 2 s, in “small.orrery” with the test "
                                  "“small.test.lua”.\nIt still fails: test:1: C escaped",
                                  30'000);
        VERIFY_MENTIONS(user.folder().read("small.test.lua"), escapeTest);
        QCOMPARE(user.undoSteps(), 0);

        chooseInNotice(user, "Open");
        std::unique_ptr<MainWindow> other;
        for (QWidget* window : QApplication::topLevelWidgets())
            if (window != &user.window() && qobject_cast<MainWindow*>(window))
                other.reset(static_cast<MainWindow*>(window));
        QVERIFY(other);
        QTRY_COMPARE(other->workspace().playhead().time(), 2.0);
        QCOMPARE(other->workspace().scene().nodes().size(), 3U);
        QCOMPARE(other->workspace().selection().paths(), std::vector<Path>{Path{NodeId{3}}});
    }

    void aProblemIsShrunk() {
        const Driver user;
        openBilliards(user);
        edit(user, "Move", "/B:position=3.5,0,0");
        QAction* shrink = user.window().commands().action("diagnosis.shrink_problem");
        QTRY_VERIFY(shrink->isEnabled());
        user.press("F8");
        auto& page = user.find<ProblemPage>("problems");
        for (const auto& [link, box] : page.linksOf(page.model()->index(0, 0)))
            if (link->label == "Shrink…")
                user.click(*page.viewport(), box.center());
        user.enterFileName(user.folder().path("small"));
        QTRY_VERIFY_WITH_TIMEOUT(!user.window().jobs().isBusy(), 30'000);
        VERIFY_MENTIONS(user.notice("shrink"), "to 2 bodies and 0.1 s");
        QCOMPARE(must(openScene(user.folder().path("small.orrery"))).scene.nodes().size(), 2U);
    }

    void theEditIsNamedAndCanBeGoneTo() {
        const Driver user;
        openBilliards(user);
        edit(user, "Stop", "/A:body.velocity=0,0,0");
        edit(user, "Paint", "/B:color=1,0,0");
        edit(user, "Launch", "/B:body.velocity=5,0,0");
        edit(user, "Paint", "/C:color=1,0,0");
        enterTest(user, "Find the Edit", escapeTest, "Search");
        QTRY_COMPARE_WITH_TIMEOUT(user.notice("edit search"),
                                  "The test fails since edit 3 of 4, “Launch”, which changed B.\ntest:1: C escaped",
                                  30'000);
        edit(user, "Paint", "/A:color=1,0,0");
        chooseInNotice(user, "Go There");
        QCOMPARE(user.undoSteps(), 3);
        QCOMPARE(user.time(), 2.0);
        QCOMPARE(user.window().document().history().count(), 5);
    }

    void verifySaysThatARunRepeats() {
        const Driver user(twoWorldNodes);
        user.choose({"Physics", "Diagnose", "Verify"});
        QTRY_COMPARE(user.notice("verify"), "Verified: 960 steps of 2 worlds came out the same again, bit for bit.");
    }

    void verifyLeadsToTheFirstStepAndBodyThatDiffer() {
        const Backend native = Backends::discover().lastResort;
        std::atomic<int> built = 0;
        const auto drifting = [&](WorldSettings settings) {
            settings.stepSeconds += 1e-6 * ++built;
            return native.create(settings);
        };
        const Driver user(twoWorldNodes, {.backends = {.lastResort = {"drifting", drifting}}});
        user.choose({"Physics", "Diagnose", "Verify"});
        QTRY_VERIFY(!user.window().jobs().isBusy());
        VERIFY_MENTIONS(user.notice("verify"),
                        "World /Earth differs when it is run again, from step 1 (0.0083 s), first at /Earth/Ball.");
        chooseInNotice(user, "Show");
        QCOMPARE(user.selected(), QStringList{"/Earth/Ball"});
        QCOMPARE(user.time(), 1 / 120.0);
    }

    void aSceneReopensAsItWasLeftAndItsFileDoesNotKnow() {
        const Driver user(twoWorldNodes);
        const QString file = user.window().files().path();
        user.press("Ctrl+S");
        user.awaitFiles();
        const std::string bytes = user.folder().read("scene.orrery");
        user.enterTime("1.5");
        user.workspace().selection().set({pathIn(user.scene(), "/Moon/Ball")});
        user.viewport().navigator().turn({70, 20});
        user.viewport().navigator().pan({30, 10});
        const Pose eye = user.viewport().view().pose;
        QVERIFY(!user.window().document().isModified());

        openBilliards(user);
        QCOMPARE(user.time(), 0.0);
        user.open(file);
        QCOMPARE(user.time(), 1.5);
        QCOMPARE(user.selected(), QStringList{"/Moon/Ball"});
        VERIFY_NEAR(user.viewport().view().pose.position, eye.position, 1e-9);
        VERIFY_NEAR(user.viewport().view().pose.rotation, eye.rotation, 1e-9);
        user.press("Ctrl+S");
        user.awaitFiles();
        QCOMPARE(user.folder().read("scene.orrery"), bytes);

        user.open(user.folder().write("scene.orrery", sceneText(floorNode, R"("settings": {"duration": 1})")));
        QCOMPARE(user.time(), 1.0);
        QVERIFY(user.selected().isEmpty());
    }

    void aBookmarkFramesItsBodyAndNamesWhatIsMissing() {
        const Driver user;
        const QString file = user.folder().write("table.orrery", sceneText(billiardNodes(4), billiardSections));
        startWindow(user.window(), {.file = file.toStdString(), .bookmark = {2.5, {"/C", "/D"}}});
        user.awaitFiles();
        QCOMPARE(user.time(), 2.5);
        QCOMPARE(user.selected(), QStringList{"/C"});
        VERIFY_MENTIONS(user.notice("bookmark"), "Cannot select /D");
        const Vec3 place = user.position("/C");
        QTRY_VERIFY(distance(user.viewport().navigator().orbit().target, place) < 0.5);
    }

    void aCaptureHasACommandLineButCannotBeRunAgain() {
        const Driver user;
        WrittenCapture capture = WrittenCapture::ballOverFloor();
        capture.sink(60);
        capture.close();
        const QString file = capture.saveTo(user.folder().path("my run.mcap"));
        startWindow(user.window(), {.file = file.toStdString(), .bookmark = {0.5, {"/Capture/World/Ball"}}});
        user.awaitFiles();
        user.choose({"File", "Copy Command Line"});
        QCOMPARE(QGuiApplication::clipboard()->text(), "orrery '" + file + "' --time 0.5 --select /Capture/World/Ball");
        user.choose({"Physics", "Diagnose", "Verify"});
        VERIFY_MENTIONS(user.notice("verify"), "fork it first");
        user.choose({"Physics", "Diagnose", "Shrink a Failing Test"});
        VERIFY_MENTIONS(user.notice("shrink"), "fork it first");
    }
};

ORRERY_SUITE(DiagnosisTest)

} // namespace orrery::test

#include "diagnosis_test.moc"
