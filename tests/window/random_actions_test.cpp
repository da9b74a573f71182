#include "engine/io/scene_format.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/hierarchy/hierarchy_panel.h"
#include "viewer/timeline/timeline_panel.h"

#include <QAbstractItemModelTester>
#include <QMenuBar>

#include <random>

namespace orrery::test {
namespace {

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
    const auto gizmo = user.window().transformTool().gizmo();
    switch (random() % 10) {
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
            const Driver user(twoWorldNodes);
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
};

ORRERY_SUITE(RandomActionsTest)

} // namespace orrery::test

#include "random_actions_test.moc"
