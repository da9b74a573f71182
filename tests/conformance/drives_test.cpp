#include "engine/authoring/animation/keys.h"
#include "engine/scene/attributes/joint.h"
#include "tests/conformance/jointed.h"
#include "tests/support/suite.h"

namespace orrery::test::conformance {

/// Servos, gearing and what resists a joint, against answers from mechanics.
class DrivesTest : public QObject {
    Q_OBJECT

    /// A level bar of 2 kg and 1 m, hinged at one end.
    static Scene bar(Assignments assignments) {
        return withAll(joined("hinge", {"/It:position=0.5,0,0", "/It:shape.size=1,0.05,0.05"}), assignments);
    }

    static Scene keyed(const Scene& scene, const AttributeInfo& attribute, std::vector<Key> keys) {
        return must(setTrack(scene, idIn(scene, "/Joint"), attribute, std::move(keys)));
    }

    static inline const std::string secondWheel = R"(
        {"id": 3, "name": "Other", "position": [3, 0, 0], "shape": {"type": "box"}, "body": {"type": "dynamic", "mass": 2}},
        {"id": 4, "name": "Gear", "type": "joint", "position": [3, 0, 0],
         "joint": {"type": "hinge", "a": 3, "follows": 2, "follow_ratio": -3}})";

private slots:
    void initTestCase_data() { listTrials(); }

    void aServoHoldsItsStartAndReportsTheLoad() {
        Tried played(bar({"/Joint:joint.servo=true", "/Joint:joint.angle=45"}));
        for (const double time : {0.1, 3.0}) {
            const JointState state = jointAt(played, time);
            VERIFY_NEAR(degreesAt(played, time), 45, 1e-3);
            VERIFY_NEAR(state.efforts[AboutZ], g * std::sqrt(0.5), 0.01);
            VERIFY_NEAR(Vec3(state.force), Vec3(0, 2 * g, 0), 0.01);
            VERIFY_NEAR(Vec3(state.torque), Vec3(0, 0, g * std::sqrt(0.5)), 0.01);
            VERIFY_NEAR(state.error, 0, 1e-6);
        }
        QVERIFY(played.at(3).stateOf(played.occurrence("/It"))->sleeping);
    }

    void aServoFollowsKeysWithoutLagThroughWholeTurns() {
        Tried played(keyed(bar({"/Joint:joint.servo=true"}), attr::jointTargetAngle, {{1, 0.0}, {5, 720.0}}));
        VERIFY_NEAR(degreesAt(played, 4), 540, 0.05);
        VERIFY_NEAR(glm::degrees(jointAt(played, 4).speeds[AboutZ]), 180, 0.5);
        VERIFY_NEAR(degreesAt(played, 6), 720, 1e-3);
    }

    void aServoOfAnyStrengthArrivesWithoutOvershoot() {
        for (const char* strength :
             {"joint.motor_torque=11", "joint.motor_torque=1000", "joint.effort_limited=false"}) {
            for (const double target : {-80.0, 170.0}) {
                Tried played(bar({"/Joint:joint.servo=true", fmt::format("/Joint:{}", strength),
                                  fmt::format("/Joint:joint.target_angle={}", target)}));
                const Range span = spanOf(0, 5, [&](double time) { return degreesAt(played, time); });
                VERIFY_NEAR(target < 0 ? span.min : span.max, target, 0.1);
                VERIFY_NEAR(degreesAt(played, 5), target, 0.01);
            }
        }
    }

    void aWeakServoSagsUntilItsTorqueIsEnough() {
        Tried played(
            bar({"/Joint:joint.servo=true", "/Joint:joint.motor_torque=4.905", "/Joint:joint.turn_damping=0.2"}));
        VERIFY_NEAR(degreesAt(played, 20), -60, 0.1);
        VERIFY_NEAR(jointAt(played, 20).efforts[AboutZ], 4.905, 1e-3);
    }

    void aServoKeepsToItsTopSpeedAndItsLimits() {
        Tried played(joined("slider", {axisUp, "/Joint:joint.servo=true", "/Joint:joint.target_travel=5",
                                       "/Joint:joint.max_speed=0.5", "/Joint:joint.limited=true"}));
        VERIFY_NEAR(played.position("/It", 1).y, 0.5, 0.01);
        VERIFY_NEAR(played.position("/It", 4).y, 1, 1e-4);
        VERIFY_NEAR(jointAt(played, 1).efforts[AlongZ], 2 * g, 0.01);
    }

    void aSoftServoSagsByTheLoadOverItsStiffness() {
        Tried played(
            joined("slider", {axisUp, "/Joint:joint.servo=true", "/Joint:joint.target_travel=1",
                              "/Joint:joint.servo_slide_stiffness=80", "/Joint:joint.servo_slide_damping=25"}));
        VERIFY_NEAR(played.position("/It", 5).y, 1 - 2 * g / 80, 1e-4);
    }

