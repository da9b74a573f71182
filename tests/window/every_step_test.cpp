#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/transform.h"
#include "tests/support/level_arm.h"
#include "tests/support/suite.h"
#include "tests/support/written_capture.h"
#include "tests/window/driver.h"
#include "viewer/analysis/plot_legend.h"
#include "viewer/analysis/plot_page.h"
#include "viewer/background_jobs.h"
#include "viewer/contacts/contact_watch.h"
#include "viewer/probe/report_view.h"
#include "viewer/script_log/log_page.h"
#include "viewer/theme.h"
#include "viewer/viewport/marks.h"

#include <QComboBox>
#include <QContextMenuEvent>
#include <QFileInfo>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace orrery::test {
namespace {

/// Someone who looks closely.
class CloseObserver : public Driver {
public:
    using Driver::Driver;

    template <class Part>
    Part& part() const {
        return *window().findChild<Part*>();
    }
    void await(const std::function<bool()>& isDone) const {
        if (!QTest::qWaitFor([&] { return !workspace().isSimulating() && isDone(); }, 30'000))
            throw std::runtime_error("it did not finish");
    }
    const PlotData& plot() const {
        await([this] { return !part<PlotData>().isMeasuring(); });
        return part<PlotData>();
    }
    const ContactWatch& contacts() const {
        await([this] { return part<ContactWatch>().isCurrent(); });
        return part<ContactWatch>();
    }
    const LogModel& log() const {
        await([this] { return !part<LogPage>().model().isListing(); });
        return part<LogPage>().model();
    }
    std::string says(const QString& label) const { return find<QLabel>(label).text().toStdString(); }
    const ReportRow& firstExplained() const { return part<LogPage>().findChild<ReportRowView*>()->row(); }
    void plotFrom(QWidget& number, const QString& entry) const {
        QContextMenuEvent event(QContextMenuEvent::Mouse, {4, 4}, number.mapToGlobal(QPoint(4, 4)));
        QCoreApplication::sendEvent(&number, &event);
        chooseInOpenMenu(entry);
    }
    /// The pixels within 20 of a point that are about that colour.
    int countNear(const Vec3& point, const QColor& color) const {
        const QImage image = viewport().grab(QRect(pixelOf(point) - QPoint(20, 20), QSize(40, 40))).toImage();
        int count = 0;
        for (int index = 0; index < 40 * 40; ++index)
            count += distance(toRgba(image.pixelColor(index % 40, index / 40)), toRgba(color)) < 0.25F ? 1 : 0;
        return count;
    }
};

const std::string slidingCrate = floorNode + R"(, {"id": 1, "name": "Crate", "position": [0, 0.5, 0],
    "shape": {"type": "box"}, "body": {"type": "dynamic", "velocity": [4, 0, 0]}})";

} // namespace

class EveryStepTest : public QObject {
    Q_OBJECT

private slots:
    void keysStepByFramesAndStepsAfterAClickInTheHierarchy() {
        const CloseObserver user(twoWorldNodes);
        user.window().document().apply("Edit", Result<Scene>(with(user.scene(), "/Moon:physics_hz=50")));
        user.clickRow("/Earth");
        user.press("Right");
        user.press("Shift+Right");
        QCOMPARE(user.time(), 7.0 / 120);
        QCOMPARE(user.says("frame"), "frame 1\nstep 7");
        user.clickRow("/Moon/Ball");
        user.press("Shift+Left");
        QCOMPARE(user.time(), 2.0 / 50);
        user.enterTime("#25");
        QCOMPARE(user.time(), 0.5);
        QCOMPARE(user.selected(), QStringList{"/Moon/Ball"});
    }

    void contactsAreClickedListedPinnedFollowedAndPlotted() {
        const CloseObserver user(slidingCrate);
        user.enterTime("0.25");
        user.choose({"View", "Overlays", "Contacts"});
        const Vec3 corner = user.position("/Crate") + Vec3(0.5, -0.5, 0.5);
        user.await([&] { return user.countNear(corner, overlayColors().contact) > 0; });
        user.clickAt(corner);
        QCOMPARE(user.selected(), QStringList{"/Crate"});
        const ContactWatch& contacts = user.contacts();
        QCOMPARE(contacts.rows().size(), 4U);
        VERIFY_NEAR(contacts.rows()[static_cast<std::size_t>(contacts.chosenRow())].point, corner, 0.05);
        const std::string row = user.find<RowList>("contacts").currentIndex().data().toString().toStdString();
        for (const char* words : {"Floor", "Friction 0.5", "sliding at 2.77 m/s", "mm deep"})
            VERIFY_MENTIONS(row, words);
        QCOMPARE(user.says("summary"), "4 points, 9.81 N in all");

        user.click(user.find<QToolButton>("contacts.follow"));
        user.press("Ctrl+Shift+A");
        const QPoint before = user.pixelOf(user.position("/Crate"));
        user.enterTime("2");
        QCOMPARE(user.pixelOf(user.position("/Crate")), before);
        QCOMPARE(user.contacts().rows().at(0).grip, ContactFacts::Grip::Sticking);
        VERIFY_MENTIONS(user.says("summary"), "Crate and Floor: 4 points");
        user.click(user.find<QToolButton>("contacts.plot"));
        VERIFY_NEAR(user.plot().valueAtPlayhead(0).value(), 9.81, 0.01);

        user.clickRow("/Crate");
        user.press("Del");
        QVERIFY(!contacts.pinned() && user.viewport().navigator().followed().empty());
    }

