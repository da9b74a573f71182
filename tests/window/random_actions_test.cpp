#include "editor/script/script_runner.h"
#include "engine/io/scene_format.h"
#include "tests/support/suite.h"
#include "tests/support/written_capture.h"
#include "tests/window/monkey.h"
#include "viewer/hierarchy/hierarchy_panel.h"
#include "viewer/host/feature_host.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/timeline/timeline_panel.h"

#include <QAbstractItemModelTester>
#include <QDockWidget>
#include <QMenuBar>
#include <QStackedWidget>
#include <QToolBar>

namespace orrery::test {
namespace {

const std::string modelWithClips = R"(,
    {"id": 4, "name": "Fox", "position": [2, 0, 0], "children": [5, 6, 7]},
    {"id": 5, "name": "Tail", "bone": true, "shape": {"type": "box"}, "body": {"type": "kinematic"}},
    {"id": 6, "name": "Wag", "type": "clip", "clip": {"plays": true}, "channels": [{"node": 5, "attribute": "position",
     "keys": [{"time": 0, "value": [0, 0, 0]}, {"time": 2, "value": [2, 0, 0]}]}]},
    {"id": 7, "name": "Lift", "type": "clip", "channels": [{"node": 5, "attribute": "position",
     "keys": [{"time": 0, "value": [0, 0, 0]}, {"time": 1, "value": [0, 3, 0]}]}]})";

/// Something for every command to work on. One that needs a new kind of node needs it here.
const std::string oneOfEach =
    sceneText(twoWorldNodes + modelWithClips + R"lua(,
    {"id": 8, "name": "Robot", "position": [-2, 1, 0], "shape": {"type": "box"}, "material": 1, "children": [9, 10],
     "phase_screen": {"heights": [0, 0.25, 0.5, 1], "columns": 2},
     "body": {"type": "dynamic"}, "script": {"source":
     "Script.Parameters = {reach = 1}\nfunction Script.Update(self)\nprint(Physics.Raycast(self.object:Position(), Vector3.down, -1, self.reach))\nend"}},
    {"id": 9, "name": "Feeler", "type": "probe"},
    {"id": 10, "name": "Kick", "type": "push", "push": {"time": 0.5, "impulse": [1, 1, 0]}},
    {"id": 11, "name": "Hinge", "type": "joint", "joint": {"type": "hinge", "a": 8, "motor": true}},
    {"id": 12, "name": "Broken", "type": "physics_root", "script": {"source": "x\nfunction Script.Update()\nend\n"}},
    {"id": 13, "name": "Ground", "type": "terrain", "position": [0, 0.5, 3],
     "terrain": {"voxel_size": 0.5, "fill": [[-3, -1, -3, 3, 0, 3]], "strokes": [[0, 0, 0, 1, 1]]}},
    {"id": 30, "name": "Capture", "position": [40, 0, 0], "source": {"file": "run.mcap", "key": "/"}},
    {"id": 14, "name": "Mast", "type": "transmitter", "position": [-3, 3, 0]},
    {"id": 15, "name": "Phone", "type": "receiver", "position": [3, 1, 0]},
    {"id": 16, "name": "Eye", "type": "camera", "position": [0, 2, 9]},
    {"id": 17, "name": "Stand", "position": [-2, 0, 0], "shape": {"type": "box"}, "body": {"type": "static"}})lua",
              R"("settings": {"duration": 1, "fps": 10}, "materials": [{"id": 1, "name": "Brass"}])");