    void armatureAddsToTheInertiaThatATorqueTurns() {
        Tried played(joined("hinge", {"/Joint:joint.added_torque=2", "/Joint:joint.armature=1"}));
        VERIFY_NEAR(jointAt(played, 2).speeds[AboutZ], 4 / (1 + cubeInertia), 1e-4);
        VERIFY_NEAR(jointAt(played, 2).efforts[AboutZ], 2, 1e-5);
    }

    void dampingSetsTheTerminalSpeed() {
        Tried played(joined("hinge", {"/Joint:joint.added_torque=2", "/Joint:joint.turn_damping=0.05"}));
        VERIFY_NEAR(glm::degrees(jointAt(played, 3).speeds[AboutZ]), 40, 1e-3);
    }

    void dryFrictionHoldsWhatItCanAndSlowsTheRest() {
        Tried held(joined("slider", {axisUp, "/Joint:joint.friction_force=20"}));
        VERIFY_NEAR(held.position("/It", 2).y, 0, 1e-6);
        Tried sliding(joined("slider", {axisUp, "/Joint:joint.friction_force=10"}));
        VERIFY_NEAR(sliding.velocity("/It", 1).y, 5 - g, 1e-3);
    }

    void aBrakeStopsASpinOnTime() {
        Tried played(joined("hinge", {"/It:body.angular_velocity=0,0,180", "/Joint:joint.brake=1"}));
        VERIFY_NEAR(degreesAt(played, 2), 90 * std::numbers::pi * cubeInertia, 1);
    }

    void aTorsionSpringSwingsAboutItsRest() {
        Tried played(joined("hinge", {"/Joint:joint.turn_stiffness=0.1", "/Joint:joint.rest_angle=20"}));
        VERIFY_NEAR(degreesAt(played, std::numbers::pi * std::sqrt(cubeInertia / glm::degrees(0.1))), 40, 0.05);
    }

    void gearsShareTheirInertia() {
        Tried played(joined("hinge", {"/Joint:joint.added_torque=1"}, secondWheel));
        VERIFY_NEAR(jointAt(played, 2).speeds[AboutZ], 2 / (10 * cubeInertia), 1e-4);
        VERIFY_NEAR(degreesAt(played, 9, "/Gear"), -3 * degreesAt(played, 9), 1e-3);
    }

    void aPinionLiftsARack() {
        Tried played(joined("hinge",
                            {"/Joint:joint.motor=true", "/Gear:joint.type=slider", "/Gear:rotation=-90,0,0",
                             "/Gear:joint.follow_ratio=0.002"},
                            secondWheel));
        VERIFY_NEAR(played.position("/Other", 2).y, 0.36, 1e-3);
        VERIFY_NEAR(jointAt(played, 2).efforts[AboutZ], 2 * g * glm::degrees(0.002), 0.01);
    }

    void gearsOnAFreeBodyKeepItsAngularMomentum() {
        Tried played(joined("hinge",
                            {noGravity, "/Joint:joint.motor=true", "/Joint:joint.b=5", "/Gear:joint.b=5",
                             "/Gear:position=0,0,0", "/Other:position=0,0,0", R"(/Other:collider.trigger=true)"},
                            secondWheel + R"(, {"id": 5, "name": "Frame", "shape": {"type": "box"},
                                               "body": {"type": "dynamic", "mass": 2}})"));
        // Three equal bodies, which turn at w, w + 90 and w - 270.
        VERIFY_NEAR(glm::degrees(played.at(1).stateOf(played.occurrence("/Frame"))->angularVelocity.z), 60, 0.01);
    }

    void aFollowerStartsWhereItsLeaderPutsIt() {
        Tried played(joined("hinge", {"/Joint:joint.angle=100", "/Gear:joint.follow_offset=30"}, secondWheel));
        VERIFY_NEAR(degreesAt(played, 0, "/Gear"), -270, 1e-9);
        VERIFY_NEAR(played.rotation("/Other", 1), quatFromEuler({0, 0, -270}), 1e-6);
    }

    void aWeldBreaksByTorque() {
        for (const double limit : {9.7, 9.9}) {
            Tried played(bar({"/Joint:joint.type=fixed", fmt::format("/Joint:joint.break_torque={}", limit)}));
            QCOMPARE(played.at(1).jointStateOf(played.occurrence("/Joint")).has_value(), limit > g);
        }
    }

    void limitsMayPassHalfATurn() {
        Tried played(joined("hinge", {"/Joint:joint.max_angle=500", "/Joint:joint.limited=true",
                                      "/Joint:joint.angle=400", "/Joint:joint.motor=true"}));
        VERIFY_NEAR(degreesAt(played, 1), 490, 0.5);
        VERIFY_NEAR(degreesAt(played, 3), 500, 0.01);
    }
};

ORRERY_SUITE(DrivesTest)

} // namespace orrery::test::conformance

#include "drives_test.moc"
