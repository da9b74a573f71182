#include "editor/probe/probe_panel.h"
#include "editor/probe/probe_strip.h"
#include "engine/io/json/json.h"
#include "engine/io/scene_format.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/probe.h"
#include "engine/scene/attributes/transform.h"
#include "tests/support/counting_backend.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/probe/report_view.h"
#include "viewer/qt_text.h"
#include "viewer/timeline/timeline_panel.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QScopeGuard>
#include <QToolButton>

namespace orrery::test {
namespace {

using Kind = ReportRow::Kind;

/// From x = -4 to 4 at 2 m/s, a runner crosses stone, ice on another layer from 1.025 s, stone from 2.025 s, and a gap
/// from 3.025 s. The tops are at y = 0.
const std::string runway = R"(
    {"id": 1, "name": "Start", "position": [-3.45, -0.5, 0], "shape": {"type": "box", "size": [3, 1, 2]},
     "body": {"type": "static"}},
    {"id": 2, "name": "Ice", "position": [-0.95, -0.5, 0], "shape": {"type": "box", "size": [2, 1, 2]},
     "body": {"type": "static"}, "collider": {"layer": 3}},
    {"id": 3, "name": "Ledge", "position": [1.05, -0.5, 0], "shape": {"type": "box", "size": [2, 1, 2]},
     "body": {"type": "static"}},
    {"id": 4, "name": "Runner", "shape": {"type": "box"}, "body": {"type": "kinematic"}, "children": [5],
     "tracks": {"position": [{"time": 0, "value": [-4, 0.5, 0]}, {"time": 4, "value": [4, 0.5, 0]}]}},
    {"id": 5, "name": "Feet", "type": "probe", "probe": {"reach": 0.6, "mask": 1}})";

/// One tilted crate above one slab, in each of two worlds.
const std::string twoWorlds = R"(
    {"id": 1, "name": "Earth", "type": "physics_root", "position": [-2, 0, 0], "children": [3, 4]},
    {"id": 2, "name": "Bob\u0027s $moon", "type": "physics_root", "position": [2, 0, 0], "gravity": [0, -1.62, 0],
     "children": [3, 4]},
    {"id": 3, "name": "Slab", "position": [0, -0.5, 0], "shape": {"type": "box", "size": [3, 1, 3]},
     "body": {"type": "static"}},
    {"id": 4, "name": "Crate", "position": [0, 2.5, 0], "rotation": [0, 0, 20], "scale": [1, 0.5, 1],
     "shape": {"type": "box"}, "body": {"type": "dynamic"}})";

/// Someone who also works the Probe panel.
class Prober : public Driver {
public:
    using Driver::Driver;

    Probe& probe() const { return *window().findChild<Probe*>(); }
    Query query() const { return probe().asked().query; }
    template <class Widget = QWidget>
    Widget& control(const QString& name) const {
        showPanel("Probe");
        return find<Widget>(name, window().findChild<ProbePanel*>());
    }
    std::string says(const QString& label) const {
        awaitPhysics();
        return control<QLabel>(label).text().toStdString();
    }
    QLineEdit& box(const QString& field, int component = 0) const {
        return *control(field).findChildren<QLineEdit*>().at(component);
    }
    void set(const QString& field, std::initializer_list<std::string_view> numbers) const {
        for (int component = 0; const std::string_view number : numbers) {
            click(box(field, component++));
            enter(number);
        }
    }
    void chooseKind(std::string_view kind) const { chooseInBox(*control("Query").findChild<QComboBox*>(), toQt(kind)); }

    std::vector<ReportRowView*> rows(Kind kind) const {
        awaitPhysics();
        control("headline");
        std::vector<ReportRowView*> shown;
        for (ReportRowView* view : window().findChildren<ReportRowView*>())
            if (view->isVisible() && view->row().kind == kind)
                shown.push_back(view);
        return shown;
    }
    QStringList listed(Kind kind) const {
        QStringList paths;
        for (const ReportRowView* view : rows(kind))
            paths << view->row().path;
        return paths;
    }
    void clickListed(Kind kind, std::size_t index) const { click(*rows(kind).at(index), {40, 10}); }
    /// Returns its label.
    QString takeCure(std::size_t skipped = 0) const {
        auto& cure = find<QToolButton>("cure", rows(Kind::Skipped).at(skipped));
        const QString label = cure.text();
        click(cure);
        return label;
    }

