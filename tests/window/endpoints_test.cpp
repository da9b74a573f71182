#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/endpoint.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/transform.h"
#include "engine/snapshot/line_of_sight.h"
#include "tests/support/counting_backend.h"
#include "tests/support/suite.h"
#include "tests/support/written_snapshot.h"
#include "tests/window/driver.h"
#include "viewer/endpoints/sight_overlay.h"
#include "viewer/endpoints/snapshot_export.h"
#include "viewer/overlays/physics_overlays.h"
#include "viewer/viewport/markers.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSemaphore>

namespace orrery::test {
namespace {

/// The wall hides the half of the grid with x > 0. The phone comes out from behind it at 1 s.
const std::string street = floorNode + R"(,
    {"id": 1, "name": "Mast", "type": "transmitter", "position": [-3, 1, 0]},
    {"id": 2, "name": "Wall", "position": [0, 1, 0], "shape": {"type": "box", "size": [0.2, 2, 4]}},
    {"id": 3, "name": "Phone", "type": "receiver",
     "tracks": {"position": [{"time": 0, "value": [3, 1, 0]}, {"time": 2, "value": [3, 7, 0]}]}},
    {"id": 4, "name": "Grid", "type": "receiver_grid", "grid": {"size": [8, 2], "columns": 8, "rows": 2}})";

const std::string ballOverFloor = floorNode + R"(,
    {"id": 1, "name": "Ball", "position": [0, 4, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}},
    {"id": 2, "name": "Mast", "type": "transmitter", "position": [-3, 0.5, 0]},
    {"id": 3, "name": "Phone", "type": "receiver", "position": [3, 0.5, 0]})";

/// Without the grid and shadows, which take most of the time of a picture drawn in software.
struct Planner : Driver {
    explicit Planner(const std::string& nodes, SimulationOptions options = {}) : Driver(nodes, std::move(options)) {
        viewport().overlays() = {.grid = false, .shadows = false};
    }

    const SightOverlay& sight() const { return *window().findChild<SightOverlay*>(); }
    QImage look() const {
        viewport().redraw();
        return viewport().grab().toImage();
    }
    std::string legend() const {
        look();
        return window().findChild<PhysicsOverlays*>()->legend().lines().join('|').toStdString();
    }
    std::string blocker() const {
        viewport().picture();
        return sight().lines().empty() ? "?" : sight().lines().front().blocker;
    }
    /// The counters that the panel highlights.
    QStringList advanced() const {
        QStringList names;
        for (const char* name : {"topology", "geometry", "material", "assignment"})
            if (find<QLabel>(name).property("tone") == "keyed")
                names << name;
        return names;
    }
    void clickInInspector(const QString& command) const {
        for (QToolButton* button : window().inspector().findChildren<QToolButton*>())
            if (button->defaultAction() == window().commands().action(command)) {
                QCoreApplication::processEvents();
                window().inspector().findChild<QScrollArea*>()->ensureWidgetVisible(button);
                click(*button);
            }
    }
};

} // namespace

class EndpointsTest : public QObject {
    Q_OBJECT
private slots:
    void endpointsAreAddedPickedMovedKeyedAndFramed() {
        const Planner user(floorNode);
        for (const char* entry : {"Transmitter", "Receiver", "Receiver Grid"})
            user.choose({"Add", "Endpoint", entry});
        QTRY_COMPARE(user.legend(),
                     "Line of sight from Transmitter|1 clear|0 blocked|Receiver Grid: 100% covered|Not covered");
        user.clickAt(user.position("/Receiver"));
        QCOMPARE(user.selected(), QStringList{"/Receiver"});
        user.click(user.find<QToolButton>("key", &user.row(attr::position)));
        user.enterTime("1");
        user.dragHandle({GizmoHandle::Kind::Axis, 1}, {0, -2, 0});
        QCOMPARE(user.node("/Receiver").track(attr::position)->keys.size(), 2U);
        QTRY_COMPARE(user.blocker(), "Floor");

        user.clickAt(user.position("/Receiver Grid"));
        user.enterNumber(attr::gridSize, 0, "60");
        user.choose({"View", "Frame Selection"});
        for (const Vec3& corner : {Vec3(30, 0, 5), Vec3(-30, 0, -5)})
            QVERIFY(user.viewport().rect().contains(user.pixelOf(corner)));
    }

