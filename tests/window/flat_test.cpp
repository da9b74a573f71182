#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/inspector/attribute_row.h"

#include <QComboBox>
#include <QLineEdit>

namespace orrery::test {
namespace {

const std::string turnedBoard = floorNode + R"(,
    {"id": 1, "name": "Board", "type": "physics_root_2d", "position": [3, 4, 5], "rotation": [20, 50, 30],
     "children": [2]},
    {"id": 2, "name": "Block", "position": [2, 0, 0], "shape": {"type": "box", "size": [3, 3, 1]},
     "body": {"type": "static", "dimensions": 2}})";

bool isFlat(const Driver& user) {
    return user.viewport().navigator().flatWorld().has_value();
}

void chooseWorld(const Driver& user, const QString& name) {
    auto& chooser = user.find<QComboBox>("world");
    chooser.setCurrentText(name);
    emit chooser.activated(chooser.currentIndex());
}

} // namespace

class FlatTest : public QObject {
    Q_OBJECT
private slots:
    void aWorldIsBuiltFromTheMenus() {
        const Driver user;
        user.choose({"Add", "2D Physics Root"});
        QCOMPARE(user.row(attr::gravity2d).findChildren<QLineEdit*>().size(), 2);
        user.enterNumber(attr::gravity2d, 1, "-20");
        user.choose({"Add", "Floor"});
        user.choose({"Add", "Box"});
        user.enterNumber(attr::position, 1, "3");
        user.enterNumber(attr::position, 2, "40");
        user.choose({"Physics", "Make Dynamic"});
        user.enterTime("1");
        VERIFY_NEAR(user.position("/2D World/Box"), Vec3(0, 0.5, 40), 0.002);

        const int steps = user.undoSteps();
        user.choose({"Physics", "Make 3D"});
        QCOMPARE(user.undoSteps(), steps + 1);
        QVERIFY(user.position("/2D World/Box").y < 0);
        user.choose({"Physics", "Make 2D"});
        user.choose({"Edit", "Wrap in Physics Root"});
        QCOMPARE(user.node("/2D World/2D World").get(attr::gravity2d), Vec3(0, -20, 0));
    }

    void theFlatViewFacesATurnedWorldAndEditsInItsPlane() {
        const Driver user(turnedBoard);
        QVERIFY(!isFlat(user));
        chooseWorld(user, "/Board");
        const Pose board = user.placement("/Board").pose;
        const View before = user.viewport().view();
        QVERIFY(before.orthographic && user.viewport().picture().gridFrame == board);
        VERIFY_NEAR(before.pose.rotation, board.rotation, 1e-9);

        const QPoint origin = user.pixelOf(board.position);
        user.drag(user.viewport(), {200, 200}, {240, 170}, Qt::AltModifier);
        VERIFY_NEAR(user.viewport().view().pose.rotation, board.rotation, 1e-9);
        QCOMPARE(user.pixelOf(board.position), origin + QPoint(40, -30));
        VERIFY_NEAR(board.inverse().apply(user.viewport().pointAt(before.size / 2.0)).z, 0.0, 1e-9);

        user.choose({"Add", "Sphere"});
        user.dragHandle({GizmoHandle::Kind::Axis, 0}, board.rotation * Vec3(0.5, 0, 0));
        const Vec3 moved = user.node("/Board/Sphere").get(attr::position);
        VERIFY_NEAR(moved, Vec3(0.5, 0.5, 0), 0.03);
        VERIFY_NEAR(moved.z, 0.0, 1e-9);

        user.press("2");
        QVERIFY(!isFlat(user) && !user.viewport().view().orthographic);
        user.press("2");
        QVERIFY(isFlat(user));
        chooseWorld(user, "default");
        QVERIFY(!isFlat(user));
        chooseWorld(user, "/Board");
        user.clickRow("/Board");
        user.choose({"Edit", "Delete"});
        QVERIFY(!isFlat(user));
    }

    void theExampleOpensFlatAndAnotherViewLeavesIt() {
        const Driver user;
        user.open("resources/examples/flat_world.orrery");
        QVERIFY(isFlat(user));
        QVERIFY(user.workspace().playback()->warnings.empty());
        user.press("7");
        QVERIFY(!isFlat(user));
        VERIFY_NEAR(user.viewport().view().forward(), Vec3(0, -1, 0), 1e-9);
    }
};

ORRERY_SUITE(FlatTest)

} // namespace orrery::test

#include "flat_test.moc"
