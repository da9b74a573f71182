#include "editor/capture/capture_status.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/transform.h"
#include "tests/support/suite.h"
#include "tests/support/written_capture.h"
#include "tests/window/driver.h"
#include "viewer/analysis/plot_data.h"

#include <QApplication>
#include <QDateTime>
#include <QLineEdit>
#include <QTableView>

namespace orrery::test {

class CapturesWindowTest : public QObject {
    Q_OBJECT

    static constexpr auto ball = "/Capture/World/Ball";

    /// Someone who has opened the first second of a capture.
    struct Watcher : Driver {
        explicit Watcher(bool isClosed = false) {
            capture.sink(60);
            if (isClosed)
                capture.close();
            open(capture.saveTo(file));
        }

        double duration() const { return workspace().playhead().duration(); }
        /// Until the window has all that is written.
        bool awaitLength(double seconds) const {
            capture.saveTo(file);
            return QTest::qWaitFor([&] { return std::abs(duration() - seconds) < 1e-9; }, 30'000);
        }
        void addBody(WrittenCapture::Id id, const std::string& name, const std::vector<std::string>& group = {}) {
            capture.body({.id = id, .name = name, .shape = 2, .group = group});
            capture.step(0, {{id, {3.0 * id, 1, 0}}});
        }
        QString status() const {
            const auto* button = window().findChild<QToolButton*>("captureStatus");
            return button->isVisible() ? button->text() : QString();
        }

        WrittenCapture capture = WrittenCapture::ballOverFloor();
        QString file = folder().path("run.mcap");
    };

private slots:
    void growthIsNoEditAndThePlayheadFollowsOnlyFromTheEnd() {
        Watcher user;
        user.clickRow(ball);
        user.press("End");
        bool wasEverUnready = false;
        QObject listener;
        connect(&user.workspace(), &Workspace::sceneChanged, &listener,
                [&] { wasEverUnready |= !user.workspace().moment()->isReady(); });
        user.awaitPhysics();
        user.addBody(3, "Late");
        user.capture.sink(60);
        QVERIFY(user.awaitLength(2));
        QCOMPARE(user.time(), 2.0);
        VERIFY_NEAR(user.position(ball).y, 3, 1e-9);
        QTRY_COMPARE(user.status(), "Live");

        user.press("Left");
        user.capture.sink(60);
        QVERIFY(user.awaitLength(3));
        VERIFY_NEAR(user.time(), 2 - 1.0 / 60, 1e-9);
        QVERIFY(!wasEverUnready && user.undoSteps() == 0 && !user.window().isWindowModified());
        QCOMPARE(user.selected(), QStringList{ball});
        QCOMPARE(user.childrenOf("/Capture/World"), (QStringList{"Floor", "Ball", "Late"}));
        QCOMPARE(user.notice("source"), "");
    }

    void typingDraggingAndUndoLastThroughGrowth() {
        Watcher user;
        user.clickRow("/Capture");
        user.click(user.numberBox(attr::position, 0));
        user.type("1");
        user.addBody(3, "Late");
        user.capture.sink(60);
        QVERIFY(user.awaitLength(2));
        user.enter("2");
        QCOMPARE(user.position("/Capture").x, 12.0);

        Document& document = user.window().document();
        document.beginGesture("Move");
        user.addBody(4, "Later");
        user.capture.sink(60);
        user.capture.saveTo(user.file);
        int looks = 0;
        QObject listener;
        connect(user.window().findChild<CaptureFollower*>(), &CaptureFollower::looked, &listener, [&] { ++looks; });
        QTRY_VERIFY(looks >= 2);
        QVERIFY(document.isInGesture() && user.duration() == 2);
        document.endGesture();
        QVERIFY(user.awaitLength(3));

        user.enterTime("2.5");
        user.press("Ctrl+Z");
        QVERIFY(user.time() == 2.5 && !user.window().isWindowModified());
        VERIFY_NEAR(user.position("/Capture/World/Later"), Vec3(12, 1, 0), 1e-9);
        user.press("Ctrl+Y");
        VERIFY_NEAR(user.position(ball), Vec3(12, 2.5, 0), 1e-9);
    }

