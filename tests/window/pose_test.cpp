#include "editor/pose/joint_row.h"
#include "editor/pose/joint_slider.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "tests/support/arms.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"

#include <QCheckBox>
#include <QLineEdit>

namespace orrery::test {

class PoseTest : public QObject {
    Q_OBJECT

    static constexpr auto tip = "/Base/Upper/Fore/Hand/Tip";
    static constexpr auto elbow = "/Base/Upper/elbow";
    static constexpr Vec3 onHand{0, 2.7, 0.1};

    template <class Widget>
    static Widget& control(const Driver& user, const QString& joint, const QString& name) {
        return user.find<Widget>(name, &user.find<JointRow>(joint));
    }

    /// As the viewport draws it now.
    static Pose drawn(const Driver& user, std::string_view path) {
        const std::size_t occurrence = user.workspace().occurrences().find(pathIn(user.scene(), path));
        return user.viewport().picture().moment->tableau.placements[occurrence].pose;
    }

private slots:
    void anEmptyPanelSaysWhatToDo() {
        const Driver user(floorNode);
        const int width = user.viewport().width();
        user.press("J");
        VERIFY_MENTIONS(user.find<QLabel>("advice").text().toStdString(), "Import a robot");
        QCOMPARE(user.viewport().width(), width);
        user.press("Shift+J");
        VERIFY_MENTIONS(user.notice("edit"), "nothing to pose");
    }

    void aSliderPosesTheStartInOneStep() {
        const Driver user(armNodes);
        user.press("J");
        auto& slider = control<JointSlider>(user, "elbow", "slider");
        const QPoint middle(slider.pixelOf(0), 9);
        const QPoint end(slider.width() - 1, 9);
        user.hold(slider, middle, end);
        VERIFY_NEAR(drawn(user, tip).position, Vec3(-std::sqrt(3.0), 0, 0), 1e-9);
        user.press("Esc");
        user.release(slider, end);
        VERIFY_NEAR(drawn(user, tip).position, Vec3(0, 3, 0), 1e-6);
        QCOMPARE(user.undoSteps(), 0);

        user.drag(slider, middle, end);
        QCOMPARE(user.undoSteps(), 1);
        QCOMPARE(user.node(elbow).get(attr::jointAngle), 120.0);
        user.click(user.find<QToolButton>("pose.reset"));
        QCOMPARE(control<QLineEdit>(user, "elbow", "number").text(), "0");
    }

    void aNumberKeysATargetAtALaterTime() {
        const Driver user(armNodes);
        user.press("J");
        user.enterTime("2");
        user.click(control<QLineEdit>(user, "elbow", "number"));
        user.enter("45*2");
        VERIFY_NEAR(drawn(user, tip).position, Vec3(-2, 1, 0), 0.01);
        VERIFY_NEAR(user.position(tip), Vec3(-2, 1, 0), 0.01);
        user.click(user.find<QToolButton>("pose.key"));
        QCOMPARE(user.node("/Base/shoulder").track(attr::jointTargetAngle)->keys.size(), 2U);
        user.click(control<QToolButton>(user, "elbow", "key"));
        QCOMPARE(user.node(elbow).track(attr::jointTargetAngle)->keys.size(), 1U);
        QCOMPARE(user.undoSteps(), 3);
    }

    void aDraggedLinkStaysUnderThePointer_data() {
        QTest::addColumn<QString>("time");
        QTest::newRow("at the start") << "0";
        QTest::newRow("later") << "5";
    }

    void aDraggedLinkStaysUnderThePointer() {
        QFETCH(QString, time);
        const Driver user(armNodes);
        user.press("J");
        user.enterTime(time.toStdString());
        user.awaitPhysics();
        const Vec3 goal(1.5, 1.5, 0.1);
        const auto missesBy = [&] {
            const Vec3 grip = drawn(user, "/Base/Upper/Fore/Hand").apply({0, 0.2, 0.1});
            return (user.pixelOf(grip) - user.pixelOf(goal)).manhattanLength();
        };
        user.hold(user.viewport(), user.pixelOf(onHand), user.pixelOf(goal));
        QVERIFY(missesBy() <= 3);
        user.press("Esc");
        user.release(user.viewport(), user.pixelOf(goal));
        QCOMPARE(user.undoSteps(), 0);

        user.drag(user.viewport(), user.pixelOf(onHand), user.pixelOf(goal));
        QVERIFY(missesBy() <= 3);
        user.awaitPhysics();
        QVERIFY(missesBy() <= 3);
        QCOMPARE(user.undoSteps(), 1);
        QCOMPARE(user.node(elbow).tracks.empty(), time == "0");
    }

    void shiftKeepsALinkFromTurning() {
        const Driver user(armNodes);
        user.press("J");
        user.drag(user.viewport(), user.pixelOf(onHand), user.pixelOf({1, 2, 0.1}), Qt::ShiftModifier);
        QVERIFY(user.position(tip).x > 0.9);
        VERIFY_NEAR(user.placement(tip).pose.rotation, noRotation, 1e-3);
    }

    void oneSwitchFreesTheBase() {
        const Driver user(armNodes);
        user.press("J");
        auto& box = user.find<QCheckBox>("free base");
        user.click(box);
        QCOMPARE(user.node("/Base").get(attr::bodyType), BodyType::Dynamic);
        user.press("Ctrl+Z");
        QVERIFY(!box.isChecked());
    }

    void aLongListMakesOnlyTheRowsInView() {
        const Driver user(snakeNodes(300));
        user.press("J");
        user.workspace().selection().set({pathIn(user.scene(), "/L250")});
        user.click(control<QLineEdit>(user, "j250", "number"));
        user.enter("20");
        QCOMPARE(user.node("/j250").get(attr::jointAngle), 20.0);
        QVERIFY(user.window().findChildren<JointRow*>().size() < 50);
    }

    void aDroppedLogAsksForItsUnit() {
        const Driver user(armNodes);
        user.dropFile(user.folder().write("log.csv", "time,elbow,torque\n0,0,1\n1,1.5707963,1\n"));
        user.clickDialogButton("Radians");
        QTRY_COMPARE(user.undoSteps(), 1);
        VERIFY_MENTIONS(user.notice("trajectory"), "name no joint: \"torque\"");
        user.enterTime("2");
        VERIFY_NEAR(user.position(tip), Vec3(-2, 1, 0), 0.01);
    }

    void theFileMenuImportsATrajectoryOrSaysWhyNot() {
        const Driver user(armNodes);
        user.choose({"File", "Import Trajectory"});
        user.enterFileName(user.folder().write("bad.csv", "time,elbow\n0,up\n"));
        QTRY_VERIFY(user.notice("trajectory").find("row 2, column B") != std::string::npos);
        user.choose({"File", "Import Trajectory"});
        user.enterFileName(user.folder().write("good.csv", "time;elbow\n0;12,5\n1;90\n"));
        QTRY_COMPARE(user.undoSteps(), 1);
        QCOMPARE(user.node(elbow).get(attr::jointAngle), 12.5);
    }
};

ORRERY_SUITE(PoseTest)

} // namespace orrery::test

#include "pose_test.moc"
