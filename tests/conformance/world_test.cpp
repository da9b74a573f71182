#include "engine/core/primitive_meshes.h"
#include "engine/geometry/voxels/voxels.h"
#include "engine/scene/terrain.h"
#include "tests/conformance/backends.h"
#include "tests/support/joint_presets.h"
#include "tests/support/suite.h"

#include <future>
#include <utility>

namespace orrery::test::conformance {

/// The promises of `World` that no scene shows directly.
class WorldTest : public QObject {
    Q_OBJECT

    static constexpr BodyProperties dynamic{.type = BodyType::Dynamic, .mass = 2};
    static constexpr std::size_t crowd = 14;

    static std::shared_ptr<const Collider> boxes(const Vec3& size, std::initializer_list<Vec3> places = {Vec3(0)},
                                                 ColliderType type = ColliderType::Auto) {
        ColliderRecipe recipe{.type = type, .dynamic = true};
        for (const Vec3& place : places)
            recipe.sources.push_back({{ShapeType::Box, primitive::box(), size}, {{place}}});
        return cook(recipe);
    }

    /// Body 0 is a floor whose top is at height 0.
    static std::unique_ptr<World> floored(const WorldSettings& settings = {}) {
        auto world = makeWorld(settings);
        world->addBody(0, {}, boxes({20, 1, 20}), {{{0, -0.5, 0}}});
        return world;
    }

    /// A stack, a table, a hull on a mesh, a box on terrain, a driven wheel and a spring under its own gravity.
    static std::unique_ptr<World> busy() {
        auto world = floored();
        const auto cube = boxes(Vec3(1));
        for (std::size_t level = 1; level <= 6; ++level)
            world->addBody(level, dynamic, cube, {{{0, static_cast<double>(level) - 0.5, 0}}});
        world->addBody(7, dynamic, boxes({0.3, 1, 2}, {{-1, 0, 0}, {1, 0, 0}, {0, 0.5, 0}}), {{{4, 0.5, 0}}});
        world->addBody(8, {}, boxes({4, 1, 4}, {Vec3(0)}, ColliderType::Mesh), {{{20, -0.5, 0}}});
        world->addBody(9, dynamic, boxes(Vec3(1), {Vec3(0)}, ColliderType::Hull), {{{20.3, 0.5, 0}}});
        const Scene terrain =
            sceneOf(R"({"id": 1, "name": "Ground", "type": "terrain", "terrain": {"fill": [[-4, -2, -4, 4, 0, 4]]}})");
        const auto voxels = Voxels::of(terrainOf(terrain.node(idIn(terrain, "/Ground"))));
        world->addBody(10, {}, isFlat() ? boxes({8, 2, 8}, {{0, -1, 0}}) : cook({.voxels = voxels}), {{{30, 0, 0}}});
        world->addBody(11, dynamic, cube, {{{30, 0.5, 0}}});
        world->addBody(12, dynamic, cube, {{{-4, 3, 0}}});
        world->addJoint(0,
                        Preset{.kind = "hinge", .a = 12, .inA = {{1, 0, 0}}, .inB = {{-3, 3, 0}}, .motorStrength = 99});
        setMotorSpeed(*world, 0, 2);
        world->addBody(13, dynamic, cube, {{{-8, 3, 0}}});
        world->addJoint(2, Preset{.kind = "spring", .a = 13, .inB = {{-8, 3, 0}}, .stiffness = 20});
        world->setOwnGravity(13, 5.0 * unitAxis(isFlat() ? 0 : 2));
        return world;
    }

    static void run(World& world, int steps) {
        for (int step = 0; step < steps; ++step)
            world.step();
    }

    static std::vector<Contact> contactsOf(const World& world) {
        std::vector<Contact> contacts;
        world.listContacts(contacts);
        return contacts;
    }

