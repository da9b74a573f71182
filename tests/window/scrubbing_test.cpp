#include "engine/core/text.h"
#include "engine/io/scene_format.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/transform.h"
#include "tests/support/counting_backend.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/hierarchy/hierarchy_panel.h"
#include "viewer/probe/report_view.h"
#include "viewer/qt_text.h"

#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QScopeGuard>

namespace orrery::test {
namespace {

/// A crate that falls 2 m onto a slab in each of two worlds, and a keyed marker beside them.
const std::string fallingCrates = R"(
    {"id": 1, "name": "Earth", "type": "physics_root", "position": [-2, 0, 0], "children": [3, 4]},
    {"id": 2, "name": "Moon", "type": "physics_root", "position": [2, 0, 0], "gravity": [0, -1.62, 0],
     "children": [3, 4]},
    {"id": 3, "name": "Slab", "position": [0, -0.5, 0], "shape": {"type": "box", "size": [3, 1, 3]},
     "body": {"type": "static"}},
    {"id": 4, "name": "Crate", "position": [0, 2.5, 0], "color": [1, 0.5, 0], "shape": {"type": "box"},
     "body": {"type": "dynamic"}},
    {"id": 5, "name": "Marker", "shape": {"type": "sphere"}, "tracks": {"position": [
        {"time": 0, "value": [0, 0, -6], "ease": "linear"}, {"time": 2, "value": [4, 0, -6]}]}})";

Probe& probeOf(const Driver& user) {
    return *user.window().findChild<Probe*>();
}

std::optional<Hit> probeHit(const Driver& user) {
    user.awaitPhysics();
    const QueryResult result = must(probeOf(user).result());
    return result.hits.empty() ? std::nullopt : std::optional(result.hits.front());
}

/// All the text that the panel's report shows.
std::string probeReport(const Driver& user) {
    QStringList texts;
    const ReportView& report = *user.window().findChild<QDockWidget*>("Probe")->findChild<ReportView*>();
    auto labels = report.findChildren<QLabel*>();
    std::ranges::sort(labels, {}, [&](const QLabel* label) {
        const QPoint corner = label->mapTo(&report, QPoint());
        return std::pair(corner.y(), corner.x());
    });
    for (const QLabel* label : labels)
        if (label->isVisible())
            texts << label->text();
    return texts.join(' ').simplified().toStdString();
}

/// The bytes of every placement, so that not even the sign of a zero can differ.
QByteArray shownState(const Driver& user) {
    user.awaitPhysics();
    const auto moment = user.workspace().moment();
    const auto bytes = std::as_bytes(std::span(moment->tableau.placements));
    return {reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)};
}

void showWorld(const Driver& user, const QString& name) {
    user.chooseInBox(user.find<QComboBox>("world"), name);
}

} // namespace

class ScrubbingTest : public QObject {
    Q_OBJECT
private slots:
    void theShowcaseScrubsBothWaysAndAnswersAClick() {
        const Driver user;
        user.choose({"File", "Examples", "Showcase"});
        user.awaitFiles();
        const QByteArray atStart = shownState(user);
        user.scrubTo(3);
        VERIFY_NEAR(user.time(), 3, 0.02);
        QVERIFY(shownState(user) != atStart);
        user.scrubTo(0);
        QCOMPARE(user.time(), 0.0);
        QCOMPARE(shownState(user), atStart);

        const std::string top = "/Moon/Stack/" + user.childrenOf("/Moon/Stack").back().toStdString();
        const Vec3 centre = user.position(top);
        user.press("P");
        user.clickAt(centre);
        const auto hit = probeHit(user);
        QVERIFY(hit);
        QCOMPARE(user.pathOf(hit->target), top);
        VERIFY_MENTIONS(probeReport(user), "World /Moon");
        VERIFY_NEAR(hit->point, user.viewport().pointAt(fromQt(user.pixelOf(centre))), 1e-4);
        VERIFY_MENTIONS(probeReport(user), "Hits " + top);
    }