    void sightFollowsKeysAndTheMapIsHiddenByWhatStandsOnIt() {
        const Planner user(street);
        QTRY_COMPARE(user.legend(), "Line of sight from Mast|0 clear|1 blocked|Grid: 50% covered|Not covered");
        QCOMPARE(user.blocker(), "Wall");
        VERIFY_NEAR(user.sight().lines().front().blockedAt.value_or(Vec3(0)), Vec3(-0.1, 1, 0), 1e-6);
        user.scrubTo(1.5);
        QTRY_COMPARE(user.blocker(), "");

        const QImage shown = user.look();
        user.choose({"View", "Overlays", "Line of Sight"});
        QCOMPARE(user.legend(), "");
        const QImage plain = user.look();
        const QColor covered = shown.pixelColor(user.pixelOf({-3.5, 0, 0.7}));
        const QColor shaded = shown.pixelColor(user.pixelOf({2.5, 0, 0}));
        QVERIFY(covered.green() > covered.red() + 40);
        QVERIFY(shaded.red() > shaded.green() + 20);
        const QPoint behindWall = user.pixelOf({-0.7, 0, -0.3});
        QCOMPARE(shown.pixel(behindWall), plain.pixel(behindWall));
    }

    void sightFollowsPhysics() {
        const Planner user(ballOverFloor);
        QTRY_COMPARE(user.blocker(), "");
        user.enterTime("3");
        QTRY_COMPARE(user.blocker(), "Ball");
    }

    void aMorphIsKeyedDrawnAndBlocks() {
        const Planner user(R"(
            {"id": 1, "name": "Sail", "children": [2],
             "shape": {"type": "mesh", "vertices": [[-2, 0, 0], [2, 0, 0], [0, 0.5, 0]], "triangles": [[0, 1, 2]]}},
            {"id": 2, "name": "Hoist", "type": "morph", "morph": {"offsets": [[0, 0, 0], [0, 0, 0], [0, 3, 0]]}},
            {"id": 3, "type": "transmitter", "position": [0, 2.5, -3]},
            {"id": 4, "type": "receiver", "position": [0, 2.5, 3]})");
        user.clickRow("/Sail/Hoist");
        user.click(user.find<QToolButton>("key", &user.row(attr::morphWeight)));
        const QPoint onSail = user.pixelOf({-0.7, 1.5, 0});
        const QRgb empty = user.look().pixel(onSail);
        user.enterTime("2");
        user.enterNumber(attr::morphWeight, 0, "1");
        QVERIFY(user.look().pixel(onSail) != empty);
        QTRY_COMPARE(user.blocker(), "Sail");
        user.enterTime("0.2");
        QCOMPARE(user.look().pixel(onSail), empty);
        QTRY_COMPARE(user.blocker(), "");
    }

    void theTransmitterIsTheLastSelectedOrChosen() {
        const Planner user(street + R"(, {"id": 5, "name": "Relay", "type": "transmitter", "position": [2, 3, 0]})");
        user.choose({"Window", "Scene Values"});
        auto& list = user.find<QComboBox>("transmitter");
        QCOMPARE(list.currentText(), "Mast");
        user.clickRow("/Relay");
        user.clickRow("/Wall");
        QCOMPARE(list.currentText(), "Relay");
        QTRY_COMPARE(user.blocker(), "");
        user.clickRow("/Relay");
        user.chooseInBox(list, "Mast");
        QCOMPARE(user.selected(), QStringList{"/Mast"});
        QTRY_COMPARE(user.blocker(), "Wall");
        user.choose({"Edit", "Hide or Show"});
        QCOMPARE(user.legend(), "Mast is hidden: no line of sight");
        user.choose({"Edit", "Delete"});
        QCOMPARE(list.currentText(), "Relay");
    }