    const ProbeHistory& history() const { return *window().findChild<ProbeHistory*>(); }
    /// A letter for each half second: Absent, Hit, Miss or Failed.
    std::string outcomes() const {
        if (!QTest::qWaitFor([this] { return history().isComplete(); }, 60'000))
            return "unfinished";
        std::string letters;
        for (std::size_t frame = 0; frame < history().samples(); frame += 10)
            letters += "AHMF"[static_cast<std::size_t>(history().tracks().at(0).outcomes[frame])];
        return letters;
    }
    QPoint onStrip(double time) const {
        return QPointF(window().timeline().axis().xOf(time), find<ProbeStrip>("probes").rowOf(0).center().y())
            .toPoint();
    }
};

Json runInShell(const QString& command) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PATH", QCoreApplication::applicationDirPath());
    QProcess shell;
    shell.setProcessEnvironment(environment);
    shell.start("/bin/sh", {"-c", command + " --json"});
    if (!shell.waitForFinished(120'000) || shell.exitCode() != 0)
        throw std::runtime_error((command + ": " + shell.readAllStandardError()).toStdString());
    return Json::parse(shell.readAllStandardOutput().toStdString());
}

} // namespace

class ProbeTest : public QObject {
    Q_OBJECT
private slots:
    void aMissFromAWrongLayerIsFoundAndFixedInTheWindow() {
        const Prober user(runway);
        QCOMPARE(user.outcomes(), "HHHMMHHMM");
        auto& strip = user.find<ProbeStrip>("probes");
        VERIFY_MENTIONS(strip.tipAt(user.onStrip(1.5)).toStdString(), "It skips Ice");
        user.click(strip, user.onStrip(1.5));
        QCOMPARE(user.time(), 1.5);
        QCOMPARE(user.selected(), QStringList{"/Runner/Feet"});
        QCOMPARE(user.says("headline"), "Miss at 1.5 s in every world");
        VERIFY_MENTIONS(user.says("explanation"), "It skips Ice: it is on layer 3");

        user.clickListed(Kind::Skipped, static_cast<std::size_t>(user.listed(Kind::Skipped).indexOf("/Ice")));
        QCOMPARE(user.selected(), QStringList{"/Ice"});
        auto& layer = *user.row(attr::colliderLayer).findChild<QComboBox*>();
        user.chooseInBox(layer, layer.itemText(0));
        QCOMPARE(user.node("/Ice").get(attr::colliderLayer), 0);
        QCOMPARE(user.says("headline"), "Hit at 1.5 s");
        QCOMPARE(user.says("explanation"), "It hits Ice after 0.5 m.");
        QCOMPARE(user.outcomes(), "HHHHHHHMM");
        QCOMPARE(user.undoSteps(), 1);
    }

    void theCommandsStepThroughTheMisses() {
        const Prober user(runway);
        QCOMPARE(user.outcomes(), "HHHMMHHMM");
        user.press("Shift+M");
        QCOMPARE(user.time(), 1.05);
        user.press("Shift+M");
        QCOMPARE(user.time(), 3.05);
        QCOMPARE(user.says("explanation"), "Nothing lies along it. It misses Ledge by 0.05 m.");
        QCOMPARE(user.listed(Kind::Near), QStringList{"/Ledge"});
        user.press("Shift+M");
        VERIFY_MENTIONS(user.notice("probe"), "No miss starts after");
        user.click(user.control("probe.previous_miss"));
        QCOMPARE(user.time(), 1.05);
    }

    void thePanelEditsAPinnedProbeInSingleSteps() {
        const Prober user(runway);
        const std::string before = writeScene(user.scene());
        user.enterTime("1.5");
        user.clickRow("/Runner/Feet");
        QCOMPARE(user.takeCure(1), "Add layer 3 to the mask");
        QCOMPARE(user.node("/Runner/Feet").get(attr::probeMask), 9);
        user.set("Origin", {"-0.75"});
        QCOMPARE(user.node("/Runner/Feet").get(attr::position), Vec3(0.25, 0, 0));
        QLineEdit& reach = user.box("Reach");
        user.drag(reach, {60, 10}, {30, 10});
        VERIFY_NEAR(user.node("/Runner/Feet").get(attr::probeReach), 0.3, 1e-9);
        QCOMPARE(user.takeCure(1), "Extend the reach to 0.51 m");
        QCOMPARE(user.listed(Kind::Hit), QStringList{"/Ice"});
        user.set("Reach", {"-1"});
        VERIFY_MENTIONS(user.says("refusal"), "reach");

        user.press("W");
        user.dragHandle({GizmoHandle::Kind::Axis, 1}, {0, 1, 0});
        VERIFY_NEAR(user.query().origin, Vec3(-0.75, 1.5, 0), 0.05);
        QCOMPARE(user.undoSteps(), 5);
        for (int step = 0; step < 5; ++step)
            user.press("Ctrl+Z");
        QCOMPARE(writeScene(user.scene()), before);
    }

    void eachReasonHasItsCure() {
        const Prober user(twoWorlds + R"(,
            {"id": 5, "name": "Gate", "position": [6, 0, 0], "shape": {"type": "box"}, "body": {"type": "static"},
             "collider": {"trigger": true}},
            {"id": 6, "name": "Prop", "position": [8, 0, 0], "shape": {"type": "box"}})");
        user.press("P");
        user.chooseInBox(user.control<QComboBox>("World"), "/Earth");
        user.set("Origin", {"3", "1", "1"});
        QCOMPARE(user.takeCure(), "Look in /Bob's $moon");
        QCOMPARE(user.listed(Kind::Hit), QStringList{"/Bob's $moon/Slab"});
        user.set("Origin", {"3", "-0.2", "1"});
        QCOMPARE(user.takeCure(), "Start 0.21 m further back");
        QCOMPARE(user.says("explanation"), "It hits Slab after 0.01 m.");
        QCOMPARE(user.undoSteps(), 0);

        user.chooseInBox(user.control<QComboBox>("World"), "All worlds");
        user.set("Origin", {"6", "2", "0"});
        QCOMPARE(user.takeCure(), "Make it solid");
        QCOMPARE(user.listed(Kind::Hit), QStringList{"/Gate"});
        user.set("Origin", {"8"});
        QCOMPARE(user.takeCure(), "Give it a static body");
        QCOMPARE(user.listed(Kind::Hit), QStringList{"/Prop"});
        QCOMPARE(user.undoSteps(), 2);

        user.set("Direction", {"0", "0", "0"});
        QCOMPARE(user.says("headline"), "No answer at 0 s");
        VERIFY_MENTIONS(user.says("explanation"), "direction");
    }

    void gesturesAimIt() {
        const Prober user(runway);
        user.press("P");
        user.clickAt({1, 0, 0.5}, Qt::ShiftModifier);
        QCOMPARE(user.query().direction, Vec3(0, -1, 0));
        VERIFY_NEAR(must(user.probe().result()).hits.at(0).point, Vec3(1, 0, 0.5), 0.05);

        user.drag(user.viewport(), user.pixelOf({1, 0, 0.3}), user.pixelOf({-3.5, 0.8, 0.3}));
        VERIFY_NEAR(user.query().origin, Vec3(1, 0, 0.3), 0.1);
        VERIFY_NEAR(must(user.probe().result()).hits.at(0).point, Vec3(-3.5, 0.8, 0.3), 0.05);

        user.clickAt({0.05, 0, 0});
        user.chooseKind("sphere-test-all");
        VERIFY_NEAR(user.query().origin, Vec3(0.05, 0, 0), 0.05);
        QCOMPARE(user.listed(Kind::Hit).size(), 2);
        user.chooseKind("sphere-cast");
        VERIFY_NEAR(user.query().origin, user.viewport().view().pose.position, 1e-9);
        QCOMPARE(user.query().maxDistance, Query().maxDistance);
        QCOMPARE(user.undoSteps(), 0);
    }

    void aDragInTheFlatViewStaysInThePlane() {
        const Prober user(R"(
            {"id": 1, "name": "Board", "type": "physics_root_2d", "children": [2, 3]},
            {"id": 2, "name": "Left", "position": [-2, 0, 0], "shape": {"type": "box"},
             "body": {"type": "static", "dimensions": 2}},
            {"id": 3, "name": "Right", "position": [2, 0, 0], "shape": {"type": "box"},
             "body": {"type": "static", "dimensions": 2}})");
        user.viewport().navigator().face(WorldId{pathIn(user.scene(), "/Board"), true});
        user.press("P");
        user.drag(user.viewport(), user.pixelOf({-2, 0, 0}), user.pixelOf({2, 0, 0}));
        QCOMPARE(user.listed(Kind::Skipped), QStringList{"/Board/Left"});
        VERIFY_NEAR(must(user.probe().result()).hits.at(0).point, Vec3(1.5, 0, 0), 0.05);
    }

    void aClickListsSurfacesAndTellsWhereTheColliderDiffers() {
        const Prober user;
        user.open(user.folder().write("walls.orrery", sceneText(R"(
            {"id": 1, "name": "Curtain", "position": [0, 0, 2], "shape": {"type": "box"}, "material": 1},
            {"id": 2, "name": "Ball", "shape": {"type": "sphere"}, "body": {"type": "static"},
             "collider": {"type": "box"}},
            {"id": 3, "name": "Wall", "position": [0, 0, -2], "shape": {"type": "box", "size": [2, 2, 1]},
             "body": {"type": "static"}})",
                                                                R"("materials": [{"id": 1, "name": "Velvet"}])")));
        for (const char* key : {"1", "P"})
            user.press(key);
        user.clickAt({0.3, 0, 0.5});
        QCOMPARE(user.listed(Kind::Surface), (QStringList{"/Curtain", "/Ball", "/Wall"}));
        const auto surfaces = user.rows(Kind::Surface);
        VERIFY_MENTIONS(surfaces[0]->row().detail.toStdString(), "Velvet");
        VERIFY_MENTIONS(surfaces[1]->row().warning.toStdString(), "m in front of its mesh");
        QCOMPARE(surfaces[2]->row().warning, "");
        user.clickListed(Kind::Surface, 0);
        QCOMPARE(user.selected(), QStringList{"/Curtain"});

        user.clickAt({0.46, 0.46, 0.5});
        VERIFY_MENTIONS(user.rows(Kind::Hit).at(0)->row().warning.toStdString(), "nothing of it is drawn");
    }

    void aGroundCheckIsPinnedToOneOccurrence() {
        const Prober user(twoWorlds);
        user.clickRow("/Earth/Crate");
        user.press("Shift+P");
        VERIFY_MENTIONS(user.says("explanation"), "It skips Slab");
        user.enterTime("3");
        VERIFY_MENTIONS(user.says("explanation"), "It hits Slab");
        user.press("Ctrl+P");
        QCOMPARE(user.selected(), QStringList{"/Earth/Crate/Crate probe"});
        QCOMPARE(user.outcomes(), "MMHHHHHHH");
        QCOMPARE(user.history().tracks().size(), 1U);
        user.enterTime("0");
        VERIFY_NEAR(user.query().origin, Vec3(-2, 2.5, 0), 1e-6);
        QCOMPARE(user.query().direction, Vec3(0, -1, 0));
        user.chooseKind("sphere-cast");
        VERIFY_MENTIONS(user.rows(Kind::Hit).at(0)->row().warning.toStdString(), "carries the probe");
        user.clickRow("/Bob's $moon/Slab");
        user.click(user.control("probe.attach"));
        QCOMPARE(user.history().tracks().size(), 1U);
        QCOMPARE(user.pathOf(user.history().tracks().front().probe), "/Bob's $moon/Slab/Crate probe");
        while (user.undoSteps() > 0)
            user.press("Ctrl+Z");
        QVERIFY(!user.probe().isAimed());
        QVERIFY(user.history().tracks().empty());
        QVERIFY(!user.window().findChild<ProbeStrip*>()->isVisible());
    }

    void attachingAndDetachingKeepTheQuery() {
        const Prober user(twoWorlds);
        user.enterTime("1");
        user.press("P");
        user.chooseKind("box-cast");
        user.set("Origin", {"2", "4", "0"});
        user.set("Rotation", {"10", "20", "30"});
        user.chooseInBox(user.control<QComboBox>("World"), "/Bob's $moon");
        user.awaitPhysics();
        const ProbeQuery loose = user.probe().asked();
        user.click(user.control("probe.pin"));
        QCOMPARE(user.selected(), QStringList{"/Bob's $moon/Probe"});

        for (const auto& [command, path] :
             {std::pair("probe.attach", "/Bob's $moon/Crate/Probe"), {"probe.detach", "/Bob's $moon/Probe"}}) {
            user.clickRow("/Bob's $moon/Crate");
            user.click(user.control(command));
            QCOMPARE(user.says("subject"), path);
            QCOMPARE(user.history().tracks().size(), 1U);
            QCOMPARE(user.probe().asked().world, loose.world);
            VERIFY_NEAR(user.query().origin, loose.query.origin, 1e-9);
            VERIFY_NEAR(user.query().direction, loose.query.direction, 1e-9);
            VERIFY_NEAR(user.query().rotation, loose.query.rotation, 1e-9);
        }
        QVERIFY(user.node("/Bob's $moon/Probe").get(attr::onlyPath).empty());
        QCOMPARE(user.undoSteps(), 3);
        user.press("Ctrl+Z");
        QCOMPARE(user.says("subject"), "/Bob's $moon/Crate/Probe");
        user.press("Ctrl+Y");

        user.click(user.control("probe.clear"));
        user.clickAt(loose.query.origin);
        QCOMPARE(user.says("subject"), "/Bob's $moon/Probe");
    }

    void theCopiedCommandGivesTheSameAnswerForEveryKind() {
        const Prober user;
        user.open(user.folder().write("it's a $cene.orrery", sceneText(twoWorlds)));
        user.enterTime("0.733");
        user.press("P");
        user.chooseInBox(user.control<QComboBox>("World"), "/Bob's $moon");
        user.chooseKind("box-cast");
        user.set("Rotation", {"10", "20", "-30"});
        user.set("Half extents", {"0.2", "1/3"});
        user.set("Origin", {"1.9", "2.9", "-0.1"});
        user.set("Direction", {"-0.1"});
        user.set("Reach", {"7"});
        user.probe().edit({"Set Mask", [](ProbeQuery& asked) { asked.query.layers = {0x80000005}; }});
        user.awaitPhysics();
        std::size_t hits = 0;
        for (const QueryTraits& kind : queryKinds()) {
            user.chooseKind(kind.name);
            user.click(user.control("probe.copy_command_line"));
            const QString command = QGuiApplication::clipboard()->text();
            VERIFY_MENTIONS(command.toStdString(), "--mask 2147483653");
            const Json answer = runInShell(command);
            const QueryResult shown = must(user.probe().result());
            QCOMPARE(answer.at("hits").size(), shown.hits.size());
            QCOMPARE(answer.at("skipped").size(), shown.skipped.size());
            for (std::size_t index = 0; index < shown.hits.size(); ++index, ++hits) {
                const Json& hit = answer.at("hits").at(index);
                QCOMPARE(hit.at("path").get<std::string>(), user.pathOf(shown.hits[index].target));
                if (kind.isCast())
                    VERIFY_NEAR(hit.at("distance").get<double>(), shown.hits[index].distance, 1e-9);
            }
        }
        QVERIFY(hits >= 9);

        user.press("Ctrl+P");
        user.click(user.control("probe.copy_command_line"));
        VERIFY_MENTIONS(user.notice("probe"), "lacks your latest changes");
    }

    void theStripFillsAsTheRecordingGrows() {
        CountingBackend backend;
        std::atomic<bool> isHeld = true;
        backend.beforeStep = [&] { isHeld.wait(true); };
        const auto letGo = [&] {
            isHeld = false;
            isHeld.notify_all();
        };
        const Prober user(twoWorlds + R"(,
            {"id": 5, "name": "Beam", "type": "probe", "position": [-5, 0.25, 0], "despawn": 3.75,
             "probe": {"direction": [1, 0, 0], "reach": 4}})",
                          {.threads = 2, .backends = backend.backends()});
        const auto beforeTheWindowGoes = qScopeGuard(letGo);
        QTRY_COMPARE(user.history().tracks().at(0).outcomes.size(), 1U);
        VERIFY_MENTIONS(user.find<ProbeStrip>("probes").tipAt(user.onStrip(2)).toStdString(), "Not simulated yet");
        letGo();
        QCOMPARE(user.outcomes(), "MMHHHHHHA");
    }
};

ORRERY_SUITE(ProbeTest)

} // namespace orrery::test

#include "probe_test.moc"