    void theProbeReportsItsHitAndFollowsThePlayhead() {
        const Driver user(fallingCrates);
        user.scrubTo(3);
        VERIFY_NEAR(user.position("/Earth/Crate"), Vec3(-2, 0.5, 0), 0.02);
        user.press("P");
        const Vec3 onFront(-2, 0.6, 0.5);
        user.clickAt(onFront);
        const auto hit = probeHit(user);
        QVERIFY(hit);
        QCOMPARE(user.pathOf(hit->target), "/Earth/Crate");
        VERIFY_NEAR(hit->point, onFront, 0.05);
        VERIFY_NEAR(hit->normal, Vec3(0, 0, 1), 0.02);
        VERIFY_NEAR(hit->distance, distance(user.viewport().view().pose.position, hit->point), 1e-9);
        VERIFY_MENTIONS(probeReport(user), fmt::format("Hits /Earth/Crate {} m Point {} Normal {} World /Earth",
                                                       formatNumber(hit->distance, 3), formatVector(hit->point, 3),
                                                       formatVector(hit->normal, 3)));

        user.scrubTo(0);
        const auto beforeTheFall = probeHit(user);
        QVERIFY(beforeTheFall);
        QCOMPARE(user.pathOf(beforeTheFall->target), "/Earth/Slab");
        VERIFY_NEAR(beforeTheFall->normal, Vec3(0, 1, 0), 1e-9);
        VERIFY_MENTIONS(probeReport(user), "Hits /Earth/Slab");

        user.drag(user.viewport(), user.pixelOf(Vec3(0)), user.pixelOf({2, 0, 0}), Qt::AltModifier);
        user.scrubTo(3);
        QCOMPARE(probeHit(user).value().point, hit->point);

        user.clickAt({0, 4, 0});
        VERIFY_MENTIONS(probeReport(user), "Miss at 3 s");
        user.press("Esc");
        QVERIFY(!probeOf(user).isAimed());
    }

