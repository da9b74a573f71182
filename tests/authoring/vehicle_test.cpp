#include "engine/authoring/create.h"
#include "engine/authoring/physics/flat.h"
#include "engine/authoring/rigs/vehicle.h"
#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/scene_builder.h"
#include "engine/script/behaviours.h"
#include "tests/authoring/fixtures.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

Scene parkedCar() {
    return must(insertScene(with(sceneOf(floorNode), "/Floor:shape.size=[1000, 1, 1000]"), newVehicle(), {})).scene;
}

/// The control is 0 until `from`, and again after `to`.
Scene worked(const Scene& scene, const AttributeInfo& control, double value, double from, double to = 100) {
    SceneBuilder draft(scene);
    for (const auto& [time, amount] : {std::pair(0.0, 0.0), {from, value}, {to, 0.0}})
        draft.edit(idIn(scene, "/Vehicle")).editTrack(control).put({time, amount, {Ease::Curve::Step}});
    return must(draft.freeze());
}

Vec3 axisOfCar(Played& played, int axis, double time) {
    return played.rotation("/Vehicle", time) * unitAxis(axis);
}

} // namespace

class VehicleTest : public QObject {
    Q_OBJECT

private slots:
    void itStandsLevelAndSleeps() {
        Played played(parkedCar());
        for (const double time : {0.2, 2.0}) {
            VERIFY_NEAR(played.position("/Vehicle", time), Vec3(0), 1e-3);
            VERIFY_NEAR(played.rotation("/Vehicle", time), noRotation, 1e-4);
        }
        QVERIFY(played.at(2).stateOf(played.occurrence("/Vehicle"))->sleeping);
        QCOMPARE(played.playback().worlds.front().bodies.size(), 1U + 5U);
        QVERIFY(played.playback().warnings.empty());
    }

    void itWakesDrivesStraightAndBrakesAtItsGrip() {
        Played played(worked(worked(parkedCar(), attr::vehicleThrottle, 1, 2, 7), attr::vehicleBrake, 1, 7));
        const double speed = played.velocity("/Vehicle", 7).x;
        VERIFY_NEAR(speed, 15, 0.5);
        const double grip = std::sqrt(1.6 * 0.5);
        VERIFY_NEAR(played.position("/Vehicle", 11) - played.position("/Vehicle", 7),
                    Vec3(speed * speed / (2 * grip * 9.81), 0, 0), 0.3);
        VERIFY_NEAR(played.position("/Vehicle", 11).z, 0, 0.02);
    }

    void itTurnsLeftOnTheCircleOfItsSteering() {
        Played played(worked(worked(parkedCar(), attr::vehicleThrottle, 0.3, 0), attr::vehicleSteer, 20, 0));
        const Vec3 centre(-1.25, 0, -2.5 / std::tan(glm::radians(20.0)));
        for (const double time : {3.0, 5.0})
            VERIFY_NEAR(distance(played.position("/Vehicle", time), centre), length(centre), 0.15);
        QVERIFY(played.position("/Vehicle", 5).z < -5);
    }

    void aSwerveAtSpeedDoesNotRollIt() {
        const Scene grippy = with(parkedCar(), "/Floor:collider.friction=1");
        Played played(worked(worked(grippy, attr::vehicleThrottle, 1, 0, 6), attr::vehicleSteer, 35, 6));
        for (int tenth = 60; tenth < 100; ++tenth)
            QVERIFY(axisOfCar(played, 1, tenth / 10.0).y > 0.99);
        QVERIFY(axisOfCar(played, 0, 8).z < -0.5);
    }

    void aBehaviourDrivesIt() {
        const Scene parked = parkedCar();
        SceneBuilder draft(parked);
        draft.edit(idIn(parked, "/Vehicle"))
            .set(attr::scriptSource,
                 std::string("function Script.Start(self) self.object:Set('vehicle.throttle', -1) end"));
        Played played(must(draft.freeze()), withLua({.threads = 0}));
        VERIFY_NEAR(played.velocity("/Vehicle", 2), Vec3(-6.1, 0, 0), 0.3);
    }

    void itDrivesInAFlatWorld() {
        const Scene driven = worked(parkedCar(), attr::vehicleThrottle, 1, 0);
        Played played(must(setDimensions(driven, driven.roots(), 2)));
        VERIFY_NEAR(played.velocity("/Vehicle", 2), Vec3(6.1, 0, 0), 0.3);
    }

    void theExampleStopsAtTheEndOfItsRoad() {
        Played played(must(openScene("resources/examples/vehicle.orrery")).scene);
        VERIFY_NEAR(played.position("/Vehicle", 12), Vec3(-10.9, 0, -4.6), 0.5);
        VERIFY_NEAR(played.velocity("/Vehicle", 12), Vec3(0), 0.05);
    }

    void theArmOfTheExampleMovesItsBlock() {
        Played played(must(openScene("resources/examples/robot_arm.orrery")).scene);
        QVERIFY(played.position("/Block", 5).y > 0.3);
        VERIFY_NEAR(played.position("/Block", 10), played.position("/High stand", 0) + Vec3(0, 0.135, 0), 0.005);
    }
};

ORRERY_SUITE(VehicleTest)

} // namespace orrery::test

#include "vehicle_test.moc"