    void eventsAndPlotsGoOnWithoutEmptying() {
        Watcher user;
        user.addBody(3, "First", {"Early"});
        user.addBody(4, "Second");
        user.capture.step(0.5, {}, {{4, 1}});
        user.capture.step(0.5, {}, {{4, 1}});
        QVERIFY(user.awaitLength(2));
        user.press("F7");
        const QAbstractItemModel& events = *user.find<QTableView>("events").model();
        QTRY_COMPARE(events.rowCount(), 1);
        const QPersistentModelIndex first = events.index(0, 2);
        const QString names = first.data().toString() + first.sibling(0, 3).data().toString();
        QVERIFY(names.contains("Second"));

        user.addBody(5, "Third", {"Early"}); // It comes before Second in the hierarchy.
        user.capture.step(1, {}, {{4, 1}, {5, 1}});
        QVERIFY(user.awaitLength(3));
        QTRY_COMPARE(events.rowCount(), 2);
        QCOMPARE(first.data().toString() + first.sibling(0, 3).data().toString(), names);

        user.clickRow(ball);
        user.press("F6");
        user.press("End");
        const PlotData& plot = *user.window().findChild<PlotData*>();
        QTRY_VERIFY(!plot.isMeasuring());
        user.capture.sink(60);
        QVERIFY(user.awaitLength(4));
        QVERIFY(!plot.isMeasuring());
        QTRY_COMPARE(plot.valueAtPlayhead(1), std::optional(3.0));
    }

    void aCutOrDamagedFileSaysSoOnce() {
        const Watcher user(true);
        WrittenCapture cut = WrittenCapture::ballOverFloor();
        cut.sink(30);
        QFile file(cut.saveTo(user.folder().path("cut.mcap")));
        QVERIFY(file.open(QFile::Append) &&
                file.setFileTime(QDateTime::currentDateTime().addDays(-1), QFile::FileModificationTime));
        user.open(file.fileName());
        QTRY_COMPARE(user.status(), "Cut short");
        QVERIFY(user.notice(CaptureStatus::topic).find("cut short at 0.5 s") != std::string::npos);
        QCOMPARE(user.notice("file"), "");

        cut.step(-1, {});
        cut.saveTo(file.fileName());
        QTRY_COMPARE(user.status(), "Damaged");
        QVERIFY(user.notice(CaptureStatus::topic).find("only as far as") != std::string::npos);

        user.folder().write("cut.mcap", "This is some other kind of file altogether.");
        QTRY_COMPARE(user.status(), "Not followed");
        QCOMPARE(user.duration(), 0.5);
    }

    void whatWasRecordedIsShownButCannotBeEdited() {
        const Watcher user(true);
        user.clickRow(ball);
        user.enterTime("0.5");
        user.awaitPhysics();
        QVERIFY(!user.row(attr::position).isEnabled() && !user.row(attr::bodyMass).isEnabled());
        QCOMPARE(user.numberBox(attr::position, 1).text(), "4.5");
        QVERIFY(user.row(attr::color).isEnabled() && !user.window().transformTool().gizmo());
        QVERIFY(!user.window().commands().action("physics.make_static")->isEnabled());
        user.press("Ctrl+D");
        QVERIFY(user.undoSteps() == 0 && user.notice("edit").find("Fork Here") != std::string::npos);
        user.press("H");
        QCOMPARE(user.undoSteps(), 1);
        user.clickRow("/Capture/World");
        QVERIFY(user.window().transformTool().gizmo());
    }

    void aStandInLastsThroughSavingAndRecordingAgain() {
        Watcher user(true);
        user.clickRow(ball);
        user.choose({"Physics", "Stand-in Model"});
        user.enterFileName(user.folder().write("sail.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
        QTRY_COMPARE(user.undoSteps(), 1);
        user.window().files().saveTo(user.folder().path("debug.orrery"));
        user.awaitFiles();
        QCOMPARE(QFileInfo(user.file).size(), std::ssize(user.capture.bytes()));
        user.open(user.folder().path("debug.orrery"));

        QVERIFY(QFile::remove(user.file));
        user.capture = WrittenCapture::ballOverFloor();
        user.capture.sink(120);
        QVERIFY(user.awaitLength(2));
        user.press("End");
        VERIFY_NEAR(user.position("/Capture/World/Ball/sail").y, 3, 1e-9);
        QCOMPARE(user.scene().materialOf(user.node(ball)).get(attr::opacity), 0.0);
        QVERIFY(!user.window().isWindowModified());

        user.clickRow(ball);
        user.choose({"Physics", "Remove Stand-in"});
        QVERIFY(user.childrenOf(ball).isEmpty() && user.scene().materialOf(user.node(ball)).get(attr::opacity) == 1);
    }

    void aPastedCapturePlaysOnceItsFileIsAllowed() {
        const Watcher user(true);
        user.clickRow("/Capture");
        user.press("Ctrl+C");
        user.press("Ctrl+N");
        user.press("Ctrl+V");
        QTRY_VERIFY(QApplication::activeModalWidget());
        QVERIFY(!user.node("/Capture").footage);
        user.clickDialogButton("Allow");
        QTRY_VERIFY(user.node("/Capture").footage);
        user.enterTime("1");
        VERIFY_NEAR(user.position(ball).y, 4, 1e-9);
        QCOMPARE(user.undoSteps(), 1);
    }
};

ORRERY_SUITE(CapturesWindowTest)

} // namespace orrery::test

#include "captures_test.moc"
