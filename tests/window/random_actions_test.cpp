#include "editor/animation/dope_sheet.h"
#include "engine/io/scene_format.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/hierarchy/hierarchy_panel.h"
#include "viewer/inspector/clip_list.h"
#include "viewer/timeline/timeline_panel.h"

#include <QAbstractItemModelTester>
#include <QDialog>
#include <QMenuBar>
#include <QToolButton>

#include <algorithm>
#include <random>
#include <utility>

namespace orrery::test {
namespace {

const std::string modelWithClips = R"(,
    {"id": 4, "name": "Fox", "position": [2, 0, 0], "children": [5, 6, 7]},
    {"id": 5, "name": "Tail", "bone": true, "shape": {"type": "box"}, "body": {"type": "kinematic"}},
    {"id": 6, "name": "Wag", "type": "clip", "clip": {"plays": true}, "channels": [{"node": 5, "attribute": "position",
     "keys": [{"time": 0, "value": [0, 0, 0]}, {"time": 2, "value": [2, 0, 0]}]}]},
    {"id": 7, "name": "Lift", "type": "clip", "channels": [{"node": 5, "attribute": "position",
     "keys": [{"time": 0, "value": [0, 0, 0]}, {"time": 1, "value": [0, 3, 0]}]}]})";

/// Each world has the pile, and a ball that is pushed into it.
const std::string pileOnTwoBackends = pileNodes(8) + R"(,
    {"id": 1, "name": "Earth", "type": "physics_root", "children": [901, 3]},
    {"id": 2, "name": "Moon", "type": "physics_root", "position": [200, 0, 0], "backend": "builtin", "children": [901, 3]},
    {"id": 3, "name": "Ball", "position": [-4, 0.5, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"},
     "children": [4]},
    {"id": 4, "name": "Kick", "type": "push", "push": {"time": 2, "impulse": [6, 1, 0]}})";

/// Those that finish at once, inside this window.
std::vector<QAction*> immediateCommands(const MainWindow& window) {
    const QStringList slowOrOutside{"Light Theme", "Play or Pause", "Drop onto a Floor", "Use This Pose as the Start",
                                    "Bake Simulation to Keys"};
    std::vector<QAction*> actions;
    for (const auto& [menu, action] : entriesOf(*window.menuBar()))
        if (!menu.startsWith("File") && menu != "Window" && menu != "Help" && !menu.contains("Steps") &&
            !action->text().endsWith("…") && !slowOrOutside.contains(action->objectName()))
            actions.push_back(action);
    return actions;
}

/// Plays, loops or selects a clip in the inspector's list of them.
void clickClipButton(const Driver& user, std::mt19937& random) {
    const Scene& scene = user.scene();
    if (scene.clips().empty())
        return;
    const Occurrences& occurrences = user.workspace().occurrences();
    const NodeId clip = scene.clips()[random() % scene.clips().size()];
    user.workspace().selection().set({occurrences.pathOf(occurrences.ofNode(clip).front())});
    QList<QToolButton*> buttons = user.window().inspector().clips().findChildren<QToolButton*>();
    buttons.removeIf([](const QToolButton* button) { return !button->isVisible(); });
    if (!buttons.isEmpty())
        buttons[static_cast<qsizetype>(random()) % buttons.size()]->click();
}

/// Some keep the start of a recording, some the other world's, and some neither.
std::string randomAssignment(std::mt19937& random) {
    const auto box = random() % 8;
    const double amount = static_cast<double>(random() % 12) / 4;
    switch (random() % 5) {
    case 0: return fmt::format("/Earth/Pile/Box{}:body.mass={}", box, 1 + amount);
    case 1: return fmt::format("/{}:gravity=0,{},0", box % 2 == 0 ? "Earth" : "Moon", -7 - amount);
    case 2: return fmt::format("/Earth/Ball/Kick:push.time={}", 1 + amount);
    case 3: return fmt::format("/Earth/Pile/Box{}:despawn={}", box, 1 + amount);
    default: return fmt::format("/Earth/Ball:color=1,0,{}", amount / 3);
    }
}

void actAtRandom(const Driver& user, const std::vector<QAction*>& commands, std::mt19937& random) {
    const auto pointIn = [&](const QWidget& widget) {
        const auto x = static_cast<int>(random() % static_cast<unsigned>(widget.width()));
        return QPoint(x, static_cast<int>(random() % static_cast<unsigned>(widget.height())));
    };
    const auto dragIn = [&](QWidget& widget, const QPoint& from) {
        const QPoint to = pointIn(widget);
        user.drag(widget, from, to, random() % 4 == 0 ? Qt::ControlModifier : Qt::NoModifier);
    };
    QWidget& tree = *user.window().hierarchy().view().viewport();
    QWidget& ruler = user.window().timeline().ruler();
    QWidget& keys = *user.window().findChild<DopeSheet*>();
    const auto gizmo = user.window().transformTool().gizmo();
    switch (random() % 12) {
    case 0: return user.click(tree, pointIn(tree));
    case 1: return dragIn(tree, pointIn(tree));
    case 2: return dragIn(ruler, pointIn(ruler));
    case 3: return dragIn(user.viewport(), pointIn(user.viewport()));
    case 4:
        if (gizmo) {
            const Vec2 centre = clamp(gizmo->centre(), Vec2(1), gizmo->view().size - 2.0);
            dragIn(user.viewport(), QPointF(centre.x, centre.y).toPoint());
        }
        return;
    case 5:
        if (keys.isVisible())
            dragIn(keys, pointIn(keys));
        return;
    case 6: return clickClipButton(user, random);
    default:
        if (QAction* command = commands[random() % commands.size()]; command->isEnabled())
            command->trigger();
    }
}

} // namespace

