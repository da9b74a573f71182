#include "engine/scene/attributes/body.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"

namespace orrery::test {

class RigsTest : public QObject {
    Q_OBJECT

private slots:
    void aRagdollIsMadeAndRetimedInOneStepEach() {
        const Driver user;
        user.open(":/examples/ragdoll.orrery");
        user.clickRow("/Floor");
        user.choose({"Physics", "Make Ragdoll"});
        QTRY_VERIFY(user.notice("edit").find("has no skin") != std::string::npos);
        user.clickRow("/Figure");
        user.choose({"Physics", "Remove Ragdoll"});
        QTRY_COMPARE(user.undoSteps(), 1);
        QVERIFY(!user.node("/Figure/Hips").hasBody());

        user.enterTime("0.5");
        user.choose({"Physics", "Make Ragdoll"});
        QTRY_COMPARE(user.undoSteps(), 2);
        user.enterTime("2");
        QVERIFY(user.position("/Figure/Hips").y < 1.4);
        user.choose({"Physics", "Go Limp Here"});
        QTRY_COMPARE(user.undoSteps(), 3);
        QVERIFY(user.position("/Figure/Hips").y > 1.8);
    }

    void aNewVehicleDrivesByItsThrottle() {
        const Driver user(floorNode);
        user.choose({"Add", "Vehicle"});
        QCOMPARE(user.selected(), QStringList{"/Vehicle"});
        QCOMPARE(user.undoSteps(), 1);
        user.enterNumber(attr::vehicleThrottle, 0, "1");
        user.enterTime("2");
        VERIFY_NEAR(user.position("/Vehicle"), Vec3(6.1, 0, 0), 0.3);
    }
};

ORRERY_SUITE(RigsTest)

} // namespace orrery::test

#include "rigs_test.moc"
