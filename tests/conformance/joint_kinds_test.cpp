#include "tests/conformance/jointed.h"
#include "tests/support/suite.h"

namespace orrery::test::conformance {

/// Cones, tethers, wheels and custom joints, against answers from mechanics.
class JointKindsTest : public QObject {
    Q_OBJECT

    static Scene bob(std::string_view type, Assignments assignments) {
        return withAll(joined(type, {"/It:shape.type=sphere", "/It:shape.radius=0.05", "/It:position=0,-1,0"}),
                       assignments);
    }

    /// 1,000 kg on wheels 2.5 m apart, which faces along -X and steers with the front ones.
    static Scene car(Assignments assignments) {
        std::string nodes = floorNode + R"(, {"id": 1, "name": "Car", "position": [0, 0.5, 0],
            "shape": {"type": "box", "size": [3, 0.3, 1]}, "body": {"type": "dynamic", "mass": 1000, "vehicle": true}})";
        for (int wheel = 0; wheel < (isFlat() ? 2 : 4); ++wheel)
            nodes += fmt::format(R"(,
                {{"id": {0}, "name": "Wheel{1}", "position": [{2}, 0.3, {3}], "shape": {{"type": "sphere", "radius": 0.3}},
                 "body": {{"type": "dynamic", "mass": 10}}, "collider": {{"friction": 2}}}},
                {{"id": 1{0}, "name": "Axle{1}", "type": "joint", "position": [{2}, 0.3, {3}],
                 "joint": {{"type": "wheel", "a": {0}, "b": 1, "throttled": true, "motor_torque": 300, "max_spin": 900,
                           "steer_share": {4}, "brake_torque": 100}}}})",
                                 wheel + 2, wheel, wheel % 2 ? 1.25 : -1.25, wheel < 2 ? 0.8 : -0.8, 1 - wheel % 2);
        return withAll(sceneOf(nodes), assignments);
    }

