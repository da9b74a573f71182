#include "tests/conformance/encounters.h"
#include "tests/support/suite.h"

namespace orrery::test::conformance {

/// Characters among bodies and among each other.
class CrowdTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view capsule = R"("type": "capsule", "radius": 0.3, "height": 1.8)";

    static std::string walker(int id, std::string_view name, const Vec3& feet, double speed,
                              std::string_view more = {}) {
        return thing(id, name, feet + Vec3(0, 0.9, 0), capsule,
                     fmt::format(R"("type": "character", "velocity": [{}, 0, 0])", speed), more);
    }

    /// `/Hero` on the floor at the origin, 0.6 m wide, whose mass is not set.
    static Scene stage(double speed, const std::string& others, std::string_view more = {}) {
        return sceneOf(floorNode + walker(1, "Hero", Vec3(0), speed, more) + others);
    }

    /// Its near side is at x = 1.1.
    static std::string crate(double mass, double height = 0.8) {
        return thing(2, "Crate", {1.5, height / 2, 0}, boxOf(0.8, height, 0.8), dynamicOf(mass));
    }

    /// A block 1.2 m long that glides towards +X, whatever it meets.
    static std::string truck(double mass, double speed) {
        return thing(3, "Truck", {-1.5, 0.7, 0}, boxOf(1.2, 1, 2),
                     dynamicOf(mass, {speed, 0, 0}) + R"(, "lock_position": "y", "lock_rotation": "xyz")");
    }

    /// A plank 6 m long, whose top is 1 m up, on a hinge that stops at 10 degrees.
    static std::string seesaw(double mass) {
        return thing(2, "Plank", {0, 0.95, 0}, boxOf(6, 0.1, 1), dynamicOf(mass)) +
               R"(, {"id": 9, "type": "joint", "position": [0, 0.95, 0],
            "joint": {"type": "hinge", "a": 2, "limited": true, "min_angle": -10, "max_angle": 10}})";
    }

    /// `/Hero` in the middle of `/Raft`, which is 12 m long and lies on a floor without friction.
    static Scene afloat(double speed, double mass, const std::string& others = {}, std::string_view more = {}) {
        return with(sceneOf(floorNode + walker(1, "Hero", {0, 0.2, 0}, speed, more) +
                            thing(2, "Raft", {0, 0.1, 0}, boxOf(12, 0.2, 2), dynamicOf(mass)) + others),
                    "/Floor:collider.friction=0");
    }

    static double tiltOf(Watched& played, double time) { return eulerFromQuat(played.rotation("/Plank", time)).z; }

    static int stepsInTheAir(Watched& played, double from, double to) {
        int count = 0;
        for (int step = static_cast<int>(from * 120); step <= to * 120; ++step)
            count += played.state("/Hero", step / 120.0).grounded ? 0 : 1;
        return count;
    }

