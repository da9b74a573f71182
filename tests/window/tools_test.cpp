#include "engine/io/scene_format.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/transform.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/qt_text.h"
#include "viewer/viewport/axis_widget.h"

namespace orrery::test {
namespace {

using enum GizmoHandle::Kind;

constexpr GizmoHandle xHandle{Axis, 0};
constexpr GizmoHandle yHandle{Axis, 1};
/// What rounding both ends of a drag to pixels can cost in the default view, in metres.
constexpr double pixelError = 0.06;

const std::string twoBoxes = floorNode + R"(,
    {"id": 1, "name": "Left", "position": [-2, 0.5, 0], "shape": {"type": "box"}},
    {"id": 2, "name": "Right", "position": [2, 0.5, 0], "shape": {"type": "box"}})";

/// The parent's x axis points along the scene's -z.
const std::string boxInStretchedParent = R"(
    {"id": 1, "name": "Parent", "rotation": [0, 90, 0], "scale": [2, 3, 4], "children": [2]},
    {"id": 2, "name": "Box", "position": [0.5, 0, 0], "shape": {"type": "box", "size": [0.3, 0.3, 0.3]}})";

/// On the near side of the y ring, counted from +z towards +x.
QPoint onYRing(const Driver& user, double degrees) {
    const Gizmo gizmo = user.gizmo();
    return user.pixelOf(gizmo.frame().position +
                        rotationAbout({0, 1, 0}, degrees) * Vec3(0, 0, 0.9 * gizmo.armLength()));
}

/// From the gizmo's centre, on screen, and snapped.
void pullHalfAsFarAgain(const Driver& user, const GizmoHandle& handle) {
    const QPoint grip = user.pixelOf(user.gripOf(handle));
    user.drag(user.viewport(), grip, grip + (grip - user.pixelOf(user.gizmo().frame().position)) / 2,
              Qt::ControlModifier);
}

} // namespace

class ToolsTest : public QObject {
    Q_OBJECT
private slots:
    void anArrowMovesAlongItsAxisInOneStep() {
        const Driver user(twoBoxes);
        user.clickAt(user.position("/Left"));
        const QPoint end = user.pixelOf(user.gripOf(xHandle) + Vec3(1.1, 0, 0));
        user.drag(user.viewport(), user.pixelOf(user.gripOf(xHandle)), end);
        const Vec3 moved = user.position("/Left");
        VERIFY_NEAR(moved.x, -0.9, pixelError);
        QCOMPARE(moved, Vec3(moved.x, 0.5, 0));
        QCOMPARE(user.undoSteps(), 1);
        user.press("Ctrl+Z");
        QCOMPARE(user.position("/Left"), Vec3(-2, 0.5, 0));
        user.press("Ctrl+Shift+Z");
        QCOMPARE(user.position("/Left"), moved);
    }

    void aSquareMovesInItsPlane() {
        const Driver user(twoBoxes);
        user.clickRow("/Left");
        user.dragHandle({Plane, 2}, {1.3, 0.7, 0});
        VERIFY_NEAR(user.position("/Left"), Vec3(-0.7, 1.2, 0), pixelError);
        QCOMPARE(user.position("/Left").z, 0.0);
    }

    void ctrlTurnsSnappingRound() {
        const Driver user(twoBoxes);
        user.clickRow("/Left");
        user.dragHandle(yHandle, {0, 0.57, 0}, Qt::ControlModifier);
        QCOMPARE(user.position("/Left").y, 1.0);
        user.press("Shift+S");
        user.choose({"Tools", "Snapping Steps", "1 m"});
        user.dragHandle(yHandle, {0, 0.7, 0});
        QCOMPARE(user.position("/Left").y, 2.0);
        user.dragHandle(yHandle, {0, -0.4, 0}, Qt::ControlModifier);
        VERIFY_NEAR(user.position("/Left").y, 1.6, pixelError);
    }

    void escapeCancelsADragAndNoShortcutInterruptsOne() {
        const Driver user(twoBoxes);
        user.clickRow("/Left");
        const std::string before = writeScene(user.scene());
        const QPoint end = user.pixelOf(user.gripOf(yHandle) + Vec3(0, 1, 0));
        user.hold(user.viewport(), user.pixelOf(user.gripOf(yHandle)), end);
        user.press("Del");
        VERIFY_NEAR(user.position("/Left").y, 1.5, pixelError);
        user.press("Esc");
        user.release(user.viewport(), end);
        QCOMPARE(writeScene(user.scene()), before);
        QCOMPARE(user.undoSteps(), 0);
        QCOMPARE(user.selected(), QStringList{"/Left"});
    }

    void aRingTurnsTheSelectionAboutItsMiddle() {
        const Driver user(twoBoxes);
        user.clickRow("/Left");
        user.clickRow("/Right", Qt::ControlModifier);
        user.press("E");
        user.drag(user.viewport(), onYRing(user, 40), onYRing(user, 130), Qt::ControlModifier);
        VERIFY_NEAR(user.position("/Left"), Vec3(0, 0.5, 2), 1e-6);
        VERIFY_NEAR(user.position("/Right"), Vec3(0, 0.5, -2), 1e-6);
        VERIFY_NEAR(user.placement("/Left").pose.rotation, rotationAbout({0, 1, 0}, 90), 1e-6);
        QCOMPARE(user.undoSteps(), 1);
    }

    void scalingFollowsTheHandle() {
        const Driver user(twoBoxes);
        user.clickRow("/Left");
        user.press("R");
        pullHalfAsFarAgain(user, yHandle);
        VERIFY_NEAR(user.node("/Left").get(attr::scale), Vec3(1, 1.5, 1), 1e-9);
        QCOMPARE(user.position("/Left"), Vec3(-2, 0.5, 0));
    }