private slots:
    void initTestCase_data() { listTrials(); }

    void aConeStopsTheSwingInAnyDirection() {
        for (const double limit : {2.0, 30.0, 120.0}) {
            Tried played(bob("cone", {"/Joint:rotation=90,0,0", fmt::format("/Joint:joint.swing_limit={}", limit),
                                      "/It:body.velocity=7,0,4"}));
            const double highest = spanOf(0, 1, [&](double time) { return played.position("/It", time).y; }).max;
            VERIFY_NEAR(glm::degrees(std::acos(-highest)), limit, 0.1);
        }
    }

    void aConeStopsTheTwist() {
        Tried played(joined("cone", {"/Joint:joint.limited=true", "/It:body.angular_velocity=0,0,-200"}));
        VERIFY_NEAR(played.rotation("/It", 1), quatFromEuler({0, 0, -45}), 1e-4);
    }

    void aRopeLetsABodyFallUntilItIsTaut() {
        Tried played(bob("distance", {"/Joint:joint.length=3"}));
        VERIFY_NEAR(played.position("/It", 0.5).y, -1 - g / 8, 0.025);
        VERIFY_NEAR(played.position("/It", 2).y, -3, 1e-4);
        VERIFY_NEAR(Vec3(jointAt(played, 2).force), Vec3(0, 2 * g, 0), 0.01);
        VERIFY_NEAR(jointAt(played, 2).coordinates[AlongZ], 3, 1e-4);
    }

    void aRodPushesWhereARopeGoesSlack() {
        const auto nearest = [](std::string_view tether) {
            Tried played(bob("distance", {"/It:position=0.1,1,0", tether}));
            return spanOf(0, 1, [&](double time) { return length(played.position("/It", time)); }).min;
        };
        VERIFY_NEAR(nearest("/Joint:joint.tether=rope"), 0.1, 0.01);
        VERIFY_NEAR(nearest("/Joint:joint.tether=rod"), std::sqrt(1.01), 1e-4);
        VERIFY_NEAR(nearest("/Joint:joint.min_length=0.5"), 0.5, 1e-3);
    }

    void aBodyWhirledOnARopeKeepsItsSpeed() {
        Tried played(bob("distance", {noGravity, "/It:position=0,-0.2,0", "/It:body.velocity=20,0,0"}));
        VERIFY_NEAR(length(played.velocity("/It", 3)), 20, 0.2);
        VERIFY_NEAR(length(played.position("/It", 3)), 0.2, 1e-4);
    }

    void aSpringBetweenTwoPointsSagsByTheWeight() {
        Tried played(
            joined("distance", {"/It:position=0,-2,0", "/Joint:joint.attachment=0,0.5,0", "/Joint:joint.length=1",
                                "/Joint:joint.tether=spring", "/Joint:joint.damping=28"}));
        VERIFY_NEAR(played.position("/It", 4).y, -1.5 - 2 * g / 100, 1e-4);
    }

    void aCarSettlesOnItsSuspensionAndSleeps() {
        Tried played(car({}));
        const double pace = 2 * std::numbers::pi * 1.5;
        VERIFY_NEAR(played.position("/Car", 8), Vec3(0, 0.5 - g / pace / pace, 0), 2e-3);
        QVERIFY(played.at(8).stateOf(played.occurrence("/Car"))->sleeping);
    }

    void aCarGathersSpeedByItsTorqueUpToItsTopSpin() {
        Tried played(car({"/Car:vehicle.throttle=0.5", "/Car:vehicle.brake=0.5"}));
        const double wheels = isFlat() ? 2 : 4;
        const double acceleration = wheels * (150 - 50) / 0.3 / (1000 + wheels * 14);
        VERIFY_NEAR(played.velocity("/Car", 3).x - played.velocity("/Car", 2).x, -acceleration, 0.02);
        VERIFY_NEAR(played.velocity("/Car", 10), Vec3(-glm::radians(900.0) * 0.3, 0, 0), 0.02);
    }

    void aCarTurnsAboutAPointOnItsRearAxle() {
        NEEDS_DEPTH();
        Tried played(car({"/Car:vehicle.throttle=0.03", "/Car:vehicle.steer=30"}));
        const double radius = 2.5 / std::tan(glm::radians(30.0));
        VERIFY_NEAR(degreesAt(played, 2, "/Axle0", AboutY), glm::degrees(std::atan(2.5 / (radius - 0.8))), 0.01);
        for (const double time : {6.0, 12.0})
            VERIFY_NEAR(distance(played.position("/Wheel1", time), Vec3(1.25, 0.3, radius)), radius - 0.8, 0.05);
    }

    void aCustomJointIsLockedLimitedOrFreeOnEachAxis() {
        Tried played(joined("custom", {"/Joint:joint.along_x=free", "/Joint:joint.along_y=limited",
                                       "/It:body.velocity=1,0,1", "/It:body.angular_velocity=50,50,50"}));
        VERIFY_NEAR(played.position("/It", 3), Vec3(3, -1, 0), 1e-4);
        VERIFY_NEAR(played.rotation("/It", 3), noRotation, 1e-6);
    }

    void aCustomJointTurnsWithoutEndAboutAnyOneAxis() {
        NEEDS_DEPTH();
        for (int axis = 0; axis < 3; ++axis) {
            Tried played(joined("custom", {fmt::format("/Joint:joint.about_{}=motor", "xyz"[axis]),
                                           "/Joint:joint.motor_spins=100,100,100"}));
            VERIFY_NEAR(degreesAt(played, 4, "/Joint", AboutX + static_cast<std::size_t>(axis)), 400, 1);
            VERIFY_NEAR(played.rotation("/It", 4), rotationAbout(unitAxis(axis), 400), 0.02);
        }
    }

    void aCustomJointServesAllSixAxes() {
        NEEDS_DEPTH();
        Scene scene = joined("custom", {"/Joint:joint.target_offsets=1,2,3", "/Joint:joint.target_angles=100,-50,200"});
        for (const char* axis : {"along_x", "along_y", "along_z", "about_x", "about_y", "about_z"})
            scene = with(scene, fmt::format("/Joint:joint.{}=servo", axis));
        Tried played(scene);
        VERIFY_NEAR(played.position("/It", 3), Vec3(1, 2, 3), 1e-4);
        VERIFY_NEAR(played.rotation("/It", 3),
                    rotationAbout(unitAxis(0), 100) * rotationAbout(unitAxis(1), -50) * rotationAbout(unitAxis(2), 200),
                    1e-4);
    }

    void aBalloonPullsItsStringUp() {
        Tried played(
            bob("distance", {"/It:position=0,0.5,0", "/Joint:joint.length=2", "/It:body.gravity_factor=-0.5"}));
        VERIFY_NEAR(Vec3(jointAt(played, 3).force), Vec3(0, -g, 0), 0.01);
    }

    void aGivenInertiaSetsThePeriod() {
        Tried played(bob("hinge", {"/It:body.inertia=[4,4,4,0,0,0]", "/Joint:joint.angle=5"}));
        VERIFY_NEAR(degreesAt(played, 2 * std::numbers::pi * std::sqrt(3 / g) * 1.0005 / 4), 0, 0.05);
    }

    void linksWithoutShapesOrMassPassMotionOn() {
        NEEDS_DEPTH();
        Tried gimbals(sceneOf(R"(
            {"id": 1, "name": "It", "position": [0.5, -0.7, 0.5], "shape": {"type": "sphere", "radius": 0.01},
             "body": {"type": "dynamic", "velocity": [1, 0, -1]}},
            {"id": 2, "name": "Joint", "type": "joint", "joint": {"type": "hinge", "a": 1, "b": 3}},
            {"id": 3, "name": "Cross", "body": {"type": "dynamic", "mass": 1e-6, "inertia": [1e-9, 1e-9, 1e-9, 0, 0, 0]}},
            {"id": 4, "name": "Outer", "type": "joint", "rotation": [0, 90, 0], "joint": {"type": "hinge", "a": 3}})"));
        QCOMPARE(fmt::to_string(fmt::join(gimbals.playback().warnings, "")), "");
        const auto energy = [&](double time) {
            return std::pow(length(gimbals.velocity("/It", time)), 2) / 2 + g * gimbals.position("/It", time).y;
        };
        const Range span = spanOf(0, 5, energy);
        VERIFY_NEAR(span.min, energy(0), 0.15);
        VERIFY_NEAR(span.max, energy(0), 0.15);
    }
};

ORRERY_SUITE(JointKindsTest)

} // namespace orrery::test::conformance

#include "joint_kinds_test.moc"