class RandomActionsTest : public QObject {
    Q_OBJECT

private slots:
    void undoingEverythingRestoresTheScene() {
        for (unsigned seed = 1; seed <= 2; ++seed) {
            const Driver user(twoWorldNodes + modelWithClips);
            const QAbstractItemModelTester tester(&user.window().hierarchy().model());
            const std::string before = writeScene(user.scene());
            const auto commands = immediateCommands(user.window());
            std::mt19937 random(seed);
            for (int action = 0; action < 100; ++action) {
                actAtRandom(user, commands, random);
                user.awaitPhysics();
            }
            const std::string edited = writeScene(user.scene());
            QVERIFY(edited != before);
            QCOMPARE(writeScene(must(readScene(edited)).scene), edited);
            user.window().document().history().setIndex(0);
            QCOMPARE(writeScene(user.scene()), before);
        }
    }

    void noImmediateCommandOpensADialog() {
        const Driver user(twoWorldNodes + modelWithClips);
        const Scene start = sceneOf(twoWorldNodes + modelWithClips);
        QStringList triggered;
        for (QAction* command : immediateCommands(user.window())) {
            user.window().document().apply("Start again", Edited{start, {pathIn(start, "/Fox")}});
            if (!command->isEnabled())
                continue;
            command->trigger();
            triggered << command->objectName();
            QVERIFY2(std::ranges::none_of(user.window().findChildren<QDialog*>(), &QWidget::isVisible),
                     qPrintable(command->objectName()));
        }
        for (const char* name : {"Shaded", "Wireframe", "X-Ray", "Bones", "Duplicate", "Make Dynamic"})
            QVERIFY2(triggered.contains(name), name);
    }

    void editsThatDoNotWaitForPhysicsEndAsAFreshRun() {
        const Driver user(pileOnTwoBackends, {.threads = 4});
        Document& document = user.window().document();
        Playhead& playhead = user.workspace().playhead();
        for (const char* name : {"Contacts", "What Did My Edit Change?", "Show Events"}) // They read the recordings.
            user.window().commands().named(name)->trigger();

        std::mt19937 random(1);
        for (int round = 0; round < 3; ++round) {
            for (int action = 0; action < 60; ++action) {
                switch (random() % 8) {
                case 0: document.history().undo(); break;
                case 1: document.history().redo(); break;
                case 2: QCoreApplication::processEvents(); break;
                case 3:
                case 4: playhead.seek(static_cast<double>(random() % 80) / 20); break;
                default: QVERIFY(document.apply("Edit", with(user.scene(), randomAssignment(random))));
                }
            }
            playhead.seek(playhead.duration());
            user.awaitPhysics();
            Played fresh(must(readScene(writeScene(user.scene()))).scene);
            for (const auto& [name, backend] : {std::pair("/Earth", "bullet"), {"/Moon", "builtin"}}) {
                const std::size_t world = must(user.workspace().playback()->findWorld(name));
                QCOMPARE(user.workspace().playback()->worlds[world].spec->backend.name, backend);
                QCOMPARE(user.workspace().moment()->hashOf(world).hex(), fresh.hash(name, playhead.duration()));
            }
        }
    }
};

ORRERY_SUITE(RandomActionsTest)

} // namespace orrery::test

#include "random_actions_test.moc"
