#include "engine/io/scene_format.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/transform.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"

#include <QImage>
#include <QLineEdit>
#include <QMenuBar>
#include <QPushButton>

namespace orrery::test {
namespace {

const std::string fallingBall = floorNode + R"(,
    {"id": 1, "name": "Ball", "position": [0, 4, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}})";

const std::string twoFloatingBoxes = floorNode + R"(,
    {"id": 1, "name": "Low", "position": [-2, 2, 1], "shape": {"type": "box"}},
    {"id": 2, "name": "High", "position": [2, 3, -1], "shape": {"type": "box"}})";

} // namespace

class MenusTest : public QObject {
    Q_OBJECT

private slots:
    void everyEntryOfTheAddMenuIsOneStep() {
        const Driver user(R"({"id": 1, "name": "Held", "shape": {"type": "box"}, "body": {"type": "dynamic"}})");
        int added = 0;
        for (const auto& [menu, action] : entriesOf(*user.window().menuBar())) {
            if (!menu.startsWith("Add") || action->objectName() == "file.import_model")
                continue;
            user.workspace().selection().set({});
            if (menu.endsWith("Joint")) // It needs a body to hold.
                user.workspace().selection().set({pathIn(user.scene(), "/Held")});
            action->trigger();
            QCOMPARE(user.undoSteps(), ++added);
            QCOMPARE(std::ssize(user.scene().roots()), added + 1);
        }
        QCOMPARE(added, 42);
    }

    void aPoseBecomesTheStartInOneStep() {
        const Driver user(fallingBall);
        user.enterTime("3");
        user.awaitPhysics();
        user.choose({"Physics", "Use This Pose as the Start"});
        QTRY_COMPARE(user.undoSteps(), 1);
        VERIFY_NEAR(user.node("/Ball").get(attr::position), Vec3(0, 0.5, 0), 0.005);
        QCOMPARE(user.time(), 3.0);
    }

    void bakingSharedBodiesAsksToMakeThemUnique() {
        const Driver user(twoWorldNodes);
        const std::string before = writeScene(user.scene());
        must(user.workspace().stage().await(10));
        user.enterTime("1");
        const Vec3 onTheMoon = user.position("/Moon/Ball");
        user.choose({"Physics", "Bake Simulation to Keys"});
        QCOMPARE(user.undoSteps(), 0);
        user.click(*user.window().notices().findChild<QPushButton*>());
        QTRY_COMPARE(user.undoSteps(), 1);
        QCOMPARE(user.node("/Moon/Ball").get(attr::bodyType), BodyType::Kinematic);
        VERIFY_NEAR(user.position("/Moon/Ball"), onTheMoon, 0.001);
        user.press("Ctrl+Z");
        QCOMPARE(writeScene(user.scene()), before);
    }

    void nodesAlignWithTheLastAndDropToTheFloor() {
        const Driver user(twoFloatingBoxes);
        user.clickRow("/Low");
        user.clickRow("/High", Qt::ControlModifier);
        user.choose({"Edit", "Arrange", "Align Z Centre"});
        user.press("G");
        VERIFY_NEAR(user.position("/Low"), Vec3(-2, 0.5, -1), 1e-6);
        VERIFY_NEAR(user.position("/High"), Vec3(2, 0.5, -1), 1e-6);
        QCOMPARE(user.undoSteps(), 2);
    }

    void whatIsHalfTypedStaysWithItsNode() {
        const Driver user(twoFloatingBoxes);
        user.clickRow("/Low");
        user.click(user.numberBox(attr::position, 1));
        user.type("7");
        user.window().commands().action("add.sphere")->trigger();
        QCOMPARE(user.position("/Low").y, 7.0);
        QCOMPARE(user.position("/Sphere").y, 0.5);
    }

    void aNewMaterialIsSharedAndTakesATexture() {
        const Driver user(twoFloatingBoxes);
        QImage image(4, 2, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save(user.folder().path("red.png")));
        user.clickRow("/Low");
        user.clickRow("/High", Qt::ControlModifier);
        user.choose({"Edit", "Material", "New Material"});
        user.window().inspector().row(Inspector::Subject::Material, attr::texture).findChild<QPushButton*>()->click();
        user.enterFileName(user.folder().path("red.png"));
        for (const char* path : {"/Low", "/High"})
            QTRY_COMPARE(user.scene().materialOf(user.node(path)).get(attr::texture).size(),
                         user.folder().read("red.png").size());
        QCOMPARE(user.scene().materials().size(), 1U);
    }

    void flyingMovesTheEyeAndPicksNoTool() {
        const Driver user(twoFloatingBoxes);
        user.press("Q");
        const ViewportTool* tool = user.viewport().tool();
        const View before = user.viewport().view();
        QWindow* window = user.window().windowHandle();
        const QPoint point = user.viewport().mapTo(&user.window(), QPoint(60, 200));
        QTest::mousePress(window, Qt::RightButton, {}, point);
        QTest::keyPress(window, Qt::Key_W);
        QTRY_VERIFY(before.depthOf(user.viewport().view().pose.position) > 0.1);
        QTest::keyRelease(window, Qt::Key_W);
        QTest::mouseRelease(window, Qt::RightButton, {}, point);
        VERIFY_NEAR(normalize(user.viewport().view().pose.position - before.pose.position), before.forward(), 1e-9);
        QCOMPARE(user.viewport().tool(), tool);
    }

    void aLargeSelectionFindsEachOccurrence() {
        const Driver user(pileNodes(100));
        std::vector<Path> boxes;
        std::vector<std::size_t> expected;
        for (std::size_t index = 1; index < user.workspace().occurrences().size(); ++index) {
            boxes.push_back(user.workspace().occurrences().pathOf(index));
            expected.push_back(index);
        }
        user.workspace().selection().set(boxes);
        QCOMPARE(user.workspace().selectedOccurrences(), expected);
    }
};

ORRERY_SUITE(MenusTest)

} // namespace orrery::test

#include "menus_test.moc"