    void sceneAndLocalAxesHoldUnderAStretchedParent() {
        const Driver user(boxInStretchedParent);
        user.clickRow("/Parent/Box");
        user.dragHandle(xHandle, {1, 0, 0}, Qt::ControlModifier);
        VERIFY_NEAR(user.position("/Parent/Box"), Vec3(1, 0, -1), 1e-6);
        VERIFY_NEAR(user.node("/Parent/Box").get(attr::position), Vec3(0.5, 0, 0.25), 1e-6);
        user.press("X");
        user.dragHandle(xHandle, {0, 0, -1}, Qt::ControlModifier);
        VERIFY_NEAR(user.node("/Parent/Box").get(attr::position), Vec3(1, 0, 0.25), 1e-6);
    }

    void aParentAndItsChildMoveOnce() {
        const Driver user(boxInStretchedParent);
        user.clickRow("/Parent");
        user.clickRow("/Parent/Box", Qt::ControlModifier);
        user.dragHandle(yHandle, {0, 1, 0}, Qt::ControlModifier);
        VERIFY_NEAR(user.position("/Parent/Box"), Vec3(0, 1, -1), 1e-6);
    }

    void theGizmoKeepsItsSizeOnScreen() {
        const Driver user(twoBoxes);
        user.clickRow("/Left");
        user.press("F");
        const auto armInPixels = [&] { return distance(user.gizmo().centre(), user.gizmo().outline(yHandle).back()); };
        const double closeUp = armInPixels();
        const double metres = user.gizmo().armLength();
        user.press("Shift+F");
        QVERIFY(user.gizmo().armLength() > 10 * metres);
        VERIFY_NEAR(armInPixels(), closeUp, 1);
    }

    void colliderHandlesLeaveTheNodeAlone() {
        const Driver user(twoBoxes);
        user.clickRow("/Left");
        user.press("Shift+B");
        user.press("C");
        user.dragHandle(xHandle, {0.5, 0, 0}, Qt::ControlModifier);
        QCOMPARE(user.node("/Left").get(attr::colliderOffset), Vec3(0.5, 0, 0));
        user.press("R");
        pullHalfAsFarAgain(user, yHandle);
        QCOMPARE(user.node("/Left").get(attr::colliderSize), Vec3(1, 1.5, 1));
        QCOMPARE(user.position("/Left"), Vec3(-2, 0.5, 0));
        QCOMPARE(user.node("/Left").get(attr::scale), Vec3(1));
    }

    void movingAFallenBodyEditsItsStart() {
        const Driver user(floorNode + R"(, {"id": 1, "name": "Crate", "position": [0, 1.5, 0],
                                           "shape": {"type": "box"}, "body": {"type": "dynamic"}})");
        user.scrubTo(3);
        user.clickAt(user.position("/Crate"));
        user.dragHandle(xHandle, {1, 0, 0}, Qt::ControlModifier);
        QCOMPARE(user.node("/Crate").get(attr::position), Vec3(1, 1.5, 0));
        QCOMPARE(user.time(), 3.0);
        VERIFY_NEAR(user.position("/Crate"), Vec3(1, 0.5, 0), 0.02);
    }

    void aBoxSelectsWhatIsInItUnlessLocked() {
        const Driver user(twoBoxes);
        const auto dragBoxAround = [&](const char* path, Qt::KeyboardModifiers modifiers) {
            const QPoint middle = user.pixelOf(user.position(path));
            user.drag(user.viewport(), middle - QPoint(20, 20), middle + QPoint(20, 20), modifiers);
        };
        user.press("Q");
        dragBoxAround("/Left", {});
        dragBoxAround("/Right", Qt::ShiftModifier);
        QCOMPARE(user.selected(), (QStringList{"/Left", "/Right"}));

        user.press("L");
        QVERIFY(!user.window().transformTool().gizmo());
        dragBoxAround("/Left", {});
        QCOMPARE(user.selected(), QStringList());
        user.clickAt(user.position("/Left"));
        QCOMPARE(user.selected(), QStringList{"/Floor"});
    }

    void twoClicksMeasure() {
        const Driver user(twoBoxes);
        user.press("M");
        user.clickAt({-2, 0.25, 0.5});
        user.clickAt({2, 0.75, 0.5});
        VERIFY_NEAR(user.window().measureTool().span().value(), Vec3(4, 0.5, 0), pixelError);
        user.press("Esc");
        QVERIFY(!user.window().measureTool().span());
    }

    void theAxisWidgetLooksFromASideAndThenFromTheOther() {
        const Driver user(twoBoxes);
        for (const double direction : {-1, 1}) {
            user.click(user.viewport(), toQt(AxisWidget::knobPosition(user.viewport().view(), {1, 0, 0})).toPoint());
            VERIFY_NEAR(user.viewport().view().forward(), Vec3(direction, 0, 0), 1e-9);
            QVERIFY(user.viewport().view().orthographic);
        }
        QCOMPARE(user.selected(), QStringList());
    }

    void aCameraIsSetFromTheView() {
        const Driver user(twoBoxes);
        user.drag(user.viewport(), user.pixelOf(Vec3(0)), user.pixelOf({2, 0, 1}), Qt::AltModifier);
        const View seen = user.viewport().view();
        user.press("Ctrl+0");
        QCOMPARE(user.viewport().navigator().camera(), pathIn(user.scene(), "/Camera"));
        VERIFY_NEAR(user.position("/Camera"), seen.pose.position, 1e-4);
        VERIFY_NEAR(user.viewport().view().forward(), seen.forward(), 1e-4);
        user.press("Ctrl+Z");
        QVERIFY(user.viewport().navigator().camera().empty());
    }
};

ORRERY_SUITE(ToolsTest)

} // namespace orrery::test

#include "tools_test.moc"
