#include "engine/io/scene_format.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/transform.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/inspector/number_box.h"
#include "viewer/qt_text.h"
#include "viewer/viewport/marks.h"

#include <QApplication>
#include <QListWidget>
#include <QPushButton>

namespace orrery::test {
namespace {

using Knob = JointHandle::Kind;

/// A bar that a joint at (0, 1, 0) holds to the world.
std::string barOn(std::string_view joint) {
    return fmt::format(
        R"({{"id": 1, "name": "Bar", "position": [1, 1, 0], "shape": {{"type": "box"}}, "body": {{"type": "dynamic", "mass": 6}}}},
        {{"id": 2, "name": "Joint", "type": "joint", "position": [0, 1, 0], "joint": {{"a": 1, {}}}}})",
        joint);
}

struct Fitter : Driver {
    explicit Fitter(std::string_view joint) : Driver(barOn(joint)) {
        viewport().overlays() = {.grid = false, .shadows = false};
        clickRow("/Joint");
    }

    JointGizmo::Knob knob(const JointHandle& handle) const {
        return *window().transformTool().jointGizmo()->find(handle);
    }
    QPoint pixelOfKnob(const JointHandle& handle) const { return toQt(knob(handle).pixel).toPoint(); }
    QPoint turned(const JointHandle& handle, double degrees) const {
        const Vec3 axis = window().transformTool().jointGizmo()->directionOf(handle);
        return pixelOf(Vec3(0, 1, 0) + rotationAbout(axis, degrees) * (knob(handle).point - Vec3(0, 1, 0)));
    }
    void turn(const JointHandle& handle, double degrees) const {
        drag(viewport(), pixelOfKnob(handle), turned(handle, degrees), Qt::ControlModifier);
    }
    void pull(const JointHandle& handle, const Vec3& offset,
              Qt::KeyboardModifiers modifiers = Qt::ControlModifier) const {
        drag(viewport(), pixelOfKnob(handle), pixelOf(knob(handle).point + offset), modifiers);
    }
    const Node& joint() const { return node("/Joint"); }
};

} // namespace

class JointEditingTest : public QObject {
    Q_OBJECT

private slots:
    void aLimitIsDraggedInOneStepWithALiveValue() {
        const Fitter user(R"("type": "hinge")");
        const JointHandle most{Knob::Most, AboutZ};
        const std::string before = writeScene(user.scene());
        QVERIFY(user.knob(most).isOff);
        user.click(user.viewport(), user.pixelOfKnob(most));
        QCOMPARE(user.undoSteps(), 0);

        const QPoint end = user.turned(most, 43);
        user.hold(user.viewport(), user.pixelOfKnob(most), end, Qt::ControlModifier);
        QCOMPARE(user.window().transformTool().jointReadout(), "Most angle  90°");
        user.press("Esc");
        user.release(user.viewport(), end);
        QCOMPARE(writeScene(user.scene()), before);

        user.press("Q");
        for (int quarter = 0; quarter < 3; ++quarter)
            user.turn(most, 90);
        user.turn({Knob::Least, AboutZ}, 28);
        QCOMPARE(user.joint().get(attr::jointMaxAngle), 315.0);
        QCOMPARE(user.joint().get(attr::jointMinAngle), -15.0);
        QCOMPARE(user.undoSteps(), 4);
        user.enterTime("2");
        VERIFY_NEAR(user.position("/Bar").y, 1 - std::sin(glm::radians(15.0)), 0.01);
    }

    void theAnchorAndTheAxisMoveWithoutTheBody() {
        const Fitter user(R"("type": "hinge", "angle": 20)");
        const Vec3 bar = user.position("/Bar");
        const Vec3 right = user.viewport().view().pose.rotation * unitAxis(0);
        const double reach = user.window().transformTool().jointGizmo()->axisLength();
        user.pull({Knob::Axis}, reach * Vec3(0, std::sqrt(0.5), std::sqrt(0.5) - 1));
        VERIFY_NEAR(user.placement("/Joint").pose.rotation * unitAxis(2), normalize(Vec3(0, 1, 1)), 1e-9);
        user.pull({Knob::Anchor}, right, {});
        VERIFY_NEAR(user.position("/Joint"), Vec3(0, 1, 0) + right, 0.05);
        VERIFY_NEAR(user.position("/Bar"), bar, 1e-9);
        QCOMPARE(user.undoSteps(), 2);
    }