    void theViewFollowsABodyAndGoesToAnEvent() {
        const CloseObserver user(twoWorldNodes);
        user.clickRow("/Earth/Ball");
        user.press("Ctrl+Shift+F");
        user.enterTime("1");
        const QPoint middle = user.viewport().rect().center();
        QVERIFY((user.pixelOf(user.position("/Earth/Ball")) - middle).manhattanLength() <= 3);
        user.await([] { return true; });
        user.clickRow("/Moon/Ball");
        user.press("N");
        QVERIFY((user.pixelOf(user.position("/Moon/Ball")) - middle).manhattanLength() <= 3);
        QVERIFY(user.viewport().view().focus < 10 && user.viewport().navigator().followed().empty());
    }

    void frameAllLeavesOutWhatHasFallenButNotWhatHangs() {
        const CloseObserver user(R"(
            {"id": 1, "name": "Shelf", "shape": {"type": "box"}, "body": {"type": "static"}},
            {"id": 2, "name": "Lost", "position": [3, 3, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 3, "name": "Bob", "position": [-20, -5, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}},
            {"id": 4, "name": "Rod", "type": "joint", "position": [0, -2, 0], "joint": {"type": "point", "a": 3}})");
        user.enterTime("2.2");
        user.awaitPhysics();
        user.press("Shift+F");
        QVERIFY(isOnScreen(user.viewport().view(), user.position("/Bob")));
        user.enterTime("4");
        user.awaitPhysics();
        user.press("Shift+F");
        QVERIFY(!isOnScreen(user.viewport().view(), user.position("/Lost")));
        user.enterTime("0.1");
        user.press("Shift+F");
        QVERIFY(isOnScreen(user.viewport().view(), user.position("/Lost")));
    }

    void aNumberOfTheInspectorIsPlottedInItsWorldsColourAndSaved() {
        const CloseObserver user(twoWorldNodes);
        user.clickRow("/Earth/Ball");
        user.clickRow("/Moon/Ball", Qt::ControlModifier);
        user.plotFrom(user.numberBox(attr::position, 1), "Plot Position y");
        user.enterTime("1");
        const PlotData& plot = user.plot();
        QCOMPARE(user.find<QComboBox>("quantity").currentText(), "Position y (m)");
        QCOMPARE(plot.lines().size(), 2U);
        QCOMPARE(plot.valueAtPlayhead(1).value(), double{static_cast<float>(user.position("/Moon/Ball").y)});
        QCOMPARE(plot.penOf(1).color(),
                 theme().world(user.workspace().playback()->worldOf(user.workspace().selectedOccurrences()[1])));

        user.choose({"Physics", "Analysis", "Save Plot as Image"});
        user.enterFileName(user.folder().path("plot"));
        QTRY_COMPARE(user.notice("plot"), "Exported plot.png.");
        const QImage image(user.folder().path("plot.png"));
        int inColour = 0;
        for (int y = 0; y < image.height(); ++y)
            inColour += image.pixel(image.width() / 2, y) == plot.penOf(1).color().rgb() ? 1 : 0;
        QVERIFY(inColour > 0);
    }

    void aJointsReadingIsPlottedByAxis() {
        const CloseObserver user(levelArmNodes);
        user.clickRow("/Pivot");
        user.enterTime("1");
        user.plotFrom(user.find<QLabel>("force"), "Plot Joint force y");
        VERIFY_NEAR(user.plot().valueAtPlayhead(0).value(), 2 * 9.81, 0.01);
    }

    void ofManyBodiesTheWorstArePlotted() {
        std::vector<std::string> nodes;
        for (int id = 1; id <= 12; ++id)
            nodes.push_back(
                fmt::format(R"({{"id": {0}, "name": "B{0}", "position": [0, 0, {0}], "shape": {{"type": "sphere",
                "radius": 0.2}}, "body": {{"type": "dynamic", "velocity": [{0}, 0, 0]}}}})",
                            id));
        const CloseObserver user(fmt::to_string(fmt::join(nodes, ",")));
        user.press("Ctrl+A");
        user.press("F6");
        user.chooseInBox(user.find<QComboBox>("quantity"), "Speed (m/s)");
        QCOMPARE(user.plot().omissions(), "The worst 8 of 12");
        QCOMPARE(user.plot().lines().front().label, "B12");
        QCOMPARE(user.plot().lines().back().label, "B5");
    }

    void aScriptsDrawingsForcesAndTeleportsShowForTheirTime() {
        const CloseObserver user(
            R"lua({"id": 1, "name": "Drone", "position": [0, 2, 0], "shape": {"type": "sphere", "radius": 0.1},
            "body": {"type": "dynamic"}, "script": {"source":
            "function Script.Update(self)\n self.object:RigidBody():AddForce(Vector3.up * 9.81)\n Debug.Plot('height', self.object:Position().y)\n if Time.step == 60 then Debug.DrawLine(Vector3.new(-3, 1, 0), Vector3.new(-2, 1, 0), Vector3.new(1, 0, 1), 2) end\n if Time.step == 360 then self.object:Set('position', Vector3.new(3, 2, 0)) end\n end"}})lua");
        const Vec3 line(-2.5, 1, 0);
        for (const auto& [time, isDrawn] : {std::pair("0.4", false), {"0.5", true}, {"2.4", true}, {"2.5", false}}) {
            user.enterTime(time);
            user.awaitPhysics();
            QTRY_COMPARE(user.countNear(line, Qt::magenta) > 0, isDrawn);
        }
        QVERIFY(user.countNear({0, 3, 0}, theme().keyed) > 10);
        QCOMPARE(user.countNear({1, 2, 0}, overlayColors().ghost), 0);
        user.enterTime("#361");
        user.awaitPhysics();
        QVERIFY(user.countNear({1, 2, 0}, overlayColors().ghost) > 3);
        user.press("F6");
        user.plot();
        user.chooseInBox(user.find<QComboBox>("quantity"), "height");
        VERIFY_NEAR(user.plot().valueAtPlayhead(0).value(), user.position("/Drone").y, 1e-6);
    }

    void aMissNamesItsWorldAndBlamesTheFloorAndNotTheTriggerAboveIt() {
        const CloseObserver user(R"lua(
            {"id": 1, "name": "Level", "type": "physics_root", "position": [300, 0, 0], "children": [2, 3, 4]},
            {"id": 2, "name": "Zone", "position": [0, 1, 0], "shape": {"type": "box"}, "body": {"type": "static"},
             "collider": {"trigger": true}},
            {"id": 3, "name": "Ground", "position": [0, -0.5, 0], "shape": {"type": "box"}, "body": {"type": "static"},
             "collider": {"layer": 3}},
            {"id": 4, "name": "Eye", "script": {"source":
             "function Script.Update() if Time.step > 9 then Physics.Raycast(Vector3.up * 2, Vector3.down, 1, 3, 'feet') end end"}})lua");
        user.await([] { return true; });
        user.press("Shift+M");
        QCOMPARE(user.says("headline"), "Miss at 0.083 s in /Level");
        VERIFY_MENTIONS(user.log().index(0, LogModel::Outcome).data().toString().toStdString(),
                        "Misses Ground: it is on layer 3");
        QCOMPARE(user.firstExplained().path, "/Level/Ground");
        QCOMPARE(user.log().index(0, LogModel::Tag).data().toString(), "feet");
        QVERIFY(isOnScreen(user.viewport().view(), {300, 2, 0}) && isOnScreen(user.viewport().view(), {300, 0, 0}));
        QVERIFY(user.viewport().view().focus < 20);
    }

    void aCapturesQueriesLinesValuesAndDrawingsShow() {
        using Id = WrittenCapture::Id;
        WrittenCapture capture = WrittenCapture::ballOverFloor();
        for (int step = 0; step < 60; ++step) {
            capture.query({"feet", {3, 1, 0}, {3, -1, 0}, ~0U, step < 30 ? 1U : 0U});
            capture.message("value", Fields(Id{1}, std::string("fuel"), 100.0 - step));
            if (step == 45) {
                capture.log("Game over");
                capture.message("drawing",
                                Fields(Id{1}, WrittenCapture::Byte{1}, std::array<std::uint8_t, 4>{255, 0, 255, 255},
                                       0.0F, std::string("Here"), std::vector{Vec3(3, 1.5, 0)}));
            }
            capture.sink(1);
        }
        const CloseObserver user;
        user.open(capture.saveTo(user.folder().path("run.mcap")));
        user.await([] { return true; });
        user.press("Shift+M");
        QCOMPARE(user.says("frame"), "frame 30\nstep 30");
        VERIFY_MENTIONS(user.says("headline"), "in /Capture/World");
        VERIFY_MENTIONS(user.firstExplained().detail.toStdString(), "in the way, but the program did not report it");
        QVERIFY(!user.firstExplained().cure);
        QVERIFY(!user.find<QToolButton>("log.open_script").isEnabled());
        QVERIFY(user.find<RowList>("log").isColumnHidden(LogModel::SourceLine));
        QCOMPARE(user.log().index(2, LogModel::Outcome).data().toString(), "Game over");
        user.enterTime("#45");
        QVERIFY(user.countNear({3, 1.5, 0}, Qt::magenta) > 0);
        user.press("Shift+Right");
        QCOMPARE(user.countNear({3, 1.5, 0}, Qt::magenta), 0);
        user.press("F6");
        user.plot();
        user.chooseInBox(user.find<QComboBox>("quantity"), "fuel");
        QCOMPARE(user.plot().valueAtPlayhead(0).value(), 54.0);
    }
};

ORRERY_SUITE(EveryStepTest)

} // namespace orrery::test

#include "every_step_test.moc"
