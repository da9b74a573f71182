#include "editor/fork/drift_strip.h"
#include "engine/capture/fork/fork.h"
#include "engine/io/scene_format.h"
#include "engine/playback/queries/query.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/edits.h"
#include "tests/support/suite.h"
#include "tests/support/written_capture.h"
#include "tests/window/driver.h"
#include "viewer/overlays/physics_overlays.h"

namespace orrery::test {

class ForksTest : public QObject {
    Q_OBJECT

    static QString writeSinking(const Driver& user, const QString& name, double strayAtStep30 = 0) {
        auto capture = WrittenCapture::ballOverFloor();
        capture.sink(30);
        capture.step(0, {{2, {strayAtStep30, 4.5, 0}, {0, -1, 0}}});
        capture.sink(90);
        capture.close();
        return capture.saveTo(user.folder().path(name));
    }

    static DriftStrip& stripOf(const Driver& user) { return *user.window().findChild<DriftStrip*>(); }

    static std::vector<Figure> ghostsAt(const Driver& user, std::string_view time) {
        user.enterTime(time);
        user.awaitPhysics();
        Picture picture = user.viewport().picture();
        picture.figures.clear();
        user.window().findChild<PhysicsOverlays*>()->decorate(picture);
        return picture.figures;
    }

    static void forkAtOneSecond(const Driver& user) {
        user.open(writeSinking(user, "run.mcap"));
        user.enterTime("1");
        user.choose({"Physics", "Forks", "Fork Here"});
        QTRY_VERIFY(stripOf(user).summary().contains("(step 3). Worst: 2."));
    }

private slots:
    void aForkIsOneStepAndKeepsItsGhost() {
        const Driver user;
        forkAtOneSecond(user);
        QCOMPARE(user.undoSteps(), 1);
        QCOMPARE(user.time(), 0.0);
        QVERIFY(ghostsAt(user, "0").empty());
        VERIFY_NEAR(ghostsAt(user, "0.5").at(0).meshPlacement.pose.position, Vec3(0, 3.5, 0), 1e-6);
        QCOMPARE(stripOf(user).reading(), "1.25 m here: Ball");
        const auto hits = must(runQuery(*user.workspace().moment(), {.origin = {0, 50, 0}}, noIndex)).hits;
        VERIFY_NEAR(hits.at(0).point.y, 2.75, 1e-6);

        user.window().document().apply(
            "Float", setAttribute(user.scene(), idIn(user.scene(), "/Fork/World/Ball"), attr::bodyGravityFactor, 0.1));
        QTRY_VERIFY(stripOf(user).summary().contains("Worst: 50 cm, unedited 2."));

        user.window().document().history().setIndex(0);
        QVERIFY(holdsCapture(*user.workspace().playback()));
        QCOMPARE(user.time(), 1.0);
        QTRY_VERIFY(!stripOf(user).isVisible());
    }

    void aSavedForkFindsItsGhostOrDoesWithout() {
        const Driver user;
        forkAtOneSecond(user);
        const QString path = user.folder().path("fork.orrery");
        user.window().files().saveTo(path);
        user.awaitFiles();
        user.open(path);
        QTRY_VERIFY(stripOf(user).summary().contains("Worst"));
        QVERIFY(QFile::remove(user.folder().path("run.mcap")));
        user.open(path);
        QTRY_VERIFY(user.notice("ghost").ends_with("run.mcap does not exist."));
        QVERIFY(ghostsAt(user, "0.5").empty());
        VERIFY_NEAR(user.position("/Fork/World/Ball").y, 2.25, 1e-6);
    }

    void comparingGoesToTheFirstDifference() {
        const Driver user;
        user.open(writeSinking(user, "monday.mcap"));
        const std::string before = writeScene(user.scene());
        user.choose({"Physics", "Forks", "Compare with Capture"});
        user.enterFileName(writeSinking(user, "tuesday.mcap", 2));
        QTRY_COMPARE(user.selected(), QStringList{"/Capture/World/Ball"});
        QCOMPARE(user.time(), 0.5);
        QCOMPARE(stripOf(user).summary(), "Ball is 2 m off at 0.5 s (step 30)");
        VERIFY_NEAR(ghostsAt(user, "0.5").at(0).meshPlacement.pose.position, Vec3(2, 4.5, 0), 1e-6);
        QVERIFY(ghostsAt(user, "1").empty());
        user.click(stripOf(user));
        QCOMPARE(user.time(), 0.5);

        user.choose({"Physics", "Forks", "Remove Ghost"});
        QCOMPARE(writeScene(user.scene()), before);
        QTRY_VERIFY(!stripOf(user).isVisible());
    }
};

ORRERY_SUITE(ForksTest)

} // namespace orrery::test

#include "forks_test.moc"