    void aMapAgreesWithAskingForEachCell() {
        Played played(sceneOf(pileNodes(40) + R"(,
            {"id": 801, "name": "Mast", "type": "transmitter", "position": [3, 9, 2]},
            {"id": 802, "name": "Grid", "type": "receiver_grid", "position": [0, 0.6, 0], "rotation": [5, 30, 0],
             "grid": {"size": [16, 12], "columns": 101, "rows": 67}})"));
        const auto moment = std::make_shared<const Moment>(Moment::of(played.simulation().playback(), std::nullopt));
        const SightQuestion question{moment, played.occurrence("/Mast"), {}, {played.occurrence("/Grid")}};
        const LineOfSight sight(moment->tableau, question.origin());
        const auto seen = std::ranges::count_if(pointsOf(moment->tableau, question.grids.front()),
                                                [&](const Vec3& cell) { return !sight.to(cell); });
        const CoverageMap map = coverageMaps(question, {}).front();
        QVERIFY(seen > 0 && std::cmp_less(seen, map.cells));
        QCOMPARE(map.cellsSeen, static_cast<std::size_t>(seen));
    }

    void aSlowAnswerIsMarkedLateAndSkipsQuestions() {
        QSemaphore gate;
        std::atomic<int> jobs = 0;
        LatestAnswer<int, int> doubled([] {});
        const auto ask = [&](int number) {
            return doubled.ask(number, [&, number](const std::stop_token&) {
                ++jobs;
                gate.acquire();
                return 2 * number;
            });
        };
        const auto open = qScopeGuard([&] {
            gate.release(100);
            Worker::awaitLeftovers(std::chrono::seconds(10));
        });
        for (int number = 1; number <= 50; ++number)
            QCOMPARE(ask(number), 0);
        QTRY_VERIFY(doubled.isLate());
        gate.release();
        QTRY_COMPARE(ask(50), 2);
        QVERIFY(doubled.isLate());
        gate.release();
        QTRY_COMPARE(ask(50), 100);
        QVERIFY(!doubled.isLate());
        QCOMPARE(jobs.load(), 2);
    }

    void thePanelHighlightsWhatTheLastStepAdvanced() {
        const Planner user(street);
        user.choose({"Window", "Scene Values"});
        QCOMPARE(user.find<QLabel>("contents").text(), "2 structures  ·  3 endpoints");
        QCOMPARE(user.advanced(), QStringList());
        user.clickRow("/Wall");
        user.enterNumber(attr::position, 0, "1");
        QCOMPARE(user.advanced(), QStringList{"geometry"});
        user.choose({"Edit", "Material", "New Material"});
        QCOMPARE(user.advanced(), QStringList({"material", "assignment"}));

        auto& box =
            *user.window().inspector().row(Inspector::Subject::Material, attr::conductivity).findChild<QLineEdit*>();
        QCoreApplication::processEvents();
        user.window().inspector().findChild<QScrollArea*>()->ensureWidgetVisible(&box);
        user.click(box);
        user.press("Ctrl+A");
        user.enter("0.05");
        QCOMPARE(user.scene().materialOf(user.node("/Wall")).get(attr::conductivity), 0.05);
        user.press("Ctrl+Z");
        QCOMPARE(user.advanced(), QStringList{"material"});
        QCOMPARE(user.find<QLabel>("material").text(), QString("%1   +1").arg(user.scene().versions().material));
        user.clickRow("/Wall");
        user.rename("Fence");
        QCOMPARE(user.advanced(), QStringList());
    }

    void anImageBecomesAPhaseScreen() {
        const Planner user(street);
        QImage image(3, 2, QImage::Format_Grayscale8);
        image.fill(51);
        image.scanLine(0)[1] = 255;
        image.scanLine(1)[2] = 0;
        QVERIFY(image.save(user.folder().path("bumps.png")));
        QVERIFY(image.scaled(2000, 1).save(user.folder().path("wide.png")));
        user.clickRow("/Wall");
        for (const auto& [file, cause] : {std::pair(user.folder().write("text.png", "no"), "not a PNG or JPEG"),
                                          {user.folder().path("wide.png"), "2000 × 1 pixels"}}) {
            user.choose({"Edit", "Material", "Phase Screen from Image"});
            user.enterFileName(file);
            const char* expected = cause;
            QTRY_VERIFY(user.notice("edit").find(expected) != std::string::npos);
        }
        user.clickInInspector("edit.add_phase_screen");
        user.enterFileName(user.folder().path("bumps.png"));
        QTRY_COMPARE(user.undoSteps(), 1);
        QVERIFY(user.node("/Wall").get(attr::phaseScreenHeights) == Numbers({0.2, 1, 0.2, 0.2, 0.2, 0}));
        QCOMPARE(user.find<QLabel>("size", &user.row(attr::phaseScreenHeights)).text(), "3 × 2");
        user.enterNumber(attr::phaseScreenScale, 0, "0.01");
        user.clickInInspector("edit.remove_phase_screen");
        QVERIFY(!PhaseScreen::of(user.node("/Wall")));
        user.press("Ctrl+Z");
        QCOMPARE(user.node("/Wall").get(attr::phaseScreenScale), 0.01);
    }

    void anExportWaitsForPhysicsAndCanBeCancelled() {
        std::atomic<bool> isHeld = true;
        CountingBackend backend;
        backend.beforeStep = [&] { isHeld.wait(true); };
        const Planner user(ballOverFloor, {.backends = backend.backends()});
        const auto letGo = [&] {
            isHeld = false;
            isHeld.notify_all();
        };
        const auto release = qScopeGuard(letGo);
        user.viewport().setUpdatesEnabled(false); // It would be drawn again and again while physics is held.
        user.enterTime("0.5");
        user.choose({"File", "Export Snapshot"});
        user.enterFileName(user.folder().path("cancelled.json"));
        user.click(*user.window().notices().findChild<QPushButton*>());
        QTRY_VERIFY(!user.window().findChild<SnapshotExport*>()->isBusy());

        user.choose({"File", "Export Snapshot"});
        user.enterFileName(user.folder().path("half"));
        QCOMPARE(user.notice("snapshot"), "Exporting half.json…");
        letGo();
        QTRY_COMPARE(user.notice("snapshot"), "Exported half.json.");
        QCOMPARE(user.folder().names(), QStringList({"half.json", "scene.orrery"}));
        user.awaitPhysics();
        QCOMPARE(user.folder().read("half.json"),
                 compactText(writtenJson(SceneSnapshot::of(*user.workspace().moment()))) + '\n');
    }

    void aJointIsPickedWhereItsBodiesHaveTakenIt() {
        const Planner user(R"(
            {"id": 1, "position": [-1, 3, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 2, "position": [1, 3, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 3, "name": "Weld", "type": "joint", "position": [0, 3, 0], "joint": {"type": "fixed", "a": 1, "b": 2}},
            )" + floorNode);
        user.enterTime("2");
        user.awaitPhysics();
        user.clickAt({0, 0.5, 0});
        QCOMPARE(user.selected(), QStringList{"/Weld"});
        user.choose({"View", "Overlays", "Node Icons"});
        QVERIFY(user.viewport().markers().visibleIn(user.viewport().picture()).empty());
    }

    void theBusOfTheExampleMovesItsShadow() {
        const Planner user(floorNode);
        user.open(":/examples/moving_receiver.orrery");
        QTRY_VERIFY(user.blocker() == "Concrete offices" && !user.sight().maps().empty());
        QCOMPARE(user.sight().lines().back().blocker, "");
        const std::size_t seen = user.sight().maps().front().cellsSeen;
        user.enterTime("6");
        QTRY_VERIFY(user.blocker().empty() && user.sight().maps().front().cellsSeen != seen);
        QCOMPARE(user.sight().lines().back().blocker, "Bus");
    }
};

ORRERY_SUITE(EndpointsTest)

} // namespace orrery::test

#include "endpoints_test.moc"