    void travelSwingAndRopesHaveHandles() {
        const Fitter user(R"("type": "slider", "limited": true)");
        const auto become = [&](std::string_view type) {
            user.window().document().apply("Edit", with(user.scene(), fmt::format("/Joint:joint.type={}", type)));
        };
        user.pull({Knob::Most, AlongZ}, {0, 0, 0.55});
        QCOMPARE(user.joint().get(attr::jointMaxTravel), 1.5);
        become("cone");
        user.turn({Knob::Swing}, 28);
        QCOMPARE(user.joint().get(attr::jointSwingLimit), 75.0);
        become("distance");
        user.pull({Knob::Length}, {1.05, 0, 0});
        QCOMPARE(user.joint().get(attr::jointLength), 2.0);
        const Vec3 up = user.viewport().view().pose.rotation * unitAxis(1);
        user.pull({Knob::FarEnd}, 0.5 * up, {});
        VERIFY_NEAR(user.joint().get(attr::jointAttachment), 0.5 * up, 0.05);
        user.press("L");
        QVERIFY(!user.window().transformTool().jointGizmo());
    }

    void aServosTargetIsDrawnUnlessJointsCrowd() {
        const Fitter user(R"("type": "hinge", "limited": true, "servo": true, "target_angle": 30)");
        user.workspace().selection().set({});
        user.awaitPhysics();
        const Vec3 anchor(0, 1, 0);
        const double radius = 36 * pixelAt(user.viewport().view(), anchor);
        const QPoint mark = user.pixelOf(anchor + rotationAbout({0, 0, 1}, 30) * Vec3(radius, 0, 0));
        QCOMPARE(user.viewport().grab().toImage().pixelColor(mark), overlayColors().active);

        user.clickRow("/Bar");
        user.press("Ctrl+D");
        user.enterNumber(attr::position, 2, "-0.2");
        user.workspace().selection().set({});
        user.awaitPhysics();
        QVERIFY(user.viewport().grab().toImage().pixelColor(mark) != overlayColors().active);
    }

    void aBarTakesItsJointAlong() {
        const Fitter user(R"("type": "hinge")");
        user.clickRow("/Bar");
        user.press("Ctrl+D");
        user.dragHandle({GizmoHandle::Kind::Axis, 1}, {0, 1, 0}, Qt::ControlModifier);
        user.enterNumber(attr::position, 2, "3");
        QCOMPARE(user.position("/Joint 2"), Vec3(0, 2, 3));
        user.click(*user.row(attr::position).findChild<QToolButton*>("reset"));
        QCOMPARE(user.position("/Joint 2"), Vec3(-1, 0, 0));
        user.press("Delete");
        QCOMPARE(user.childrenOf("/"), (QStringList{"Bar", "Joint"}));
        QCOMPARE(user.undoSteps(), 5);
    }

    void inertiaAndGroupsAreTyped() {
        const Fitter user(R"("type": "hinge")");
        user.clickRow("/Bar");
        user.awaitPhysics();
        QCOMPARE(user.numberBox(attr::bodyInertia, 1).text(), "1");
        user.enterNumber(attr::bodyInertia, 3, "0.25");
        const Numbers inertia = user.node("/Bar").get(attr::bodyInertia);
        VERIFY_NEAR(Vec3(inertia[0], inertia[3], inertia[5]), Vec3(1, 0.25, 0), 1e-6);
        user.enterNumber(attr::bodyInertia, 4, "1.23e-5");
        QCOMPARE(user.numberBox(attr::bodyInertia, 4).text(), "1.2e-5");
        user.click(*user.row(attr::bodyInertia).findChild<QToolButton*>("reset"));
        QVERIFY(user.node("/Bar").get(attr::bodyInertia).empty());

        user.click(*user.row(attr::colliderIgnores).findChild<QLineEdit*>());
        user.enter("arm,  left leg, ,arm");
        QCOMPARE(user.node("/Bar").get(attr::colliderIgnores), "arm\nleft leg");
    }

    void aJointPicksItsLeaderAndKeysItsStart() {
        const Fitter user(R"("type": "hinge", "servo": true, "angle": 25)");
        const AttributeRow& armature = user.window().inspector().row(Inspector::Subject::Nodes, attr::jointArmature);
        QVERIFY(!armature.isHidden() && !armature.isVisible());
        user.click(*user.row(attr::jointTargetAngle).findChild<QToolButton*>("key"));
        QCOMPARE(user.numberBox(attr::jointTargetAngle).text(), "25 °");

        user.press("Ctrl+D");
        user.click(*user.row(attr::jointFollows).findChild<QPushButton*>());
        QCOMPARE(QApplication::activePopupWidget()->findChild<QListWidget*>()->count(), 2);
        user.enter("joi");
        QCOMPARE(user.node("/Joint 2").get(attr::jointFollows), user.joint().id);
    }
};

ORRERY_SUITE(JointEditingTest)

} // namespace orrery::test

#include "joint_editing_test.moc"
