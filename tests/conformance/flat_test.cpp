#include "engine/authoring/create.h"
#include "engine/scene/joint_kinds.h"
#include "engine/scene/node_shape.h"
#include "tests/conformance/backends.h"
#include "tests/support/joint_presets.h"
#include "tests/support/suite.h"

#include <numbers>
#include <random>
#include <utility>

namespace orrery::test::conformance {
namespace {

using ColliderPointer = std::shared_ptr<const Collider>;

constexpr double pi = std::numbers::pi;
constexpr BodyProperties dynamic{.type = BodyType::Dynamic};
constexpr double restError = 0.002;

ColliderPointer solid(ShapeType type, const Vec3& scale = Vec3(1), ColliderType kind = ColliderType::Auto) {
    return cook({.type = kind, .dynamic = true, .sources = {{shapeOfNode(newShape(type)), {}}}, .bodyScale = scale});
}

ColliderPointer box(const Vec3& size = Vec3(1)) {
    return solid(ShapeType::Box, size);
}

ColliderPointer ball(double diameter = 1) {
    return solid(ShapeType::Sphere, Vec3(diameter));
}

/// A world that is saved and restored every second, as in a run.
struct Rig {
    std::unique_ptr<World> world;
    std::size_t count = 0;
    int steps = 0;

    explicit Rig(const WorldSettings& settings = {}) : world(makeWorld(settings)) {}

    std::size_t add(ColliderPointer collider, const BodyState& start, const BodyProperties& properties = dynamic) {
        world->addBody(count, properties, std::move(collider), start);
        return count++;
    }
    std::size_t addFloor(double friction = 0.5) {
        return add(box({200, 1, 1}), {{{0, -0.5, 0}}}, {.friction = friction});
    }
    void run(double seconds, const std::function<void()>& afterStep = [] {}) {
        for (auto left = std::lround(seconds * 120); left > 0; --left) {
            world->step();
            afterStep();
            if (++steps % 120 == 0)
                world = world->save()->restore();
        }
    }
    BodyState operator[](std::size_t body) const { return world->stateOf(body); }
    Vec3 at(std::size_t body) const { return world->stateOf(body).pose.position; }
    std::vector<Contact> contacts() const {
        std::vector<Contact> list;
        world->listContacts(list);
        return list;
    }
};

const WorldSettings withoutGravity{.gravity = Vec3(0)};

/// Anything that the interface allows, over many orders of magnitude.
bool survivesWildWorld(unsigned seed) {
    std::mt19937 random(seed);
    const auto pick = [&](std::size_t count) { return static_cast<unsigned>(random() % count); };
    const auto between = [&](double least, double most) { return least + (most - least) * pick(10'001) / 10'000; };
    const double wildness = between(0, 9);
    const auto magnitude = [&] { return pick(2) ? 1 : std::pow(10, between(-wildness, wildness)); };
    const auto vector = [&] { return Vec3{between(-1, 1), between(-1, 1), between(-1, 1)} * magnitude(); };
    const auto pose = [&] { return Pose{vector(), pick(2) ? noRotation : quatFromEuler(360.0 * vector())}; };

    Rig rig({.solverIterations = 1 + static_cast<int>(pick(20)), .gravity = 10.0 * vector()});
    for (int body = 0; body < 5; ++body) {
        const Vec3 scale = pick(2) ? Vec3(magnitude()) : Vec3{magnitude(), -magnitude(), magnitude()};
        const auto shape = std::array{ShapeType::Box, ShapeType::Sphere, ShapeType::Capsule, ShapeType::Plane,
                                      ShapeType::Pyramid}[pick(5)];
        const bool isHollow = pick(2) && (shape == ShapeType::Box || shape == ShapeType::Pyramid);
        rig.add(solid(shape, scale, isHollow ? ColliderType::Mesh : ColliderType::Auto), {pose(), vector(), vector()},
                {.type = body > 1 ? BodyType::Dynamic : std::array{BodyType::Kinematic, BodyType::Static}[body],
                 .mass = magnitude(),
                 .restitution = between(0, 1),
                 .damping = pick(4) ? 0 : magnitude(),
                 .lockedPosition = static_cast<Axes>(pick(3) ? 0 : pick(8)),
                 .lockedRotation = static_cast<Axes>(pick(8)),
                 .continuous = pick(2) == 0});
    }
    for (std::size_t joint = 0; joint < 3; ++joint) {
        rig.world->addJoint(joint, Preset{jointKinds[pick(5)].name, 2 + joint, pick(3) ? pick(2 + joint) : noIndex,
                                          pose(), pose(), pick(2) == 0, vector().x, vector().x, magnitude(),
                                          magnitude(), magnitude(), pick(2) == 0});
        setMotorSpeed(*rig.world, joint, vector().x);
    }
    rig.steps = 116;
    rig.run(0.08, [&] { rig.world->moveKinematic(0, pose()); });
    return !rig.world->fault();
}

} // namespace

class FlatTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase_data() { listTrials(&Trial::isFlat); }

