#include "tests/conformance/jointed.h"
#include "tests/support/suite.h"

#include <numbers>

namespace orrery::test::conformance {

/// What joints do in each backend, against answers from mechanics.
class JointsTest : public QObject {
    Q_OBJECT

    static constexpr double pi = std::numbers::pi;

    /// 2 m long, and let go from the horizontal.
    static Scene pendulum(std::string_view type) {
        return joined(type, {"/It:shape.type=sphere", "/It:shape.radius=0.05", "/It:position=2,0,0"});
    }
    static double pendulumPeriod() { return 1.18034 * 2 * pi * std::sqrt(2 / g); }

    static inline const std::string partner = R"({"id": 3, "name": "Other", "position": [0.8, 0, 0],
        "shape": {"type": "box"}, "body": {"type": "dynamic", "mass": 2}})";

    /// The least and the most along an axis, at the steps of that time.
    static std::pair<double, double> rangeOf(Tried& played, int axis, double from, double to) {
        const auto [least, most] = spanOf(from, to, [&](double time) { return played.position("/It", time)[axis]; });
        return {least, most};
    }

private slots:
    void initTestCase_data() { listTrials(); }

    void aFixedJointHoldsABodyOutAtArmsLength() {
        Tried played(joined("fixed", {"/It:position=3,0,1", "/It:rotation=10,20,30", "/It:body.velocity=0,0,5"}));
        VERIFY_NEAR(played.position("/It", 2), Vec3(3, 0, 1), 1e-4);
        VERIFY_NEAR(played.rotation("/It", 2), quatFromEuler({10, 20, 30}), 1e-4);
    }

    void weldedBodiesShareTheirMomentum() {
        Tried played(joined("fixed", {noGravity, "/Joint:joint.b=3", "/It:body.velocity=4,0,0"}, partner));
        VERIFY_NEAR(played.position("/It", 2), Vec3(4, 0, 0), rounding(1e-6));
        VERIFY_NEAR(played.position("/Other", 2), Vec3(4.8, 0, 0), rounding(1e-6));
    }

    void aPendulumFallsOnTimeAndKeepsItsLength() {
        for (const char* type : {"hinge", "point"}) {
            Tried played(pendulum(type));
            VERIFY_NEAR(played.position("/It", 0.25 * pendulumPeriod()), Vec3(0, -2, 0), 0.1);
            VERIFY_NEAR(rangeOf(played, 1, 0, pendulumPeriod()).first, -2, 0.001);
        }
    }

    void aPendulumKeepsItsPeriodAndItsEnergy() {
        for (const char* type : {"hinge", "point"}) {
            Tried played(pendulum(type));
            const double period = pendulumPeriod();
            VERIFY_NEAR(played.position("/It", 3.25 * period), Vec3(0, -2, 0), 0.1);
            VERIFY_NEAR(rangeOf(played, 1, 4.75 * period, 5.25 * period).second, 0, 0.02);
        }
    }

    void aDoublePendulumKeepsItsEnergy() {
        Tried played(joined("hinge", {"/It:shape.type=sphere", "/It:shape.radius=0.02", "/It:position=1,0,0"}, R"(
            {"id": 3, "name": "Other", "position": [2, 0, 0], "shape": {"type": "sphere", "radius": 0.02},
             "body": {"type": "dynamic", "mass": 2}},
            {"id": 4, "name": "Elbow", "type": "joint", "position": [1, 0, 0], "joint": {"type": "hinge", "a": 3, "b": 1}})"));
        double energy = 0;
        for (int step = 480; step < 960; ++step)
            for (const char* bob : {"/It", "/Other"})
                energy += std::pow(length(played.velocity(bob, step / 120.0)), 2) / 2 +
                          g * played.position(bob, step / 120.0).y;
        VERIFY_NEAR(energy / 480 / (3 * g), 0, 0.02);
    }

    void aLimbStopsSwingingOnlyWhileTwoOthersLieDown() {
        const std::string arm = floorNode + R"(,
            {"id": 1, "name": "Trunk", "position": [0, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic", "mass": 500}},
            {"id": 2, "name": "Arm", "position": [0.2, 0.7, 0], "shape": {"type": "sphere", "radius": 0.05}, "body": {"type": "dynamic"}},
            {"id": 3, "name": "Shoulder", "type": "joint", "position": [0, 0.9, 0], "joint": {"type": "point", "a": 2, "b": 1}})";
        const std::string leg = R"(,
            {"id": 4, "name": "Leg", "position": [1.1, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 5, "name": "Hip", "type": "joint", "position": [0.55, 0.5, 0], "joint": {"type": "point", "a": 4, "b": 1}})";
        Tried pendulum(sceneOf(arm));
        double widest = 0;
        for (int step = 1080; step < 1200; ++step)
            widest = std::max(widest, std::abs(pendulum.position("/Arm", step / 120.0).x));
        VERIFY_NEAR(widest, 0.2, 0.002);

        Tried ragdoll(sceneOf(arm + leg));
        QVERIFY(ragdoll.at(14).stateOf(ragdoll.occurrence("/Arm"))->sleeping);
    }

    void aPointJointSwingsInACone() {
        NEEDS_DEPTH();
        // At 45 degrees the pull inwards equals the weight.
        Tried played(joined("point", {"/It:shape.type=sphere", "/It:shape.radius=0.02", "/It:position=1,-1,0",
                                      fmt::format("/It:body.velocity=0,0,{}", std::sqrt(g))}));
        VERIFY_NEAR(played.position("/It", 3 * pi / std::sqrt(g)), Vec3(-1, -1, 0), 0.04);
    }

    void aHingeTurnsOnlyAboutItsAxisAndStopsAtEachLimit() {
        for (const auto& [side, angle] : {std::pair(1.0, -30.0), {-1.0, 60.0}}) {
            Tried played(joined("hinge", {fmt::format("/It:position={},0,1", side), "/Joint:joint.limited=true",
                                          "/Joint:joint.min_angle=-30", "/Joint:joint.max_angle=60"}));
            VERIFY_NEAR(played.rotation("/It", 2), quatFromEuler({0, 0, angle}), 1e-4);
            VERIFY_NEAR(played.position("/It", 2), quatFromEuler({0, 0, angle}) * Vec3(side, 0, 1), 1e-4);
        }
    }

    void aLimitAtHalfATurnHolds() {
        Tried played(joined("hinge", {"/Joint:joint.limited=true", "/Joint:joint.min_angle=-180",
                                      "/Joint:joint.max_angle=180", "/Joint:joint.motor=true"}));
        VERIFY_NEAR(played.rotation("/It", 3), quatFromEuler({0, 0, 180}), 1e-3);
    }

    void aSliderRunsDownItsAxisToItsLimit() {
        // Its axis dips by 30 degrees, towards +Z or else towards +X.
        const double heading = isFlat() ? 90 : 0;
        Tried played(joined("slider", {fmt::format("/Joint:rotation=30,{},0", heading), "/Joint:position=1,0,0",
                                       "/Joint:joint.limited=true", "/Joint:joint.max_travel=4"}));
        const Vec3 axis = quatFromEuler({30, heading, 0}) * Vec3(0, 0, 1);
        VERIFY_NEAR(played.velocity("/It", 1), axis * g / 2.0, rounding(1e-6));
        VERIFY_NEAR(played.position("/It", 3), axis * 4.0, 1e-4);
        VERIFY_NEAR(played.rotation("/It", 3), noRotation, rounding(1e-6));
    }

    void aMotorTurnsAnticlockwiseHoweverSlowly() {
        Tried played(joined("hinge", {"/Joint:joint.motor=true", "/Joint:joint.motor_spin=1", "/It:position=1,0,0"}));
        VERIFY_NEAR(played.rotation("/It", 6), quatFromEuler({0, 0, 6}), 1e-4);
    }

    void aMotorExertsNoMoreThanItsStrength() {
        // A cube of 2 kg has an inertia of 1/3.
        Tried turned(joined("hinge", {"/Joint:joint.motor=true", "/Joint:joint.motor_torque=0.1"}));
        VERIFY_NEAR(turned.rotation("/It", 2), quatFromEuler({0, 0, glm::degrees(0.6)}), 0.003);

        const Scene lift = joined("slider", {axisUp, "/Joint:joint.motor=true", "/Joint:joint.motor_speed=0.5"});
        VERIFY_NEAR(Tried(lift).velocity("/It", 2), Vec3(0, 0.5, 0), rounding(1e-9));
        VERIFY_NEAR(Tried(with(lift, "/Joint:joint.motor_force=10")).velocity("/It", 2), Vec3(0, 10 - 2 * g, 0),
                    rounding(1e-6));
    }

    void aMotorBetweenFreeBodiesDrivesThemApart() {
        // In a plane, a slider along the normal runs along its X axis instead.
        const Vec3 axis = unitAxis(isFlat() ? 0 : 2);
        const std::string behind = fmt::format("/Other:position={},0,{}", -3 * axis.x, -3 * axis.z);
        Tried played(joined("slider", {noGravity, "/Joint:joint.b=3", behind, "/Joint:joint.motor=true"}, partner));
        VERIFY_NEAR(played.velocity("/It", 1), 0.5 * axis, rounding(1e-9));
        VERIFY_NEAR(played.velocity("/Other", 1), -0.5 * axis, rounding(1e-9));
    }

    void aSpringHasItsPeriodAndKeepsItsSwing() {
        Tried played(joined("spring", {axisUp, "/Joint:joint.stiffness=50", "/Joint:joint.damping=0"}));
        const double sag = 2 * g / 50;
        const double period = 2 * pi * std::sqrt(2.0 / 50);
        VERIFY_NEAR(played.position("/It", 5.25 * period), Vec3(0, -sag, 0), 0.02);
        const auto [lowest, highest] = rangeOf(played, 1, 5 * period, 6 * period);
        VERIFY_NEAR(lowest, -2 * sag, 0.001);
        VERIFY_NEAR(highest, 0, 0.001);
    }

    void aDampedSpringOfAnyStiffnessSettlesAtItsSag() {
        for (const double stiffness : {50.0, 5e3, 1e8}) {
            Tried played(joined(
                "spring", {axisUp, fmt::format("/Joint:joint.stiffness={}", stiffness), "/Joint:joint.damping=16"}));
            VERIFY_NEAR(played.position("/It", 4).y * stiffness, -2 * g, 0.02);
        }
    }

    void aChainCarriesAHeavyWeight() {
        std::string chain;
        for (int link = 1; link <= 8; ++link)
            chain +=
                fmt::format(R"({0}{{"id": {1}, "name": "Link{2}", "position": [0, -{2}, 0], "shape": {{"type": "box"}},
                                        "body": {{"type": "dynamic", "mass": {3}}}}},
                                    {{"id": {4}, "name": "Pin{2}", "type": "joint", "position": [0, {5}, 0],
                                      "joint": {{"type": "point", "a": {1}, "b": {6}}}}})",
                            link > 1 ? "," : "", 10 + link, link, link == 8 ? 100 : 1, 20 + link, 0.5 - link,
                            link > 1 ? 9 + link : 1);
        Tried played(joined("point", {"/Link8:body.velocity=2,0,0"}, chain));
        for (const double time : {2.0, 4.0, 6.0, 8.0}) {
            const Vec3 weight = played.position("/Link8", time);
            VERIFY_NEAR(length(weight), 8, 0.025);
            const double speed = length(played.velocity("/Link8", time));
            VERIFY_NEAR(speed * speed / 2 + g * (weight.y + 8), 2, 0.35);
        }
        Tried overloaded(joined("point", {"/Link8:body.velocity=2,0,0", "/Link8:body.mass=1000"}, chain));
        VERIFY_NEAR(length(overloaded.position("/Link8", 8)), 8, 0.3);
    }

    void aLightRopeSwingsAWeightWithoutGainingEnergy() {
        std::string rope;
        for (int link = 1; link <= 15; ++link)
            rope += fmt::format(R"({0}{{"id": {1}, "name": "Link{2}", "position": [{3}, 0, 0],
                                       "shape": {{"type": "box", "size": [0.1, 0.03, 0.03]}},
                                       "body": {{"type": "dynamic", "mass": {4}}}}},
                                   {{"id": {5}, "name": "Pin{2}", "type": "joint", "position": [{6}, 0, 0],
                                     "joint": {{"type": "point", "a": {1}, "b": {7}}}}})",
                                link > 1 ? "," : "", 10 + link, link, 0.05 + 0.1 * link, link == 15 ? 5 : 0.1,
                                30 + link, 0.1 * link, link > 1 ? 9 + link : 1);
        Tried played(
            joined("point", {"/It:position=0.05,0,0", "/It:shape.size=0.1,0.03,0.03", "/It:body.mass=0.1"}, rope));
        for (int tenth = 10; tenth <= 80; ++tenth) {
            const Vec3 weight = played.position("/Link15", tenth / 10.0);
            QVERIFY(weight.y < 0.05);
            QVERIFY(length(weight) < 1.65);
        }
    }

    void aJointBreaksOnlyAboveTheForceThatItCarries() {
        for (const char* type : {"fixed", "point", "hinge", "slider"}) {
            const Scene scene = joined(type, {"/It:position=0,-1,0"});
            VERIFY_NEAR(Tried(with(scene, "/Joint:joint.break_force=19.7")).position("/It", 1), Vec3(0, -1, 0),
                        rounding(1e-6));
            VERIFY_NEAR(Tried(with(scene, "/Joint:joint.break_force=19.5")).velocity("/It", 1).y, -g, 0.1);
        }
    }

    void joinedBodiesCollideOnlyIfAsked() {
        const Scene scene = joined("slider",
                                   {noGravity, "/Joint:joint.b=3", "/Joint:rotation=0,90,0", "/Other:position=2,0,0",
                                    "/It:body.velocity=2,0,0"},
                                   partner);
        VERIFY_NEAR(Tried(scene).velocity("/Other", 1), Vec3(0), rounding(1e-9));
        VERIFY_NEAR(Tried(with(scene, "/Joint:joint.collides=true")).velocity("/Other", 1), Vec3(1, 0, 0), 0.05);
        VERIFY_NEAR(Tried(with(scene, "/Joint:despawn=0.2")).velocity("/Other", 1), Vec3(1, 0, 0), 0.05);
    }

    void aKeyedBodyDragsASleeperAlong() {
        Tried played(joined("fixed", {"/Joint:joint.b=3"}, R"(
            {"id": 3, "name": "Crane", "shape": {"type": "box"}, "body": {"type": "kinematic"}, "tracks": {"position": [
                {"time": 3, "value": [0, 2, 0]}, {"time": 5, "value": [4, 2, 0]}]}})"));
        QVERIFY(played.at(2.9).stateOf(played.occurrence("/It"))->sleeping);
        VERIFY_NEAR(played.position("/It", 4), Vec3(2, 0, 0), 1e-4);
    }

    void aJointAgreesWithLockedAxes() {
        Tried played(joined("hinge", {"/It:position=1,0,0", "/It:body.lock_position=z", "/It:body.lock_rotation=xy"}));
        Tried unlocked(joined("hinge", {"/It:position=1,0,0"}));
        VERIFY_NEAR(played.position("/It", 2), unlocked.position("/It", 2), rounding(1e-6));
    }
};

ORRERY_SUITE(JointsTest)

} // namespace orrery::test::conformance

#include "joints_test.moc"