    static std::vector<BodyState> statesOf(const World& world, std::size_t count) {
        std::vector<BodyState> states;
        states.reserve(count);
        for (std::size_t body = 0; body < count; ++body)
            states.push_back(world.stateOf(body));
        return states;
    }

private slots:
    void initTestCase_data() { listTrials(); }

    void anImpulseMeetsTheMassAndTheTrueInertia() {
        for (const ColliderType type : {ColliderType::Auto, ColliderType::Hull}) {
            const auto world = makeWorld();
            world->addBody(0, dynamic, boxes({1, 2, 3}, {{5, 0, 0}}, type), {.sleeping = true});
            world->applyImpulse(0, Vec3(0), Vec3(0));
            QVERIFY(world->stateOf(0).sleeping);
            world->applyImpulse(0, {4, 0, 0}, {13, 10, 5});
            QVERIFY(!world->stateOf(0).sleeping);
            VERIFY_NEAR(world->stateOf(0).velocity, Vec3(2, 0, 0), rounding(1e-9));
            VERIFY_NEAR(world->stateOf(0).angularVelocity, aboutNormal(Vec3(6)), 1e-5);
        }
    }

    void aCapsuleHasItsOwnInertia() {
        NEEDS_DEPTH();
        const auto world = makeWorld();
        world->addBody(0, dynamic, cook({.type = ColliderType::Capsule, .dynamic = true, .size = {2, 4, 2}}), {});
        world->applyImpulse(0, Vec3(0), {0, 1, 0});
        // Three fifths of it are the cylinder, and the rest a ball.
        VERIFY_NEAR(world->stateOf(0).angularVelocity.y, 1 / (2 * (0.6 * 0.5 + 0.4 * 0.4)), 0.02);
    }

    void aLockedBodyTurnsAsIfOnAnAxle() {
        BodyProperties locked = dynamic;
        locked.lockedPosition = Axes::Y;
        locked.lockedRotation = Axes::XY;
        const auto collider = boxes({1, 2, 3});
        const Quat tilt = quatFromEuler({30, 40, 0});
        const auto world = makeWorld();
        world->addBody(0, locked, collider, {{Vec3(0), tilt}});
        world->applyImpulse(0, {2, 2, 2}, {7, 8, 1});
        run(*world, 100);
        const Vec3 axle = conjugate(tilt) * Vec3(0, 0, 1);
        VERIFY_NEAR(world->stateOf(0).velocity, inPlane({1, 0, 1}), rounding(1e-12));
        VERIFY_NEAR(world->stateOf(0).angularVelocity, Vec3(0, 0, 0.5 / dot(axle, collider->mass.inertia * axle)),
                    rounding(1e-9));

        world->setVelocity(0, {1, 2, 3}, {4, 5, 6});
        QCOMPARE(world->stateOf(0).velocity, inPlane({1, 0, 3}));
        QCOMPARE(world->stateOf(0).angularVelocity, Vec3(0, 0, 6));
    }

    void ownGravityReplacesTheWorldsUntilItIsTakenAway() {
        const auto world = makeWorld();
        world->addBody(0, dynamic, boxes(Vec3(1)), {.sleeping = true});
        world->setOwnGravity(0, Vec3(1, 0, 0));
        world->setGravity({0, -3, 0});
        run(*world, 120);
        world->setOwnGravity(0, std::nullopt);
        run(*world, 120);
        VERIFY_NEAR(world->stateOf(0).velocity, Vec3(1, -3, 0), rounding(1e-9));
    }

    void aForceThatCancelsGravityHoldsABodyStill() {
        const auto world = makeWorld();
        world->addBody(0, dynamic, boxes(Vec3(1)), {});
        for (int step = 0; step < 120; ++step) {
            world->applyImpulse(0, {0, 2 * g / 120, 0}, Vec3(0));
            world->step();
        }
        VERIFY_NEAR(world->stateOf(0).pose.position, Vec3(0), rounding(1e-9));
    }