    void eachShapeRestsOnItsSilhouetteAndKeepsItsDepthAndTilt() {
        struct Case {
            ColliderPointer collider;
            Vec3 degrees;
            double height;
        };
        for (const auto& [collider, degrees, height] :
             {Case{box(), {0, 0, 0}, 0.5},
              {box(), {45, 0, 0}, std::sqrt(0.5)},
              {box(Vec3(0.02)), {0, 0, 0}, 0.01},
              {ball(), {10, 20, 30}, 0.5},
              {solid(ShapeType::Capsule), {0, 0, 90}, 0.35},
              {solid(ShapeType::Cylinder, {1, 3, 1}), {90, 0, 0}, 0.5},
              {solid(ShapeType::Cone), {0, 30, 0}, 0.5},
              {solid(ShapeType::Sphere, {2, 1, 1}), {0, 0, 0}, 0.5},
              {solid(ShapeType::Plane), {0, 0, 0}, 0},
              {solid(ShapeType::Box, Vec3(1), ColliderType::Mesh), {0, 0, 0}, 0.5}}) {
            Rig rig;
            rig.addFloor();
            const auto body = rig.add(collider, {{{0, 1, 7}, quatFromEuler(degrees)}, {0, 0, 3}, {2, 2, 0}});
            rig.run(3);
            VERIFY_NEAR(rig.at(body).y, height, 0.003);
            QCOMPARE(rig.at(body).z, 7.0);
            VERIFY_NEAR(rig[body].pose.rotation, quatFromEuler(degrees), 0.03);
        }
    }

    void bodiesCrossSeamsWithoutSnagging() {
        std::vector<Vec3f> points;
        std::vector<Triangle> triangles;
        for (unsigned x = 0; x <= 40; ++x) {
            points.insert(points.end(), {{x, 0, 0}, {x, -1, 0}});
            if (x > 0)
                triangles.insert(triangles.end(), {{2 * x - 2, 2 * x - 1, 2 * x}, {2 * x - 1, 2 * x + 1, 2 * x}});
        }
        const Shape strip{ShapeType::Mesh, Mesh::shared({Points(std::move(points)), Triangles(std::move(triangles))})};
        for (const bool isMesh : {true, false}) {
            for (const auto& slider : {box(), ball()}) {
                Rig rig;
                if (isMesh)
                    rig.add(cook({.sources = {{strip, {}}}}), {}, {.friction = 0});
                for (int tile = 0; tile < 40 && !isMesh; ++tile)
                    rig.add(box(), {{{tile + 0.5, -0.5, 0}}}, {.friction = 0});
                const auto body = rig.add(slider, {{{1, 0.499, 0}}, {7.03, 0, 0}});
                double highest = 0;
                rig.run(5, [&] { highest = std::max(highest, rig.at(body).y); });
                VERIFY_NEAR(rig[body].velocity.x, 7.03, 0.02);
                VERIFY_NEAR(highest, 0.5, restError);
            }
        }
    }

