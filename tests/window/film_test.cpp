#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/film/viewport_shot.h"
#include "viewer/viewport/bones.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <utility>

namespace orrery::test {
namespace {

const std::string redBall = floorNode + R"(,
    {"id": 1, "name": "Ball", "position": [0, 2, 0], "color": [1, 0, 0], "shape": {"type": "sphere"},
     "body": {"type": "dynamic"}})";

const std::string skeleton = R"({"id": 1, "name": "Hip", "bone": true, "children": [2]},
    {"id": 2, "name": "Knee", "bone": true, "position": [2, 1, 0]})";

/// A render draws by itself, and in software the viewport's own drawing would take most of the time.
class Director : public Driver {
public:
    explicit Director(SimulationOptions options = {}) : Driver(redBall, std::move(options)) {
        viewport().setUpdatesEnabled(false);
    }
};

void fill(const Driver& user, const QString& field, const QString& text) {
    user.click(user.find<QLineEdit>(field));
    user.press("Ctrl+A");
    user.type(text.toStdString());
}

std::string summaryOf(const Driver& user) {
    return user.find<QLabel>("summary").text().toStdString();
}

bool awaitJobs(const Driver& user) {
    return QTest::qWaitFor([&] { return !user.window().jobs().isBusy(); }, 60'000);
}

bool isRed(const QColor& color) {
    return color.red() > 2 * color.green() + 30;
}

} // namespace

class FilmTest : public QObject {
    Q_OBJECT

private slots:
    void aSequenceShowsTheSceneAsItWasWhenItStarted() {
        const Director user;
        user.press("Ctrl+F12");
        user.chooseInBox(user.find<QComboBox>("kind"), "Image sequence");
        QCOMPARE(user.find<QLineEdit>("path").text(), user.folder().path("scene_####.png"));
        VERIFY_MENTIONS(summaryOf(user), "81 frames of 1280 × 720");
        fill(user, "to", "9");
        VERIFY_MENTIONS(summaryOf(user), "from 0 to 4 s");
        user.press("Return");
        QVERIFY(!user.window().jobs().isBusy());
        fill(user, "to", "2");
        fill(user, "fps", "1");
        user.chooseInBox(user.find<QComboBox>("preset"), "As the viewport");
        user.clickDialogButton("Render");
        user.window().document().apply("Edit", with(user.scene(), "/Ball:color=0,0,1"));
        QVERIFY(awaitJobs(user));

        QCOMPARE(user.folder().names(),
                 QStringList({"scene.orrery", "scene_0000.png", "scene_0001.png", "scene_0002.png"}));
        const QImage first(user.folder().path("scene_0000.png"));
        const QImage last(user.folder().path("scene_0002.png"));
        QCOMPARE(first.size(), user.viewport().size());
        QVERIFY(isRed(first.pixelColor(user.pixelOf({0, 2, 0}))));
        QVERIFY(!isRed(last.pixelColor(user.pixelOf({0, 2, 0}))));
        QVERIFY(isRed(last.pixelColor(user.pixelOf({0, 0.5, 0}))));

        user.press("Ctrl+F12");
        VERIFY_MENTIONS(summaryOf(user), "3 frames");
        VERIFY_MENTIONS(summaryOf(user), "replaces");
    }

    void cancellingKeepsTheOldFile() {
        const Director user({.threads = 0}); // Physics never comes.
        const QString path = user.folder().write("old.gif", "old");
        user.press("Ctrl+F12");
        fill(user, "path", path);
        QCOMPARE(user.find<QComboBox>("kind").currentText(), "Animation (GIF)");
        user.clickDialogButton("Replace");
        VERIFY_MENTIONS(user.notice("render " + path), "Rendering old.gif");
        user.window().notices().findChild<QPushButton*>()->click();
        QVERIFY(awaitJobs(user));
        QCOMPARE(user.folder().read("old.gif"), "old");
        QCOMPARE(QDir(user.folder().path("")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList({"old.gif", "scene.orrery"}));
    }

    void closingTheWindowAsksBeforeItStopsARender() {
        const Director user({.threads = 0});
        user.workspace().playhead().seek(2);
        user.window().commands().action("file.copy_viewport_image")->trigger();
        user.window().close();
        user.clickDialogButton("Cancel");
        QVERIFY(user.window().isVisible() && user.window().jobs().isBusy());
        user.window().close();
        user.clickDialogButton("Stop and Close");
        QTRY_VERIFY(!user.window().isVisible());
        QVERIFY(!user.window().jobs().isBusy());
    }

    void aCopyHasTheOverlaysOfTheViewport() {
        const Director user;
        user.enterTime("2");
        const auto copy = [&] {
            user.window().commands().action("file.copy_viewport_image")->trigger();
            return awaitJobs(user) ? QGuiApplication::clipboard()->image() : QImage();
        };
        const QImage plain = copy();
        QCOMPARE(plain.size(), user.viewport().size());
        user.window().commands().action("overlay.contacts")->trigger();
        const QImage withContacts = copy();
        const QRect underBall(user.pixelOf(Vec3(0)) - QPoint(3, 3), QSize(7, 7));
        QVERIFY(withContacts.copy(underBall) != plain.copy(underBall));
        QCOMPARE(withContacts.copy(0, 0, 200, 200), plain.copy(0, 0, 200, 200));

        user.press("Shift+G");
        user.window().commands().action("overlay.by_speed")->trigger();
        const OverlayChoice choice = shotOf(user.viewport()).overlays;
        QVERIFY(choice.shows(OverlayKind::Contacts) && choice.shows(OverlayKind::Joints));
        QVERIFY(!choice.shows(OverlayKind::Grid) && !choice.shows(OverlayKind::Trails));
        QCOMPARE(choice.colorBy, ColorBy::Speed);
    }

    void shadingHasKeysAndIsRemembered() {
        const Driver user(skeleton);
        user.press("Shift+Z");
        QCOMPARE(user.viewport().picture().shading, Shading::Wireframe);
        user.press("Shift+Z");
        QCOMPARE(user.viewport().picture().shading, Shading::Shaded);
        user.press("Alt+Z");
        QCOMPARE(MainWindow().viewport().shading(), Shading::XRay);
        user.press("Z");
        QCOMPARE(user.viewport().picture().shading, Shading::Shaded);
    }

    void aSkeletonWithoutAMeshIsShownAndCanBeClicked() {
        const Driver user(skeleton);
        QVERIFY(user.window().commands().action("overlay.bones")->isChecked());
        user.press("Q");
        user.clickAt({1, 0.5, 0});
        QCOMPARE(user.selected(), QStringList{"/Hip"});
        user.clickAt({2, 1, 0});
        QCOMPARE(user.selected(), QStringList{"/Hip/Knee"});
        user.window().commands().action("overlay.bones")->trigger();
        user.clickAt({1, 0.5, 0});
        QCOMPARE(user.selected(), QStringList());

        user.window().commands().action("overlay.bones")->trigger();
        user.open(user.folder().write("ball.orrery", sceneText(redBall)));
        QVERIFY(!user.viewport().bones().isShown);
    }
};

ORRERY_SUITE(FilmTest)

} // namespace orrery::test

#include "film_test.moc"