/// Random actions that go on until they have reached all that the window has. It finds that out from the window.
class Tour {
public:
    explicit Tour(unsigned seed) : monkey_(user_, seed) {
        auto capture = WrittenCapture::ballOverFloor();
        capture.sink(30);
        capture.close();
        capture.saveTo(user_.folder().path("run.mcap"));
        std::ranges::transform(entriesOf(*window_.menuBar()), std::back_inserter(commands_), &MenuEntry::action);
        for (QAction* command : window_.commands().findChildren<QAction*>())
            if (!commands_.contains(command))
                commands_ << command;
        for (QAction* command : commands_) {
            unreached_.push_back({command, "the command " + command->text()});
            QObject::connect(command, &QAction::triggered, &listener_, [this, command] { reach(command); });
        }
        for (QDockWidget* dock : window_.findChildren<QDockWidget*>())
            panels_ << dock->widget();
        const auto& pages = *window_.timeline().findChild<QStackedWidget*>(QString(), Qt::FindDirectChildrenOnly);
        for (int page = 0; page < pages.count(); ++page)
            panels_ << pages.widget(page);
        panels_ << window_.findChild<QToolBar*>() << &user_.viewport();
        for (QWidget* panel : panels_)
            unreached_.push_back({panel, QString("the panel ") + typeid(*panel).name()});
        // The window's own tools are members. The commands that choose them have them used.
        for (ViewportTool* tool : window_.findChildren<ViewportTool*>())
            unreached_.push_back({tool, QString("the tool ") + typeid(*tool).name()});

        QObject::connect(&user_.workspace(), &Workspace::sceneReplaced, &listener_, [this] {
            start_ = writeScene(user_.scene());
            stepsLeftInScene_ = 4; // Examples take long to simulate.
        });
        QObject::connect(&user_.viewport(), &Viewport::toolChanged, &listener_, [this] { hasNewTool_ = true; });
    }

    QStringList unreached() const {
        QStringList names;
        for (const auto& [part, name] : unreached_)
            names << name;
        return names;
    }

    void step() {
        if (stepsLeftInScene_-- == 0) {
            checkHistory();
            startAgain();
        }
        user_.viewport().setUpdatesEnabled(monkey_.oneIn(4)); // Drawing without a GPU would take most of the time.
        if (monkey_.oneIn(40))
            actWhileAScriptRuns();
        else
            act();
        settle();
    }

    void checkHistory() {
        Document& document = window_.document();
        document.settle();
        const std::string edited = writeScene(user_.scene());
        QCOMPARE(writeScene(must(readScene(edited)).scene), edited);
        const int last = document.history().index();
        document.history().setIndex(0);
        QCOMPARE(writeScene(user_.scene()), start_);
        document.history().setIndex(last);
        QCOMPARE(writeScene(user_.scene()), edited);
    }

private:
    void reach(const QObject* part) {
        std::erase_if(unreached_, [part](const auto& entry) { return entry.first == part; });
    }
    bool isUnreached(const QObject* part) const {
        return std::ranges::any_of(unreached_, [part](const auto& entry) { return entry.first == part; });
    }

    void startAgain() {
        window_.document().setSaved(window_.document().revision());
        user_.open(user_.folder().write(QString("scene%1.orrery").arg(++scenes_), oneOfEach));
        QVERIFY2(user_.notice("file").empty(), user_.notice("file").c_str());
        user_.viewport().navigator().reset();
        stepsLeftInScene_ = 40;
        settle();
    }

    void act() {
        // A command that is seldom enabled is taken while it is.
        QList<QAction*> fresh = commands_;
        fresh.removeIf([this](const QAction* command) { return !command->isEnabled() || !isUnreached(command); });
        const int choice = monkey_.below(10);
        if (std::exchange(hasNewTool_, false) || choice == 0)
            useTool();
        else if (!fresh.isEmpty() && (choice < 5 || fresh.size() < 4))
            run(*monkey_.anyOf(fresh));
        else if (choice < 5 && choice != 2 && !unreached_.empty())
            runNeighbourOf(monkey_.anyOf(unreached_).first);
        else if (choice == 1)
            run(*monkey_.anyOf(commands_));
        else if (choice == 2 || choice == 5)
            monkey_.selectSomething();
        else
            visit(*monkey_.anyOf(panels_));
        monkey_.answer();
    }

    /// One that acts on the scene opens a dialog only if its name says so.
    void run(QAction& command) {
        const std::vector<MenuEntry> entries = entriesOf(*window_.menuBar());
        const auto entry = std::ranges::find(entries, &command, &MenuEntry::action);
        const bool mayAsk = command.text().endsWith("…") || entry == entries.end() || entry->menu.startsWith("File") ||
                            entry->menu == "Help";
        command.trigger();
        QVERIFY2(mayAsk || !QApplication::activeModalWidget(), qPrintable(command.text()));
    }

    /// What enables a command, as Watch does Stop Watching, is mostly just above it in its menu.
    void runNeighbourOf(const QObject* part) {
        const qsizetype place = std::ranges::find(commands_, part) - commands_.begin();
        run(*commands_[std::max<qsizetype>(place - 1 - monkey_.below(3), 0)]);
    }