    void aStackSleepsThroughRestoresAndWakesWhenDisturbed() {
        Rig rig;
        rig.addFloor();
        for (int level = 0; level < 6; ++level)
            rig.add(box(), {{{0, 0.5 + level, 0}}});
        rig.run(0.2);
        for (int step = 0; step < 120; ++step) {
            rig.world = rig.world->save()->restore();
            rig.world->step();
            QCOMPARE(rig.contacts().size(), 12U);
            QVERIFY(length(rig[6].velocity) < 0.002);
        }
        QVERIFY(rig[1].sleeping && rig[6].sleeping);
        VERIFY_NEAR(rig.at(6), Vec3(0, 5.5, 0), 0.005);
        const auto contacts = rig.contacts();
        VERIFY_NEAR((contacts[0].impulse + contacts[1].impulse) * 120, 6 * g, 0.1);
        VERIFY_NEAR(contacts[0].normal, Vec3(0, contacts[0].a == 0 ? -1 : 1, 0), 1e-4);
        VERIFY_NEAR(contacts[0].gap, 0.0, 0.001);

        rig.world->setGravity({0, -g, 0});
        rig.world->setVelocity(6, Vec3(0), Vec3(0));
        rig.run(0.1);
        QVERIFY(rig[6].sleeping);
        rig.world->removeBody(0);
        rig.run(1);
        VERIFY_NEAR(rig[6].velocity.y, -g, 0.2);
    }

    void aSleeperWaitsForATouch() {
        Rig rig;
        const auto sleeper = rig.add(box(), {.pose = {{0.1, 3.3, 0}}, .sleeping = true});
        const auto pusher = rig.add(box(), {{{-3, 3.3, 0}}}, {.type = BodyType::Kinematic});
        const auto push = [&] { rig.world->moveKinematic(pusher, {{-3 + rig.steps / 120.0, 3.3, 0}}); };
        rig.run(2, push);
        VERIFY_NEAR(rig.at(sleeper), Vec3(0.1, 3.3, 0), rounding(0));
        rig.run(0.25, push);
        QVERIFY(rig[sleeper].velocity.x > 0.9 && rig[sleeper].velocity.y < 0);
    }

    void bouncesKeepTheirShareOfTheHeightAndDieOut() {
        for (const double height : {2.0, 0.04}) {
            Rig rig;
            rig.addFloor();
            const auto body =
                rig.add(ball(), {{{0, 0.5 + height, 0}}}, {.type = BodyType::Dynamic, .restitution = 0.8});
            double peak = 0;
            rig.run(3 * std::sqrt(2 * height / g),
                    [&] { peak = rig[body].velocity.y > 0 ? std::max(peak, rig.at(body).y - 0.5) : peak; });
            VERIFY_NEAR(peak, 0.64 * height, 0.02 * height + 0.004);
            rig.run(8);
            QVERIFY(rig[body].sleeping);
        }
    }

    void freeBodiesFollowTheirClosedForms() {
        Rig rig(withoutGravity);
        const auto damped =
            rig.add(ball(), {{}, {2, 0, 0}, {0, 0, 3}}, {.type = BodyType::Dynamic, .damping = 2, .angularDamping = 1});
        const auto fast = rig.add(ball(), {{{0, 10, 0}}, {1000, 0, 0}, {0, 0, 900}});
        const auto rising = rig.add(ball(), {{{0, 20, 0}}});
        const auto struck = rig.add(box({2, 1, 1}), {{{0, -20, 0}}}, {.type = BodyType::Dynamic, .mass = 3});
        const auto drifting = rig.add(ball(), {{{0, -40, 0}}, {0.002, 0, 0}});
        rig.world->setOwnGravity(rising, Vec3(0, 2, 0));
        rig.world->applyImpulse(struck, {6, 0, 5}, {1, 1, 2.5});
        rig.run(2);
        VERIFY_NEAR(rig[damped].velocity.x, 2 * std::exp(-4), 1e-4);
        VERIFY_NEAR(rig[damped].angularVelocity.z, 3 * std::exp(-2), 1e-3);
        VERIFY_NEAR(rig.at(fast).x, 2000.0, 0.5);
        VERIFY_NEAR(rig[fast].angularVelocity.z, 900.0, 1e-3);
        VERIFY_NEAR(rig[rising].velocity.y, 4.0, 1e-3);
        VERIFY_NEAR(rig[struck].velocity, Vec3(2, 0, 0), 1e-5);
        VERIFY_NEAR(rig[struck].angularVelocity, Vec3(0, 0, 2), 1e-5);
        VERIFY_NEAR(rig.at(drifting).x, 0.004, 1e-5);
    }