    void contactsCarryTheWeightAwakeAndAsleep() {
        const auto world = floored();
        world->addBody(1, dynamic, boxes(Vec3(1)), {{{0, 0.5, 0}}});
        world->addBody(2, {.trigger = true}, boxes(Vec3(3)), {});
        for (const bool asleep : {false, true}) {
            run(*world, 50);
            QCOMPARE(world->stateOf(1).sleeping, asleep);
            const std::vector<Contact> contacts = contactsOf(*world);
            QCOMPARE(contacts.size(), isFlat() ? 2U : 4U);
            double impulse = 0;
            for (const Contact& contact : contacts) {
                QCOMPARE(contact.a + contact.b, 1U);
                VERIFY_NEAR(contact.normal, Vec3(0, contact.a == 1 ? 1 : -1, 0), rounding(1e-6));
                VERIFY_NEAR(abs(contact.point), inPlane({0.5, 0, 0.5}), 0.001);
                VERIFY_NEAR(contact.gap, 0, 0.0002);
                impulse += contact.impulse;
            }
            VERIFY_NEAR(impulse * 120, 2 * g, 0.001);
        }
    }

    void aSleeperWakesOnlyWhenItIsTouched() {
        const auto world = floored();
        const auto cube = boxes(Vec3(1));
        world->addBody(1, dynamic, cube, {.pose = {{0, 0.5, 0}}, .sleeping = true});
        world->addBody(2, dynamic, cube, {.pose = {{1.03, 0.5, 0}}, .velocity = unitAxis(isFlat() ? 1 : 2)});
        run(*world, 60);
        QVERIFY(world->stateOf(1).sleeping);
        world->addBody(3, {}, cube, {{{-0.9, 0.5, 0}}});
        world->step();
        QVERIFY(!world->stateOf(1).sleeping);
    }

    void aRestoredWorldGoesOnAsTheSavedOneDoes() {
        const auto original = busy();
        auto restored = busy();
        for (int step = 0; step < 480; ++step) {
            if (step % 40 == 0)
                restored = restored->save()->restore();
            original->step();
            restored->step();
            QCOMPARE(statesOf(*restored, crowd), statesOf(*original, crowd));
            QCOMPARE(forceOn(*restored, 0), forceOn(*original, 0));
            QVERIFY(std::ranges::equal(contactsOf(*restored), contactsOf(*original), {}, &Contact::impulse,
                                       &Contact::impulse));
        }
        for (const std::size_t body : {6U, 7U, 9U, 11U})
            QVERIFY2(restored->stateOf(body).sleeping, std::to_string(body).c_str());
        VERIFY_NEAR(restored->stateOf(12).angularVelocity, Vec3(0, 0, 2), rounding(1e-6));
    }

    void threadsRestoreOneSavedWorldToTheSameBits() {
        auto world = busy();
        world->setVelocity(1, {9, 0, 2}, {1, 2, 3});
        run(*world, 30);
        const auto saved = std::exchange(world, nullptr)->save();
        QVERIFY(saved->bytes() > crowd * sizeof(BodyState));
        const auto goOn = [&] {
            const auto restored = saved->restore();
            run(*restored, 200);
            return statesOf(*restored, crowd);
        };
        auto other = std::async(std::launch::async, goOn);
        const std::vector<BodyState> here = goOn();
        QCOMPARE(other.get(), here);
    }

    void aBodyFarAwayChangesNothing() {
        const Scene scene = sceneOf(pileNodes(20));
        const Scene more = sceneOf(R"({"id": 1, "name": "Far", "position": [40, 2, 40],
            "shape": {"type": "box"}, "body": {"type": "dynamic"}},)" +
                                   pileNodes(20));
        Tried alone(scene);
        Tried accompanied(more);
        for (const char* box : {"/Pile/Box3", "/Pile/Box17"})
            QCOMPARE(accompanied.position(box, 3), alone.position(box, 3));
    }
};

ORRERY_SUITE(WorldTest)

} // namespace orrery::test::conformance

#include "world_test.moc"