    void actWhileAScriptRuns() {
        runner_.run({.label = "Endless", .request = {.source = "repeat until false"}});
        for (int count = 0; count < 3; ++count)
            act();
        window_.commands().action("script.cancel")->trigger();
    }

    /// On the gizmo or on a node, where most tools have something to do.
    void useTool() {
        reach(user_.viewport().tool());
        const auto moment = user_.workspace().moment();
        std::optional<Vec2> pixel;
        if (const auto gizmo = window_.transformTool().gizmo(); gizmo && monkey_.oneIn(2))
            pixel = gizmo->centre();
        else if (!moment->tableau.placements.empty())
            pixel = user_.viewport().view().project(monkey_.anyOf(moment->tableau.placements).pose.position);
        const Vec2 size = user_.viewport().view().size;
        monkey_.drag(user_.viewport(), toQt(clamp(pixel.value_or(size / 2.0), Vec2(1), size - 2.0)).toPoint());
    }

    void visit(QWidget& panel) {
        if (window_.timeline().isAncestorOf(&panel))
            window_.timeline().showPage(panel);
        else if (auto* dock = qobject_cast<QDockWidget*>(panel.parentWidget()))
            bringForward(*dock);
        for (int count = 0; count < 3; ++count) {
            if (monkey_.oneIn(4))
                monkey_.selectSomething();
            QCoreApplication::processEvents();
            if (!panel.isVisible())
                return;
            reach(&panel);
            monkey_.poke(panel);
            monkey_.answer();
            if (!window_.document().isHeld())
                settle();
        }
    }

    /// So that the next step does not depend on how fast the machine is.
    void settle() {
        Playhead& playhead = user_.workspace().playhead();
        const auto isIdle = [&] {
            playhead.setPlaying(false);
            QCoreApplication::processEvents();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            const bool isBaking = user_.notice("edit").ends_with("…");
            return !window_.files().isBusy() && !window_.jobs().isBusy() && !runner_.isRunning() && !isBaking &&
                   !user_.workspace().isSimulating();
        };
        do {
            QVERIFY(QTest::qWaitFor([&] { return isIdle() || QApplication::activeModalWidget(); }, 120'000));
            for (QToolButton* dismiss : window_.notices().findChildren<QToolButton*>())
                dismiss->click();
            monkey_.answer();
        } while (!isIdle());
        window_.show();
        QApplication::setActiveWindow(&window_);
    }

    const Driver user_;
    MainWindow& window_ = user_.window();
    ScriptRunner& runner_ = *window_.findChild<ScriptRunner*>();
    const QAbstractItemModelTester tester_{&window_.hierarchy().model()};
    Monkey monkey_;
    QList<QAction*> commands_;
    QList<QWidget*> panels_;
    std::vector<std::pair<const QObject*, QString>> unreached_;
    std::string start_ = writeScene(user_.scene());
    int stepsLeftInScene_ = 0;
    int scenes_ = 0;
    bool hasNewTool_ = true;
    QObject listener_;
};

} // namespace

class RandomActionsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { applyTheme(true); }

    void everyPanelToolAndCommandSurvivesAndUndoes() {
        constexpr int fewestSteps = 400;
        constexpr int mostSteps = 5000;
        Tour tour(static_cast<unsigned>(std::max(qEnvironmentVariableIntValue("ORRERY_SEED"), 1)));
        for (const char* part : {"Edit Script", "ScriptPanel", "ConsolePage", "ProbeTool"})
            QVERIFY2(tour.unreached().join(' ').contains(part), part);
        int steps = 0;
        for (; steps < mostSteps && (steps < fewestSteps || !tour.unreached().isEmpty()); ++steps) {
            tour.step();
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(QString("at step %1").arg(steps)));
            if (const QStringList left = tour.unreached(); steps % 100 == 99)
                qInfo("%d steps, %d to reach: %s", steps + 1, static_cast<int>(left.size()),
                      qPrintable(left.mid(0, 8).join(", ")));
        }
        qInfo("%d steps", steps);
        QVERIFY2(tour.unreached().isEmpty(), qPrintable("never reached " + tour.unreached().join(", ")));
        tour.checkHistory();
    }
};

ORRERY_SUITE(RandomActionsTest)

} // namespace orrery::test

#include "random_actions_test.moc"