    void locksHoldAgainstASlope() {
        for (const auto& [locked, height] : {std::pair(Axes::X, std::sqrt(2)), {Axes::Y, 3.0}, {Axes::XY, 3.0}}) {
            Rig rig;
            rig.add(box({20, 1, 1}), {{Vec3(0), quatFromEuler({0, 0, 45})}}, {});
            const auto body = rig.add(ball(), {{{0, 3, 0}}},
                                      {.type = BodyType::Dynamic, .lockedPosition = locked, .lockedRotation = Axes::Z});
            rig.world->applyImpulse(body, {includes(locked, 0) ? 5 : 0, includes(locked, 1) ? 5 : 0, 0}, {0, 0, 5});
            rig.run(3);
            VERIFY_NEAR(rig.at(body), Vec3(0, height, 0), 0.004);
            QVERIFY(rig[body].pose.rotation == noRotation);
        }
    }

    void layersTriggersAndCarriersDoNotCollideAndBulletsDo() {
        WorldSettings settings;
        settings.layers.ignore(0, 31);
        Rig rig(settings);
        rig.addFloor();
        const auto ghost = rig.add(ball(), {{{0, 1, 0}}}, {.type = BodyType::Dynamic, .layer = 31});
        const auto trigger = rig.add(ball(), {{{3, 1, 0}}}, {.type = BodyType::Dynamic, .trigger = true});
        const auto carrier = rig.add(ball(), {{{6, 3, 0}}});
        rig.add(box(), {{{6, 1.5, 0}}}, {.type = BodyType::Kinematic, .carrier = carrier});
        const auto pane = rig.add(box({0.02, 2, 1}), {{{30, 21, 0}}});
        const auto bullet =
            rig.add(ball(0.02), {{{20.1, 21, 0}}, {400, 0, 0}}, {.type = BodyType::Dynamic, .continuous = true});
        rig.run(0.1);
        VERIFY_NEAR(rig[pane].velocity.x + rig[bullet].velocity.x, 400.0, 0.1);
        QVERIFY(rig[pane].velocity.x > 190);
        rig.run(1);
        QVERIFY(rig.at(ghost).y < -4 && rig.at(trigger).y < -4);
        VERIFY_NEAR(rig.at(carrier).y, 0.5, restError);
    }

    void aLoadedChainHangsStillAcrossRestores() {
        Rig rig;
        for (std::size_t link = 0; link < 6; ++link) {
            rig.add(box({0.2, 1, 1}), {{{0, -0.5 - static_cast<double>(link), 0}}},
                    {.type = BodyType::Dynamic, .mass = link == 5 ? 20.0 : 1.0, .damping = 3});
            rig.world->addJoint(link, Preset{.kind = link % 2 ? "point" : "fixed",
                                             .a = link,
                                             .b = link ? link - 1 : noIndex,
                                             .inA = {{0, 0.5, 0}},
                                             .inB = {{0, link ? -0.5 : 0, 0}}});
        }
        rig.run(0.4);
        const auto copy = rig.world->save()->restore();
        copy->step();
        rig.world->step();
        QVERIFY(!rig[5].sleeping);
        VERIFY_NEAR(copy->stateOf(5).velocity, rig[5].velocity, 1e-5);
        rig.run(3);
        QVERIFY(rig[5].sleeping);
        VERIFY_NEAR(forceOn(*rig.world, 0), 25 * g, 1);
        VERIFY_NEAR(rig.at(5), Vec3(0, -5.5, 0), 0.005);
        rig.world->removeJoint(5);
        rig.run(0.5);
        QVERIFY(rig.at(5).y < -6);
    }

    void hingesTurnAboutTheirOwnAxisWithinLimits() {
        for (const double facing : {1, -1}) {
            Rig rig(withoutGravity);
            const Pose frame{Vec3(0), quatFromEuler({facing > 0 ? 0 : 180, 0, 40})};
            const auto wheel = rig.add(ball(), {});
            rig.world->addJoint(0,
                                Preset{.kind = "hinge", .a = wheel, .inA = frame, .inB = frame, .motorStrength = 0.2});
            setMotorSpeed(*rig.world, 0, 5);
            rig.run(1);
            VERIFY_NEAR(rig[wheel].angularVelocity.z, 2 * facing, 1e-3);
            rig.run(4);
            VERIFY_NEAR(rig[wheel].angularVelocity.z, 5 * facing, 1e-3);

            // Limits count from the nearest turn.
            const Quat from = rig[wheel].pose.rotation;
            rig.world->removeJoint(0);
            rig.world->addJoint(
                0, Preset{"hinge", wheel, noIndex, frame, Pose{Vec3(0), from} * frame, true, -0.1, pi / 2, 10});
            setMotorSpeed(*rig.world, 0, 1);
            rig.run(3);
            VERIFY_NEAR(rig[wheel].pose.rotation, quatFromEuler({0, 0, 90 * facing}) * from, 0.01);
        }
    }

