#include "editor/probe/probe_history.h"
#include "engine/scene/attributes/body.h"
#include "tests/script/authored.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/probe/report_view.h"
#include "viewer/script_log/log_page.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFileInfo>
#include <QLabel>
#include <QTabBar>
#include <QToolButton>

namespace orrery::test {
namespace {

/// Someone who also reads the Log page.
class LogReader : public Driver {
public:
    using Driver::Driver;

    LogPage& page() const { return *window().findChild<LogPage*>(); }
    const LogModel& model() const {
        if (!QTest::qWaitFor([this] { return !workspace().isSimulating() && !page().model().isListing(); }, 60'000))
            throw std::runtime_error("the log was not listed");
        return page().model();
    }
    template <class Widget = QWidget>
    Widget& control(const QString& name) const {
        return find<Widget>(name, &page());
    }
    std::string says(const QString& label) const { return control<QLabel>(label).text().toStdString(); }
    std::string cell(int row, LogModel::Column column = LogModel::Outcome) const {
        return model().index(row, column).data().toString().toStdString();
    }
    int currentRow() const {
        model();
        return control<RowList>("log").currentIndex().row();
    }
    void clickEntry(int row) const {
        auto& list = control<RowList>("log");
        click(*list.viewport(), list.visualRect(model().index(row, LogModel::Outcome)).center());
    }
    void toggle(const QString& box) const { click(control(box), {8, control(box).height() / 2}); }
    ReportRowView& explained(const QString& path) const {
        for (ReportRowView* view : page().findChildren<ReportRowView*>())
            if (view->isVisible() && view->row().path == path)
                return *view;
        throw std::runtime_error("the explanation leaves out " + path.toStdString());
    }
    /// How many pixels the overlay changes within 30 of a point.
    int drawnNear(const Vec3& point) const {
        const QRect area(pixelOf(point) - QPoint(30, 30), QSize(60, 60));
        std::array<QImage, 2> images;
        for (QImage& image : images) {
            viewport().redraw(); // Both are then drawn as in motion, so that they can be compared.
            image = viewport().grab(area).toImage();
            choose({"View", "Overlays", "Script Queries and Drawings"});
        }
        int count = 0;
        for (int index = 0; index < 60 * 60; ++index)
            count += images[0].pixel(index % 60, index / 60) != images[1].pixel(index % 60, index / 60) ? 1 : 0;
        return count;
    }
};

/// In a moved and turned world, `/Root/Eye` casts along its X onto a wall, and from 1 s through a picture instead. It
/// prints at 2 s and fails at 3.5 s. `/Feet` is a pinned probe that misses from 2.5 s.
const std::string gallery = R"lua(
    {"id": 1, "name": "Root", "type": "physics_root", "position": [-2, 0, 0], "rotation": [0, 0, 90],
     "children": [2, 3, 4]},
    {"id": 2, "name": "Wall", "position": [2, 0, 0], "shape": {"type": "box"}, "body": {"type": "static"}, "despawn": 1},
    {"id": 3, "name": "Picture", "position": [2, 0, 0], "shape": {"type": "box"}, "spawn": 1},
    {"id": 4, "name": "Eye", "script": {"source": "function Script.Update()\n Physics.Linecast(Vector3.zero, Vector3.right * 3, 1)\n if Time.step == 240 then print('Hello') end\n assert(Time.step < 420, 'Too late')\n end"}},
    {"id": 5, "name": "Step", "position": [2, -0.5, 0], "shape": {"type": "box"}, "body": {"type": "static"},
     "despawn": 2.5},
    {"id": 6, "name": "Feet", "type": "probe", "position": [2, 1, 0], "probe": {"reach": 2}})lua";

} // namespace

class ScriptLogWindowTest : public QObject {
    Q_OBJECT

private slots:
    void theExampleExplainsItsSecondJumpAndOneClickMendsIt() {
        const LogReader user;
        user.open(QFileInfo("resources/examples/ground_check.orrery").absoluteFilePath());
        user.model();
        user.press("Shift+M");
        QVERIFY(user.page().isVisible());
        const auto& tabs = user.find<QTabBar>("pages");
        QVERIFY(tabs.width() >= tabs.sizeHint().width() && user.window().width() == 1280);
        VERIFY_MENTIONS(user.cell(user.currentRow()), "no collider lies along it");
        const double atGap = user.time();

        user.press("Shift+M");
        VERIFY_MENTIONS(user.cell(user.currentRow()), "Bridge on the wrong layer: it is on layer 0");
        VERIFY_MENTIONS(user.cell(user.currentRow() + 1), "No ground ahead");
        VERIFY_MENTIONS(user.says("headline"), "Miss at");
        ReportRowView& bridge = user.explained("/Course/Bridge on the wrong layer");
        user.click(bridge, {40, 10});
        QCOMPARE(user.selected(), QStringList{"/Course/Bridge on the wrong layer"});
        user.click(user.find<QToolButton>("cure", &bridge));
        QCOMPARE(user.node("/Course/Bridge on the wrong layer").get(attr::colliderLayer), 1);
        QCOMPARE(user.undoSteps(), 1);

        user.model();
        user.click(user.control("probe.previous_miss"));
        QCOMPARE(user.time(), atGap);
        user.press("Shift+M");
        VERIFY_MENTIONS(user.notice("probe"), "No miss starts after");
    }