    void jumpingPlayingAndScrubbingBackShowTheSameBits() {
        const auto afterJumping = [] {
            const Driver user(pileNodes(6));
            user.enterTime("1.5");
            return shownState(user);
        }();

        const Driver user(pileNodes(6));
        QVERIFY(shownState(user) != afterJumping);
        QTRY_VERIFY_WITH_TIMEOUT(!user.workspace().isSimulating(), 60'000);
        for (int tick = 0; tick < 24; ++tick) {
            user.workspace().playhead().advance(1.0 / 16);
            user.awaitPhysics();
        }
        QCOMPARE(user.time(), 1.5);
        QCOMPARE(shownState(user), afterJumping);

        user.scrubTo(3.5);
        QVERIFY(shownState(user) != afterJumping);
        user.scrubTo(1.5);
        QCOMPARE(shownState(user), afterJumping);
    }

    void scrubbingNeverModifiesTheDocument() {
        const Driver user(fallingCrates);
        const std::string saved = writeScene(user.scene());
        user.clickRow("/Marker");
        user.press("K");
        for (const double time : {3.0, 0.5, 2.0})
            user.scrubTo(time);
        user.press("Right");
        QCOMPARE(user.time(), 2.05);
        user.press("Space");
        QTRY_VERIFY(user.time() != 2.05);
        user.press("Space");
        QVERIFY(!user.workspace().playhead().isPlaying());
        QCOMPARE(writeScene(user.scene()), saved);
        QCOMPARE(user.undoSteps(), 0);
        QVERIFY(!user.window().isWindowModified());
    }

    void theTreeAndTheViewportShareTheSelection() {
        const Driver user(fallingCrates);
        user.clickAt(user.position("/Moon/Crate"));
        QCOMPARE(user.selected(), QStringList{"/Moon/Crate"});
        QCOMPARE(user.window().hierarchy().view().selectionModel()->selectedIndexes(),
                 QModelIndexList{user.rowOf("/Moon/Crate")});

        user.clickRow("/Earth/Crate");
        const auto outlined = user.viewport().picture().outlined;
        QCOMPARE(outlined.size(), 1U);
        QCOMPARE(user.pathOf(outlined.front()), "/Earth/Crate");

        user.clickAt({0, 4, 0});
        QVERIFY(!user.window().hierarchy().view().selectionModel()->hasSelection());
    }

    void theInspectorSaysWhereEachValueComesFrom() {
        const Driver user(fallingCrates);
        user.clickRow("/Marker");
        user.scrubTo(1);
        QCOMPARE(user.row(attr::position).source(), Source::Keyed);
        QCOMPARE(user.numberBox(attr::position, 0).text(), "2");
        QCOMPARE(user.row(attr::color).source(), Source::Default);

        user.clickRow("/Moon/Crate");
        QCOMPARE(user.row(attr::color).source(), Source::Authored);
        QCOMPARE(user.row(attr::position).source(), Source::Simulated);
        QCOMPARE(user.numberBox(attr::position, 1).text(), "2.5");
        const double height = user.position("/Moon/Crate").y;
        VERIFY_NEAR(height, 2.5 - 1.62 / 2, 0.05);
        VERIFY_MENTIONS(user.find<QLabel>("simulated", &user.row(attr::position)).text().toStdString(),
                        formatVector({0, height, 0}, 2));
    }

    void onlyTheShownWorldIsPickedAndProbed() {
        const Driver user(fallingCrates);
        showWorld(user, "/Moon");
        QCOMPARE(user.workspace().playback()->nameOf(user.viewport().picture().onlyWorld), "/Moon");
        user.clickAt(user.position("/Earth/Crate"));
        QCOMPARE(user.selected(), QStringList());
        user.press("P");
        user.clickAt(user.position("/Earth/Crate"));
        QVERIFY(!probeHit(user));
        VERIFY_MENTIONS(probeReport(user), "Skipped /Earth/Crate");

        showWorld(user, "All worlds");
        QCOMPARE(user.pathOf(probeHit(user).value().target), "/Earth/Crate");
    }

    void aTimeIsTypedAsSecondsOrFrames() {
        const Driver user(fallingCrates);
        for (const auto& [text, time] :
             {std::pair("1.25", 1.25), {"0,5 s", 0.5}, {"30f", 1.5}, {"soon", 1.5}, {"3/4", 0.75}, {"99", 4}}) {
            user.enterTime(text);
            QCOMPARE(user.time(), time);
            QCOMPARE(user.find<QLineEdit>("time").text(), QString::number(time, 'f', 3) + " s");
        }
    }

    void theWindowWorksWhileAWorldIsStuckInAStep() {
        CountingBackend backend;
        std::atomic<bool> isHeld = true;
        backend.beforeStep = [&] { isHeld.wait(true); };
        const auto letGo = [&] {
            isHeld = false;
            isHeld.notify_all();
        };
        const Driver user(fallingCrates, {.threads = 1, .backends = backend.backends()});
        const auto beforeTheWindowGoes = qScopeGuard(letGo);
        QTRY_VERIFY(backend.built > 0);

        user.scrubTo(3);
        QCOMPARE(user.time(), 3.0);
        QVERIFY(!user.viewport().picture().moment->isReady());
        user.clickRow("/Earth/Slab");
        user.enterNumber(attr::position, 1, "-1");
        QCOMPARE(user.undoSteps(), 1);
        user.press("P");
        user.clickAt({-2, 0, 0});
        QVERIFY(!probeOf(user).result());
        QCOMPARE(backend.steps.load(), 0);

        letGo();
        VERIFY_NEAR(user.position("/Earth/Crate"), Vec3(-2, 0, 0), 0.02);
        VERIFY_MENTIONS(probeReport(user), "It hits Crate");
    }

    void aBadFileNamesItsCauseAndLeavesTheScene() {
        const Driver user(fallingCrates);
        const std::string before = writeScene(user.scene());
        user.scrubTo(1);
        user.dropFile(user.folder().write("bad.orrery", sceneText(R"({"id": 1, "name": "A", "children": [77]})")));
        VERIFY_MENTIONS(user.notice("file"), "bad.orrery");
        VERIFY_MENTIONS(user.notice("file"), "77");
        QCOMPARE(writeScene(user.scene()), before);
        QCOMPARE(user.time(), 1.0);
        QCOMPARE(user.window().files().displayName(), "scene.orrery");
    }

    void aDroppedSceneOpens() {
        const Driver user;
        user.dropFile(user.folder().write("dropped.orrery", sceneText(fallingCrates)));
        QCOMPARE(user.childrenOf("/"), (QStringList{"Earth", "Moon", "Marker"}));
        QVERIFY(user.window().windowTitle().startsWith("dropped"));
    }
};

ORRERY_SUITE(ScrubbingTest)

} // namespace orrery::test

#include "scrubbing_test.moc"