    void slidersAndSpringsRunAlongTheirAxisInThePlane() {
        const Pose upright{Vec3(0), quatFromEuler({-60, 0, 0})};
        for (const auto& [frame, end] : {std::pair(Pose(), Vec3(1.5, 0, 0)), {upright, Vec3(0, 1.5, 0)}}) {
            Rig rig;
            const auto body = rig.add(box(), {});
            rig.world->addJoint(0, Preset{"slider", body, noIndex, frame, frame, true, -1, 1.5, 100});
            setMotorSpeed(*rig.world, 0, 1);
            rig.run(1);
            VERIFY_NEAR(rig.at(body), end / 1.5, 0.01);
            VERIFY_NEAR(forceOn(*rig.world, 0), g, 0.05);
            rig.run(1);
            VERIFY_NEAR(rig.at(body), end, restError);
        }
        for (const double damping : {0, 10}) {
            Rig rig;
            const auto body = rig.add(box(), {});
            rig.world->addJoint(
                0,
                Preset{
                    .kind = "spring", .a = body, .inA = upright, .inB = upright, .stiffness = 100, .damping = damping});
            rig.run(3);
            double lowest = 0;
            rig.run(1, [&] { lowest = std::min(lowest, rig.at(body).y); });
            VERIFY_NEAR(lowest, (damping > 0 ? -1 : -2) * g / 100, 0.004);
            if (damping > 0)
                VERIFY_NEAR(forceOn(*rig.world, 0), g, 0.1);
        }
    }

    void everyRestoreGoesOnWithTheSameBits() {
        Rig rig;
        rig.addFloor();
        for (int index = 0; index < 20; ++index)
            rig.add(index % 2 ? box() : ball(), {{{0.3 * (index % 4), 1 + 1.2 * index, 0}}, Vec3(0), {0, 0, index}});
        rig.run(1.5);
        const auto saved = std::exchange(rig.world, nullptr)->save();
        const auto finish = [&] {
            rig.world = saved->restore();
            rig.steps = 0;
            rig.run(2);
            return rig[20];
        };
        const BodyState first = finish();
        QVERIFY(first == finish());
    }

    void whatHasBlownUpStopsTheWorldAndIsNamed() {
        for (const BodyState& start :
             {BodyState{{{1e40, 0, 0}}}, {{}, {1e40, 0, 0}}, {{}, Vec3(0), {0, 0, std::nan("")}}}) {
            Rig rig;
            rig.addFloor();
            const auto body = rig.add(box(), start);
            rig.run(0.1);
            QCOMPARE(rig.world->fault().value_or(WorldFault()).body, body);
        }
    }

    void anyMassAndSizeRests() {
        for (const auto& [size, mass] : {std::pair(1e-4, 1e-9), {1e3, 1e15}}) {
            Rig rig;
            rig.add(box(Vec3(4 * size)), {{{0, -2 * size, 0}}}, {});
            const auto body =
                rig.add(box(Vec3(size)), {{{0, 0.501 * size, 0}}}, {.type = BodyType::Dynamic, .mass = mass});
            rig.run(2);
            QVERIFY(rig[body].sleeping);
            VERIFY_NEAR(rig.at(body) / size, Vec3(0, 0.5, 0), 3e-4);
        }
    }

    void noWorldReachesAnAssertion() {
        const unsigned worlds = std::max(qEnvironmentVariableIntValue("ORRERY_WILD_WORLDS"), 60);
        unsigned finished = 0;
        for (unsigned seed = 0; seed < worlds; ++seed)
            finished += survivesWildWorld(seed) ? 1 : 0;
        QVERIFY(finished > worlds * 3 / 4);
    }
};

ORRERY_SUITE(FlatTest)

} // namespace orrery::test::conformance

#include "flat_test.moc"