    void theListIsFilteredAndLeadsToTheScriptAndTheProbe() {
        const LogReader user(gallery);
        user.press("F9");
        QCOMPARE(user.model().rowCount(), 4);
        QCOMPARE(user.cell(0), "Hits Wall after 1.5 m");
        QVERIFY(user.cell(0, LogModel::Who) == "/Root/Eye" && user.cell(0, LogModel::What) == "Linecast");
        QVERIFY(user.cell(3) == "Too late" && user.cell(3, LogModel::SourceLine) == "4");
        user.scrubTo(2.2);
        QCOMPARE(user.currentRow(), 2);
        QCOMPARE(user.says("explanation"), "Hello");
        QVERIFY(!user.control("log.load_into_probe").isEnabled());

        user.clickEntry(1);
        QCOMPARE(user.time(), 1.0);
        VERIFY_MENTIONS(user.explained("/Root/Picture").row().detail.toStdString(), "no body");
        std::pair<Path, int> requested;
        connect(&user.workspace(), &Workspace::scriptRequested, &user.page(),
                [&](const Path& path, int line) { requested = {path, line}; });
        user.click(user.control("log.open_script"));
        QVERIFY(requested == std::pair(pathIn(user.scene(), "/Root/Eye"), 2));

        user.clickEntry(0);
        user.enterTime("0.5");
        user.click(user.control("log.load_into_probe"));
        QCOMPARE(user.time(), 0.0);
        VERIFY_NEAR(must(user.window().findChild<Probe*>()->result()).hits.at(0).point, Vec3(-2, 1.5, 0), 1e-9);
        user.click(user.find<QToolButton>("probe.copy_lua"));
        VERIFY_MENTIONS(Authored(user.scene()).run(QGuiApplication::clipboard()->text().toStdString()),
                        "/Root/Wall 1.5");

        user.toggle("onlyChanges");
        QCOMPARE(user.model().rowCount(), 421 + 2);
        for (const auto& [kinds, count] : {std::pair("Prints", 1), {"Queries", 421}, {"Misses", 301}}) {
            user.chooseInBox(user.control<QComboBox>("kinds"), kinds);
            QCOMPARE(user.model().rowCount(), count + 1);
        }
    }

    void aRayAlongARestingBodysVelocityIsAMissWithThatReason() {
        const LogReader user(R"lua({"id": 1, "name": "Crate", "shape": {"type": "box"}, "body": {"type": "kinematic"},
            "script": {"source": "function Script.Update(self) Physics.Raycast(Vector3.up, self.object:RigidBody():GetVelocity(), -1) end"}})lua");
        user.press("F9");
        QCOMPARE(user.model().rowCount(), 1);
        QCOMPARE(user.cell(0), "Misses: its direction is zero");
        user.clickEntry(0);
        VERIFY_MENTIONS(user.says("explanation"), "Its direction is zero");
        user.click(user.control("log.load_into_probe"));
        VERIFY_FAILS(user.window().findChild<Probe*>()->result(), "not zero");
    }

    void theMissCommandsServeScriptsAndPinnedProbes() {
        const LogReader user(gallery);
        user.model();
        QTRY_VERIFY(user.window().findChild<ProbeHistory*>()->isComplete());
        user.clickRow("/Root");
        user.enterTime("3");
        user.press("Ctrl+Shift+M");
        QCOMPARE(user.time(), 1.0);
        QCOMPARE(user.currentRow(), 1);
        QCOMPARE(user.says("summary"), "4 entries of Eye");
        user.press("Shift+M");
        QCOMPARE(user.time(), 1.0);
        user.clickRow("/Step");
        user.press("Shift+M");
        QCOMPARE(user.time(), 1.0);
        user.press("F7");
        user.press("Shift+M");
        QCOMPARE(user.time(), 2.5);
        QCOMPARE(user.selected(), QStringList{"/Feet"});
    }

    void theViewportDrawsQueriesAndPrintsInTheirWorldAtTheirTime() {
        const LogReader user(gallery);
        const Vec3 eye(-2, 0, 0);
        user.model();
        QVERIFY(user.drawnNear({-2, 1, 0}) > 30);
        QCOMPARE(user.drawnNear({0, 0, 0}), 0);
        user.enterTime("1.9");
        const int ofRay = user.drawnNear(eye);
        user.enterTime("2.1");
        QVERIFY(user.drawnNear(eye) > ofRay + 50);
        user.enterTime("3.1");
        QCOMPARE(user.drawnNear(eye), ofRay);
        user.enterTime("2.1");
        user.workspace().setShownWorld(0);
        QCOMPARE(user.drawnNear(eye), 0);
    }

    void halfAMillionEntriesAreListedAndFollowed() {
        const LogReader user(R"({"id": 1, "name": "Chatter", "script":
            {"source": "function Script.Update() for i = 1, 1050 do print(i) end end"}})");
        user.press("F9");
        QCOMPARE(user.model().rowCount(), 1050);
        user.toggle("onlyChanges");
        QCOMPARE(user.model().rowCount(), 1050 * 480);
        user.enterTime("3");
        QCOMPARE(user.currentRow(), 1050 * 360);
    }
};

ORRERY_SUITE(ScriptLogWindowTest)

} // namespace orrery::test

#include "script_log_test.moc"