private slots:
    void initTestCase_data() { listTrials(); }

    void itPushesWhatIsLightAtItsOwnPace() {
        for (const double mass : {0.05, 2.0, 30.0}) {
            for (const double rate : {60, 120, 960}) {
                Watched played(with(stage(1, crate(mass, 0.5)), fmt::format("/:physics_hz={}", rate)));
                VERIFY_NEAR(played.position("/Hero", 4), Vec3(4, 0.9, 0), 0.03);
                VERIFY_NEAR(played.position("/Crate", 4).x - played.position("/Hero", 4).x, 0.7, 0.01);
                QCOMPARE(stepsInTheAir(played, 0.1, 4), 0);
            }
        }
    }

    void itIsStoppedByWhatItsWeightCannotSlide() {
        // At a friction of 0.5, a weight slides twice its own mass.
        for (const double mass : {200.0, 5000.0}) {
            Watched played(stage(1, crate(mass, 0.5)));
            VERIFY_NEAR(played.position("/Hero", 2).x, 0.8, 0.08);
            VERIFY_NEAR(played.position("/Crate", 5), played.position("/Crate", 2), 0.002);
            VERIFY_NEAR(played.velocity("/Hero", 5), Vec3(0), 0.002);
        }
        VERIFY_NEAR(Watched(with(stage(0.04, crate(120, 0.5)), "/Hero:position=0.78,0.9,0")).velocity("/Crate", 2).x,
                    0.04, 0.001);
        const Scene scene = stage(1, crate(120, 0.5));
        QVERIFY(Watched(scene).position("/Crate", 4).x > 4);
        QVERIFY(Watched(with(scene, "/Hero:body.mass=40")).position("/Crate", 4).x < 1.55);
        QVERIFY(Watched(with(scene, "/Hero:body.density=50")).position("/Crate", 4).x < 1.55);
    }

    void itKicksALowLightThingAndClimbsALowHeavyOne() {
        Watched kicking(stage(2, thing(2, "Ball", {1, 0.11, 0}, ballOf(0.11), dynamicOf(0.4))));
        for (int tenth = 1; tenth <= 20; ++tenth)
            VERIFY_NEAR(kicking.position("/Hero", tenth / 10.0), Vec3(tenth / 5.0, 0.9, 0), 0.03);
        QVERIFY(kicking.position("/Ball", 2).x > 4.2);

        Watched climbing(stage(1, thing(2, "Slab", {2, 0.1, 0}, boxOf(2, 0.2, 2), dynamicOf(400))));
        VERIFY_NEAR(climbing.position("/Hero", 2), Vec3(2, 1.1, 0), 0.05);
        VERIFY_NEAR(climbing.position("/Hero", 4), Vec3(4, 0.9, 0), 0.05);
        VERIFY_NEAR(climbing.position("/Slab", 4), Vec3(2, 0.1, 0), 0.05);
    }

    void rubbleUnderItsFeetNeverFlingsIt() {
        for (const double size : {0.03, 0.05, 0.07}) {
            std::string rubble;
            for (int piece = 0; piece < 30; ++piece) {
                const Vec3 place = isFlat() ? Vec3(piece, 0, 0) : Vec3(piece / 3, 0, piece % 3 - 1);
                rubble += thing(10 + piece, "Piece", Vec3(1, size, 0) + 3 * size * place,
                                piece % 2 == 0 ? ballOf(size) : boxOf(2 * size, size, 2 * size), dynamicOf(0.5));
            }
            Watched played(stage(1.5, rubble));
            for (int tenth = 1; tenth < 30; ++tenth)
                QVERIFY(played.position("/Hero", (tenth + 1) / 10.0).x - played.position("/Hero", tenth / 10.0).x <
                        0.25);
            QVERIFY(played.position("/Hero", 3).x > 3.5);
        }
    }

    void itOpensAHingedDoor() {
        NEEDS_DEPTH();
        Watched played(stage(1, thing(2, "Door", {1, 1.05, 0}, boxOf(0.05, 2, 1.2), dynamicOf(25)) +
                                    R"(, {"id": 9, "type": "joint", "position": [1, 1.05, 0.6], "rotation": [90, 0, 0],
                                          "joint": {"type": "hinge", "a": 2, "limited": true, "min_angle": -100, "max_angle": 100}})"));
        VERIFY_NEAR(played.position("/Hero", 4), Vec3(4, 0.9, 0), 0.1);
        QVERIFY(played.position("/Door", 4).z > 0.5);
    }

    void charactersBlockEachOther() {
        const Scene scene = stage(1, walker(2, "Other", {2.6, 0, 0}, -1));
        Watched played(scene);
        VERIFY_NEAR(played.position("/Hero", 3).x, 1, 0.01);
        VERIFY_NEAR(played.position("/Other", 3).x, 1.6, 0.01);
        VERIFY_MENTIONS(played.events(3), "1.0 contact_begin /Hero /Other");
        Watched apart(with(with(scene, "/Other:collider.layer=3"), "/:ignored_layer_pairs=[[0,3]]"));
        VERIFY_NEAR(apart.position("/Hero", 3).x, 3, 1e-3);
    }

    void aBallNeitherCarriesItOffNorPassesThrough() {
        for (const auto& [radius, mass, speed] : {std::tuple(0.4, 0.2, 3.0), {0.11, 0.4, 5}, {0.02, 0.01, 300}}) {
            Watched played(stage(
                0, thing(2, "Ball", {-2, speed > 9 ? 1 : radius, 0}, ballOf(radius), dynamicOf(mass, {speed, 0, 0}))));
            VERIFY_NEAR(played.position("/Hero", 4), Vec3(0, 0.9, 0), 0.005);
            QVERIFY(played.position("/Ball", 4).x < 0);
            VERIFY_MENTIONS(played.events(4), "contact_begin /Hero /Ball");
        }
    }

    void anElasticBallBouncesOffIt() {
        Watched played(
            sceneOf(floorNode + walker(1, "Hero", Vec3(0), 0) +
                        thing(2, "Ball", {-2, 1, 0}, ballOf(0.1), dynamicOf(0.1, {40, 0, 0}), R"("material": 1,)"),
                    R"("materials": [{"id": 1, "restitution": 0.8}])"));
        VERIFY_NEAR(played.velocity("/Ball", 0.1).x, -32, 0.5);
    }

    void somethingHeavyShovesItUntilItsLegsHaveStoppedBoth() {
        // Together they go on at 2.7 m/s, and its weight slows their 800 kg by a tenth of g.
        Watched played(stage(0, truck(720, 3)));
        for (const double time : {0.5, 1.5, 4.0})
            VERIFY_NEAR(played.position("/Hero", time).x - played.position("/Truck", time).x, 0.9, 0.005);
        VERIFY_NEAR(played.velocity("/Hero", 1.2).x, 2.7 - 0.981, 0.1);
        VERIFY_NEAR(played.position("/Hero", 4).x, 2.7 * 2.7 / (2 * 0.981), 0.3);
        VERIFY_NEAR(played.velocity("/Hero", 4), Vec3(0), 0.002);
    }

    void aShovePassesThroughItToAWallOrAnotherCharacter() {
        Watched pinned(stage(0, truck(2000, 3) + thing(4, "Wall", {1.5, 1, 0}, boxOf(1, 2, 4), staticBody)));
        VERIFY_NEAR(pinned.position("/Hero", 2).x, 0.7, 0.005);
        QVERIFY(pinned.position("/Truck", 2).x < -0.195);

        Watched queued(stage(0, truck(2000, 3) + walker(4, "Other", {1, 0, 0}, 0)));
        VERIFY_NEAR(queued.position("/Hero", 2).x - queued.position("/Truck", 2).x, 0.9, 0.02);
        VERIFY_NEAR(queued.position("/Other", 2).x - queued.position("/Hero", 2).x, 0.6, 0.02);
    }

    void itHoldsABallOnASlopeWithoutCreeping() {
        Watched played(
            sceneOf(walker(1, "Hero", {0, 0.02, 0}, 0).substr(1) +
                    thing(2, "Slope", {0, -0.52, 0}, boxOf(20, 1, 9), staticBody, R"("rotation": [0, 0, -15],)") +
                    thing(3, "Ball", {-1, 0.79, 0}, ballOf(0.5), dynamicOf(50))));
        VERIFY_NEAR(played.position("/Hero", 2).x, 0, 0.02);
        VERIFY_NEAR(played.position("/Hero", 8), played.position("/Hero", 2), 1e-3);
    }

    void itBearsALoad() {
        Watched played(sceneOf(floorNode +
                               thing(1, "Hero", {0, 0.9, 0}, boxOf(0.6, 1.8, 0.6), R"("type": "character")") +
                               thing(2, "Safe", {0, 2.3, 0}, boxOf(0.5, 0.5, 0.5), dynamicOf(500))));
        VERIFY_NEAR(played.position("/Safe", 4), Vec3(0, 2.05, 0), 0.005);
        VERIFY_NEAR(played.position("/Hero", 4), Vec3(0, 0.9, 0), 0.005);
        QVERIFY(played.state("/Safe", 4).sleeping);
    }

    void itWeighsOnASeesaw() {
        for (const double plank : {1.0, 30.0}) {
            for (const double load : {70.0, 90.0}) {
                Watched played(sceneOf(walker(1, "Hero", {2, 1, 0}, 0).substr(1) + seesaw(plank) +
                                       thing(3, "Load", {-2, 1.2, 0}, boxOf(0.4, 0.4, 0.4), dynamicOf(load))));
                VERIFY_NEAR(tiltOf(played, 4), load < 80 ? -10 : 10, 0.5);
                // It hops when the plank that lifts it hits the stop, a little after a second.
                QCOMPARE(stepsInTheAir(played, 0.1, 1), 0);
                QCOMPARE(stepsInTheAir(played, 1, 2) > 0, load > 80);
            }
        }
        Watched crossing(sceneOf(walker(1, "Hero", {-2, 1, 0}, 1).substr(1) + seesaw(30)));
        VERIFY_NEAR(tiltOf(crossing, 1.5), 10, 0.5);
        VERIFY_NEAR(tiltOf(crossing, 4), -10, 0.5);
        // It has little grip until the plank has stopped falling away under it.
        VERIFY_NEAR(crossing.position("/Hero", 4).x - crossing.position("/Hero", 0.5).x, 3.5, 0.05);
    }

    void whatItStandsOnFeelsItsWeightAndComesToRest() {
        Watched played(sceneOf(floorNode + walker(1, "Hero", {1.5, 0.5, 0}, 0) + crate(2, 0.5)));
        VERIFY_NEAR(played.position("/Hero", 4), Vec3(1.5, 1.4, 0), 0.002);
        VERIFY_NEAR(played.state("/Hero", 4).contactForce, 80 * 9.81, 8);
        VERIFY_NEAR(played.state("/Crate", 4).contactForce, 162 * 9.81, 16);
        QVERIFY(played.state("/Crate", 4).sleeping);
    }

    void aRiderSharesABlowToItsSledAsFarAsItsSolesHold() {
        const Scene scene =
            afloat(0, 5, thing(3, "Block", {-7, 0.1, 0}, boxOf(0.2, 0.2, 0.2), dynamicOf(5, {4, 0, 0})));
        Watched rough(scene);
        for (const char* path : {"/Hero", "/Raft", "/Block"})
            VERIFY_NEAR(rough.velocity(path, 2).x, 5 * 4 / 90.0, 0.002);
        Watched slick(with(scene, "/Raft:collider.friction=0"));
        VERIFY_NEAR(slick.velocity("/Hero", 2).x, 0, 0.002);
        VERIFY_NEAR(slick.velocity("/Raft", 2).x, 2, 0.002);
    }

    void aRaftRecoilsWhileItWalksAndStopsWhenItStops() {
        for (const double mass : {0.2, 5.0, 80.0, 2000.0}) {
            Watched played(afloat(1, mass, "", R"("tracks": {"body.velocity": [
                {"time": 0, "value": [1, 0, 0], "ease": "step"}, {"time": 3, "value": [0, 0, 0]}]},)"));
            for (const double time : {0.5, 1.0, 2.9}) {
                VERIFY_NEAR(played.velocity("/Hero", time).x, mass / (80 + mass), 0.005);
                VERIFY_NEAR(played.velocity("/Raft", time).x, -80 / (80 + mass), 0.005);
            }
            VERIFY_NEAR(played.velocity("/Raft", 4), Vec3(0), 0.002);
            VERIFY_NEAR(played.position("/Raft", 4).x, -3 * 80 / (80 + mass), 0.07);
            QCOMPARE(stepsInTheAir(played, 0.1, 4), 0);
        }
    }

    void pushingCargoDoesNotDriveARaft() {
        for (const double raft : {2.0, 80.0}) {
            for (const double cargo : {20.0, 400.0}) {
                Watched played(
                    afloat(1, raft, thing(3, "Cargo", {1.5, 0.45, 0}, boxOf(0.8, 0.5, 0.8), dynamicOf(cargo))));
                const auto middleOf = [&](double time) {
                    return (80 * played.position("/Hero", time).x + raft * played.position("/Raft", time).x +
                            cargo * played.position("/Cargo", time).x) /
                           (80 + raft + cargo);
                };
                VERIFY_NEAR(middleOf(4), middleOf(0), 0.03);
                VERIFY_NEAR(played.position("/Cargo", 4).x - played.position("/Hero", 4).x, 0.7, 0.01);
                QCOMPARE(played.position("/Cargo", 4).x - played.position("/Raft", 4).x > 2, cargo < 160);
            }
        }
    }

    void walkingIntoItsCabinDoesNotDriveARaft() {
        Watched played(
            with(sceneOf(floorNode + walker(1, "Hero", {0, 0.2, 0}, 1) +
                         thing(2, "Raft", {0, 0.1, 0}, boxOf(12, 0.2, 2), dynamicOf(80), R"("children": [3],)") +
                         thing(3, "Cabin", {1.8, 0.6, 0}, boxOf(1, 1, 2), R"("type": "none")")),
                 "/Floor:collider.friction=0"));
        VERIFY_NEAR(played.position("/Hero", 4).x, 0.5, 0.02);
        VERIFY_NEAR(played.velocity("/Raft", 4), Vec3(0), 0.002);
    }

    void aLightPlankOnARoughFloorBearsItsWalk() {
        Watched played(with(afloat(1, 0.2), "/Floor:collider.friction=0.5"));
        VERIFY_NEAR(played.velocity("/Hero", 1), Vec3(1, 0, 0), 0.002);
        // The floor brings it to its pace at half of g.
        VERIFY_NEAR(played.position("/Raft", 3), Vec3(-1 / 9.81, 0.1, 0), 0.015);
    }

    void itPushesFromALightPlankWithoutFlingingIt() {
        for (const auto& [mass, time] : {std::pair(0.05, 6.0), {1, 3}}) {
            Watched played(with(afloat(1, mass, thing(3, "Cargo", {1.5, 0.45, 0}, boxOf(0.8, 0.5, 0.8), dynamicOf(60))),
                                "/Floor:collider.friction=0.5"));
            VERIFY_NEAR(played.velocity("/Cargo", time).x, 1, 0.02);
            VERIFY_NEAR(played.position("/Raft", time).x, 0, 0.05);
        }
    }

    void aKinematicChildStillPushesAnything() {
        for (const double width : {0.62, 0.8}) {
            Watched played(stage(1,
                                 crate(900) + thing(3, "Plough", {0, -0.4, 0}, boxOf(width, 0.8, width), kinematicBody),
                                 R"("children": [3],)"));
            VERIFY_NEAR(played.position("/Hero", 4), Vec3(4, 0.9, 0), 0.05);
            VERIFY_NEAR(played.position("/Crate", 4).x, 4.4 + width / 2, 0.05);
        }
    }

    void aFastThinWallDoesNotPassIt() {
        Watched played(stage(0, thing(2, "Wall", Vec3(0), boxOf(0.02, 3, 3), kinematicBody,
                                      trackOf("position", 0.5, {-5.2, 1.5, 0}, 0.6, {5, 1.5, 0}))));
        VERIFY_NEAR(played.position("/Hero", 1), Vec3(5.31, 0.9, 0), 0.002);
    }

    void itStaysGroundedInAFallingLift() {
        for (const char* ease : {"smooth", "linear"}) {
            Watched played(sceneOf(walker(1, "Hero", Vec3(0), 0).substr(1) +
                                   thing(2, "Lift", Vec3(0), boxOf(3, 0.2, 3), kinematicBody,
                                         trackOf("position", 0.5, {0, -0.1, 0}, 4.5, {0, -16.1, 0}, ease))));
            QCOMPARE(stepsInTheAir(played, 0.1, 5), 0);
            VERIFY_NEAR(played.position("/Hero", 2.5), Vec3(0, 0.9 - 8, 0), 0.002);
        }
    }

    void itTurnsByKeysBySpinAndByAScript() {
        const Quat quarter = quatFromEuler({0, 90, 0});
        Watched keyed(stage(1, "", trackOf("rotation", 1, Vec3(0), 3, {0, 180, 0})));
        QVERIFY(keyed.playback().warnings.empty());
        VERIFY_NEAR(keyed.rotation("/Hero", 2), quarter, 1e-9);
        VERIFY_NEAR(keyed.state("/Hero", 2).angularVelocity, radians(Vec3(0, 90, 0)), 1e-6);
        VERIFY_NEAR(keyed.position("/Hero", 2), Vec3(2, 0.9, 0), 0.002);

        Watched spun(with(stage(0, ""), "/Hero:body.angular_velocity=0,45,0"));
        VERIFY_NEAR(spun.rotation("/Hero", 2), isFlat() ? noRotation : quarter, 1e-9);
        Watched told(withScript(stage(0, ""), "/Hero",
                                "function Script.Start(self) self.object:Character():Turn(Vector3.up * 45) end"));
        VERIFY_NEAR(told.rotation("/Hero", 2), spun.rotation("/Hero", 2), 1e-9);

        Watched placed(withScript(stage(1, crate(2, 0.5), trackOf("rotation", 0, Vec3(0), 1, {0, -50, 0})), "/Hero", R"(
            function Script.Update(self)
                self.object:Set("rotation", Vector3.new(0, 45 * (Time.time + Time.deltaTime), 0))
                if Time.step > 1 and not self.object:Character():IsGrounded() then print("in the air") end
            end)"));
        QCOMPARE(placed.printed(2, placed.world()), "");
        VERIFY_NEAR(placed.rotation("/Hero", 2), quarter, 1e-9);
        VERIFY_NEAR(placed.position("/Crate", 2).x, 2.7, 0.02);
    }

    void itTurnsWithATurntableButNotInANarrowPassage() {
        NEEDS_DEPTH();
        Watched carried(sceneOf(walker(1, "Hero", {2, 0, 0}, 0).substr(1) +
                                thing(2, "Table", {0, -0.5, 0}, boxOf(6, 1, 6), kinematicBody,
                                      trackOf("rotation", 1, Vec3(0), 2, {0, 90, 0}))));
        VERIFY_NEAR(carried.position("/Hero", 3), Vec3(0, 0.9, -2), 0.002);
        VERIFY_NEAR(carried.rotation("/Hero", 3), quatFromEuler({0, 90, 0}), 1e-6);

        Watched hemmed(
            sceneOf(floorNode +
                    thing(1, "Hero", {0, 0.5, 0}, boxOf(2, 1, 0.5), R"("type": "character", "velocity": [1, 0, 0])",
                          trackOf("rotation", 0, Vec3(0), 1, {0, 90, 0})) +
                    thing(2, "Left", {0, 1, -0.9}, boxOf(6, 2, 1), staticBody) +
                    thing(3, "Right", {0, 1, 0.9}, boxOf(6, 2, 1), staticBody)));
        QVERIFY(eulerFromQuat(hemmed.rotation("/Hero", 1.5)).y < 10);
        VERIFY_NEAR(hemmed.rotation("/Hero", 6), quatFromEuler({0, 90, 0}), 1e-6);
    }

    void itsContactsNameWhatItMet() {
        const Scene scene = stage(0, thing(2, "Wall", {1.8, 1, 0}, boxOf(1, 2, 4), staticBody),
                                  R"("tracks": {"body.velocity": [{"time": 0, "value": [1, 0, 0], "ease": "step"},
                                      {"time": 2, "value": [0, 0, 0], "ease": "step"}, {"time": 3, "value": [-1, 0, 0]}]},)");
        Watched played(withScript(scene, "/Hero", R"(
            function Script.OnCollisionEnter(self, other, contact)
                print(other:Path(), math.floor(contact.normal.x + 0.5), math.floor(contact.impulse + 0.5))
            end
            function Script.OnCollisionExit(self, other) print("left", other:Path()) end)"));
        QCOMPARE(played.events(4),
                 "0.0 contact_begin /Floor /Hero; 1.0 contact_begin /Hero /Wall; 3.0 contact_end /Hero /Wall");
        QCOMPARE(played.printed(4, played.world()), "/Floor 0 7 | /Wall -1 80 | left /Wall");
        QCOMPARE(Watched(stage(1, crate(2, 0.5))).events(4),
                 "0.0 contact_begin /Floor /Hero; 0.0 contact_begin /Floor /Crate; 0.8 contact_begin /Hero /Crate");
    }

    void itsContactsNameTerrain() {
        NEEDS_TERRAIN();
        const Scene scene =
            sceneOf(R"({"id": 2, "name": "Land", "type": "terrain", "terrain": {"fill": [[-9, -1, -9, 9, 0, 9]]}})" +
                    walker(1, "Hero", {0, 1.226, 0}, 1));
        Watched played(
            withScript(scene, "/Hero", "function Script.OnCollisionEnter(self, other) print(other:Path()) end"));
        QCOMPARE(played.events(4), "0.5 contact_begin /Land /Hero");
        QCOMPARE(played.printed(4), "/Land");
        VERIFY_NEAR(played.recordedEvents(4).front().strength, 80 * 9.81 * 0.5, 10);
    }

    void aResumedRunHasTheSameBits() {
        const Scene scene = stage(1, crate(100, 0.5) + truck(300, 2) + walker(4, "Other", {5, 0, 0}, -1));
        const Scene edited = with(scene, "/Truck:despawn=2.5");
        Tried resumed(scene);
        resumed.at(4);
        resumed.change(edited);
        const char* world = isFlat() ? "default2d" : "default";
        QCOMPARE(resumed.hash(world, 4), Tried(edited).hash(world, 4));
    }
};

ORRERY_SUITE(CrowdTest)

} // namespace orrery::test::conformance

#include "crowd_test.moc"
