// Knows nothing of Orrery. Its argument names a scene.
#include "tests/recorders/programs/bullet_yard.h"
#include "tests/recorders/programs/facts.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <BulletDynamics/Featherstone/btMultiBodyJointLimitConstraint.h>
#include <BulletDynamics/Featherstone/btMultiBodyJointMotor.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>
#include <BulletDynamics/Featherstone/btMultiBodyPoint2Point.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <map>
#include <string>
#include <thread>
#include <vector>

namespace {

void castDown(const btCollisionWorld& world, double time, const btVector3& from, double tolerance) {
    const btVector3 to = from - btVector3(0, 10, 0);
    btCollisionWorld::ClosestRayResultCallback hit(from, to);
    // Its quick way through a height field splits some cells differently from its collisions.
    hit.m_flags = btTriangleRaycastCallback::kF_DisableHeightfieldAccelerator;
    world.rayTest(from, to, hit);
    rayFact(time, from.x(), from.y(), from.z(), hit.hasHit() ? 10 * hit.m_closestHitFraction : -1, tolerance);
}

template <class Shape>
Shape* scaled(Shape* shape, const btVector3& scale = {1.5, 0.75, 1.25}) {
    shape->setLocalScaling(scale);
    return shape;
}

btTriangleMesh* tent() {
    auto* mesh = new btTriangleMesh(false);
    mesh->addTriangle({-1, 0, -1}, {-1, 0, 1}, {0, 1, 0}, true);
    mesh->addTriangle({-1, 0, 1}, {1, 0, 1}, {0, 1, 0}, true);
    mesh->addTriangle({1, 0, 1}, {1, 0, -1}, {0, 1, 0}, true);
    mesh->addTriangle({1, 0, -1}, {-1, 0, -1}, {0, 1, 0}, true);
    return mesh;
}

float heights[] = {0, 0.5, 0, 0.75, 1, 0, 0.5, 0.25, 0.25, 1, 0, 0.5};

btHeightfieldTerrainShape* hills(int up, bool isFlipped = false) {
    return scaled(new btHeightfieldTerrainShape(4, 3, heights, 0.0F, 1.0F, up, isFlipped), {0.75, 1.25, 0.875});
}

/// Each is tilted, and stands in a row along Z.
void shapes() {
    const btVector3 corners[] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 1, 0}};
    const btScalar equalRadii[] = {1.5, 1.5};
    const btScalar otherRadii[] = {0.5, 0.75, 1};
    auto* inner = new btCompoundShape;
    inner->addChildShape(at(0.25, 0, 0), new btCapsuleShapeZ(0.5, 1));
    auto* compound = new btCompoundShape;
    compound->addChildShape(at(0, 0.5, 0, btQuaternion({0, 1, 0}, 1)), inner);
    compound->addChildShape(at(0, 0, 0), new btBoxShape({1, 0.25, 1}));
    auto* moving = scaled(new btGImpactMeshShape(tent()));
    moving->setMargin(0);
    moving->updateBound();
    auto *diamond = hills(1), *zigzag = hills(2);
    diamond->setUseDiamondSubdivision();
    zigzag->setUseZigzagSubdivision();

    struct Row {
        btCollisionShape* shape;
        btQuaternion turn{{1, 0, 1}, 0.25};
        double tolerance = 0.015; // Bullet's own rays are no better.
    };
    const btQuaternion zUp({1, 0, 0}, -SIMD_HALF_PI);
    const std::vector<Row> rows{
        {scaled(new btBoxShape({1, 0.5, 0.75}))},
        {scaled(new btSphereShape(0.75))},
        {new btCapsuleShape(0.75, 1)},
        {new btCapsuleShapeX(0.75, 1)},
        {scaled(new btCylinderShape({0.75, 1, 0.75}))},
        {new btCylinderShapeX({1, 0.75, 0.75})},
        {new btCylinderShapeZ({0.75, 0.75, 1})},
        {new btConeShape(1.5, 1)},
        {new btConeShapeZ(1.5, 2)},
        {scaled(new btConvexHullShape(corners[0], 5))},
        {scaled(new btConvexTriangleMeshShape(tent()))},
        {new btMultiSphereShape(corners, equalRadii, 2)},
        {.shape = new btMultiSphereShape(corners, otherRadii, 3), .tolerance = 0.04},
        {new btUniformScalingShape(new btCapsuleShapeX(0.5, 1), 2)},
        {scaled(new btBvhTriangleMeshShape(tent(), true))},
        {new btScaledBvhTriangleMeshShape(new btBvhTriangleMeshShape(tent(), true), {2, 0.5, 1})},
        {moving},
        {compound},
        {hills(1)},
        {hills(1, true)},
        {diamond},
        {hills(0), btQuaternion({0, 0, 1}, SIMD_HALF_PI)},
        {hills(2), zUp},
        {zigzag, zUp}};
    Yard yard;
    for (std::size_t index = 0; index < rows.size(); ++index)
        yard.add(rows[index].shape, 0, at(0, 0, 6 * btScalar(index), rows[index].turn));
    yard.add(new btStaticPlaneShape(btVector3(0.25, 1, 0).normalized(), -3), 0, at(0, 0, 0));
    yard.run(1);
    for (std::size_t index = 0; index < rows.size(); ++index)
        for (const btScalar x : {-0.31F, 0.13F, 0.37F, 2.6F})
            for (const btScalar z : {-0.29F, 0.17F})
                castDown(yard.world, 0, {x, 4, z + 6 * btScalar(index)}, rows[index].tolerance);
}

void changes() {
    Yard yard;
    yard.addFloor();
    btRigidBody& ball = yard.addBall(at(0, 5, 0));
    ball.setDamping(0.5, 0);
    ball.setFriction(0.25);
    btRigidBody& crate = yard.add(new btBoxShape({0.5, 0.5, 0.5}), 3, at(3, 0.5, 0));
    btRigidBody& fleeting = yard.addBall(at(-3, 0.5, 0));
    btGhostObject& gate = *new btGhostObject;
    gate.setCollisionShape(new btBoxShape({1, 0.25, 1}));
    gate.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    gate.setWorldTransform(at(0, 3, 0));
    yard.world.addCollisionObject(&gate);
    yard.add(hills(1), 0, at(8, 1, 0));
    fact("Sphere 2", 0, "/attributes/body.damping", std::log(2));
    fact("Sphere 2", 0, "/attributes/collider.friction", 0.25);
    fact("Box 5", 0, "/attributes/collider.trigger", "true");
    yard.run(30);
    fact("Sphere 2", 0.5, "/velocity/1", ball.getLinearVelocity().y());
    yard.run(30);
    fact("Box 3", 0.9, "/mass", 3);
    castDown(yard.world, 0.9, {8.1F, 6, 0.1F}, 1e-3);

    crate.setMassProps(7, {1, 1, 1});
    crate.getCollisionShape()->setLocalScaling({1, 1, 3});
    crate.activate();
    heights[5] = heights[6] = 1;
    yard.world.removeRigidBody(&fleeting);
    std::destroy_at(&fleeting);
    std::construct_at(&fleeting, 0, nullptr, new btSphereShape(0.5))->setWorldTransform(at(-6, 2, 0));
    yard.world.addRigidBody(&fleeting);
    yard.world.removeRigidBody(&ball);
    ball.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    yard.world.addRigidBody(&ball, 8, 1);
    yard.run(30);
    fact("Box 3", 1.5, "/mass", 7);
    fact("Sphere 4", 1, "/exists", "true");
    fact("Sphere 4", 1.1, "/exists", "false");
    fact("Sphere 7", 0.9, "/exists", "false");
    fact("Sphere 7", 1, "/position/0", -6);
    fact("Sphere 2", 1.5, "/attributes/body.type", "\"kinematic\"");
    fact("Sphere 2", 1.5, "/attributes/collider.layer", 3);
    for (const btVector3& from : {btVector3(3, 6, 1.25), btVector3(-3, 6, 0), btVector3(8.1F, 6, 0.1F)})
        castDown(yard.world, 1.5, from, 1e-3);
}

void joints() {
    Yard yard;
    yard.world.setGravity({0, 0, 0});
    btScalar z = 0;
    const auto next = [&]() -> btRigidBody& {
        btRigidBody& body = yard.add(new btBoxShape({0.5, 0.5, 0.5}), 1, at(0, 0, z += 4));
        body.setActivationState(DISABLE_DEACTIVATION);
        return body;
    };
    const auto add = [&]<class Constraint>(Constraint* constraint) -> Constraint& {
        yard.world.addConstraint(constraint, true);
        return *constraint;
    };
    auto& spinner = add(new btHingeConstraint(next(), {0, 0, 0}, {0, 1, 0}));
    spinner.enableAngularMotor(true, 8, 2);
    auto& door = add(new btHingeConstraint(next(), {1, 0, 0}, {0, 1, 0}, true));
    door.setLimit(-0.5, 0.25);
    door.enableAngularMotor(true, 1, 1);
    auto& drawer = add(new btSliderConstraint(next(), at(0, 0, 0), true));
    drawer.setLowerLinLimit(-1);
    drawer.setUpperLinLimit(2);
    drawer.setPoweredLinMotor(true);
    drawer.setTargetLinMotorVelocity(0.5);
    drawer.setMaxLinMotorForce(100);
    add(new btPoint2PointConstraint(next(), {0, 1, 0})).setBreakingImpulseThreshold(2);
    btRigidBody &limb = next(), &trunk = next();
    add(new btConeTwistConstraint(limb, trunk, at(0, 0, 2), at(0, 0, -2))).setLimit(0.5, 0.5, 0.25);
    btRigidBody &first = next(), &second = next();
    auto& weld = add(new btFixedConstraint(first, second, at(0, 0, 2), at(0, 0, -2)));
    btRigidBody& table = next();
    auto& stage = add(new btGeneric6DofSpring2Constraint(table, at(0, 0, 0)));
    for (const int axis : {0, 5}) {
        stage.setLimit(axis, -1, 0.75);
        stage.enableMotor(axis, true);
        stage.setTargetVelocity(axis, 0.25);
        stage.setMaxMotorForce(axis, 100);
    }
    btRigidBody& tray = next();
    auto& old = add(new btGeneric6DofConstraint(tray, at(0, 0, 0), true));
    old.setLimit(1, -2, 2);
    old.getTranslationalLimitMotor()->m_enableMotor[1] = true;
    old.getTranslationalLimitMotor()->m_targetVelocity[1] = 0.5;
    old.getTranslationalLimitMotor()->m_maxMotorForce[1] = 100;
    btRigidBody& spindle = next();
    auto& screw = add(new btSliderConstraint(spindle, at(0, 0, 0), true));
    screw.setLowerAngLimit(1);
    screw.setPoweredAngMotor(true);
    screw.setTargetAngMotorVelocity(0.5);
    screw.setMaxAngMotorForce(100);
    yard.run(60);

    fact("Hinge 1", 1, "/coordinate", 8 * degrees, 0.01 * 8 * degrees);
    fact("Hinge 1", 1, "/speed", 8 * degrees, 0.1);
    fact("Hinge 1", 1, "/attributes/joint.motor_torque", 120, 1e-3);
    fact("Hinge 2", 1, "/coordinate", door.getHingeAngle() * degrees, 0.01);
    fact("Hinge 2", 1, "/attributes/joint.max_angle", 0.25 * degrees);
    fact("Slider 3", 1, "/coordinate", 0.5, 0.01);
    fact("Slider 3", 1, "/attributes/joint.motor_speed", 0.5);
    fact("Slider 3", 1, "/attributes/joint.max_travel", 2);
    fact("Point joint 4", 1, "/attributes/joint.break_force", 120, 1e-3);
    fact("Cone joint 5", 1, "/attributes/joint.swing_limit", 0.5 * degrees);
    fact("Fixed joint 6", 1, "/error", 0.0);
    fact("Custom joint 7", 1, "/attributes/joint.motor_speeds/0", table.getLinearVelocity().x(), 1e-3);
    fact("Custom joint 7", 1, "/attributes/joint.motor_spins/2", table.getAngularVelocity().z() * degrees, 0.05);
    fact("Custom joint 7", 1, "/attributes/joint.max_angles/2", degrees);
    fact("Custom joint 8", 1, "/attributes/joint.motor_speeds/1", tray.getLinearVelocity().y(), 1e-3);
    fact("Custom joint 9", 1, "/attributes/joint.motor_spins/2", spindle.getAngularVelocity().x() * degrees, 0.05);
    yard.world.removeConstraint(&weld);
    yard.run(6);
    fact("Fixed joint 6", 1.1, "/holds", "false");
}

/// An arm with Z up. Its wrist has no collider.
void robot() {
    RobotYard yard;
    yard.world.setGravity({0, 0, -10});
    const btVector3 inertia(0.125, 0.125, 0.125);
    btMultiBody& arm = *new btMultiBody(4, 1, inertia, true, false);
    arm.setBasePos({0, 0, 3});
    arm.setupRevolute(0, 2, inertia, -1, btQuaternion({0, 0, 1}, 0.5), {0, 1, 0}, {0.25, 0, 0}, {0.5, 0, 0}, true);
    arm.setupPrismatic(1, 1, inertia, 0, btQuaternion({1, 0, 0}, 0.25), {1, 0, 0}, {0.5, 0, 0}, {0.25, 0, 0}, true);
    arm.setupSpherical(2, 0.25, inertia, 1, btQuaternion::getIdentity(), {0.25, 0, 0}, {0, 0, 0}, true);
    arm.setupFixed(3, 0.5, inertia, 2, btQuaternion::getIdentity(), {0.25, 0, 0}, {0.25, 0, 0});
    arm.getLink(0).m_jointName = "Shoulder";
    arm.getLink(1).m_jointName = "Reach";
    arm.getLink(3).m_linkName = "Hand";
    arm.finalizeMultiDof();
    yard.world.addMultiBody(&arm);
    for (const int link : {-1, 0, 1, 3}) {
        auto* collider = new btMultiBodyLinkCollider(&arm, link);
        collider->setCollisionShape(new btBoxShape({0.25, 0.125, 0.125}));
        yard.world.addCollisionObject(collider, 1, -1);
        link < 0 ? arm.setBaseCollider(collider) : void(arm.getLink(link).m_collider = collider);
    }
    yard.world.addMultiBodyConstraint(new btMultiBodyJointLimitConstraint(&arm, 1, 0, 0.5));
    auto& motor = *new btMultiBodyJointMotor(&arm, 0, 0.25, 5);
    yard.world.addMultiBodyConstraint(&motor);
    btRigidBody& load = yard.addBall(at(2, -1, 2));
    yard.world.addMultiBodyConstraint(new btMultiBodyPoint2Point(&arm, 3, &load, {0, 0, 0}, {0, 0, 1}));
    yard.run(60);
    btVector3 spins[5];
    btVector3 velocities[5];
    arm.compTreeLinkVelocities(spins, velocities);
    const btVector3 hand = arm.getLinkCollider(3)->getWorldTransform().getOrigin();

    fact("Hand", 1, "/position/0", hand.x());
    fact("Hand", 1, "/position/1", hand.z());
    fact("Hand", 1, "/position/2", -hand.y());
    fact("Hand", 1, "/velocity/1", arm.localDirToWorld(3, velocities[4]).z());
    fact("Hand", 1, "/mass", 0.5);
    fact("Link 2", 1, "/mass", 0.25);
    fact("Shoulder", 1, "/coordinate", arm.getJointPos(0) * degrees, 0.01);
    fact("Shoulder", 1, "/effort", motor.getAppliedImpulse(0) * 60, 0.01);
    fact("Shoulder", 1, "/error", 0.0);
    fact("Reach", 1, "/coordinate", arm.getJointPos(1));
    fact("Reach", 1, "/error", btMax(arm.getJointPos(1) - 0.5, 0.0));
    fact("Reach", 1, "/attributes/joint.max_travel", 0.5);
    fact("Point joint 1", 1, "/error", 0, 0.05);
    yard.run(120);
}

void queries() {
    struct NotMe : btCollisionWorld::ClosestRayResultCallback {
        using ClosestRayResultCallback::ClosestRayResultCallback;
        const btCollisionObject* me = nullptr;
        bool needsCollision(btBroadphaseProxy* proxy) const override { return proxy->m_clientObject != me; }
    };
    struct Counter : btCollisionWorld::ContactResultCallback {
        int count = 0;
        btScalar addSingleResult(btManifoldPoint& /*point*/, const btCollisionObjectWrapper* /*first*/, int /*part*/,
                                 int /*index*/, const btCollisionObjectWrapper* /*second*/, int /*otherPart*/,
                                 int /*otherIndex*/) override {
            return btScalar(++count);
        }
    };
    struct Thrower : NotMe {
        using NotMe::NotMe;
        btScalar addSingleResult(btCollisionWorld::LocalRayResult& /*result*/, bool /*isInWorld*/) override { throw 7; }
    };
    Yard yard;
    yard.addFloor();
    btRigidBody& ball = yard.addBall(at(0, 0.5, 0));
    btRigidBody& bullet = yard.addBall(at(9, 9, 0));
    bullet.setCcdMotionThreshold(0.01F);
    bullet.setLinearVelocity({0, 50, 0});
    yard.run(6);

    NotMe ground({0, 0.5, 0}, {0, -1, 0});
    ground.me = &ball;
    yard.world.rayTest(ground.m_rayFromWorld, ground.m_rayToWorld, ground);
    btCollisionWorld::AllHitsRayResultCallback all({0, 5, 0}, {0, -5, 0});
    yard.world.rayTest(all.m_rayFromWorld, all.m_rayToWorld, all);
    btCollisionWorld::ClosestRayResultCallback masked({0, 5, 0}, {0, -5, 0});
    masked.m_collisionFilterMask = 64;
    yard.world.rayTest(masked.m_rayFromWorld, masked.m_rayToWorld, masked);
    const btSphereShape probe(0.25);
    btCollisionWorld::ClosestConvexResultCallback swept({0, 5, 0}, {0, -5, 0});
    yard.world.convexSweepTest(&probe, at(0, 5, 0), at(0, -5, 0), swept);
    btRigidBody& late = yard.add(new btSphereShape(0.5), 0, at(-4, 0.25, 0));
    Counter touched;
    yard.world.contactTest(&late, touched);
    try {
        Thrower thrower({0, 5, 0}, {0, -5, 0});
        yard.world.rayTest(thrower.m_rayFromWorld, thrower.m_rayToWorld, thrower);
    } catch (int thrown) {
        std::printf("caught %d\n", thrown);
    }
    std::printf("%.9g %d %d %.9g %d\n", ground.m_closestHitFraction, all.m_hitFractions.size(), masked.hasHit(),
                swept.m_closestHitFraction, touched.count);
    yard.run(6);
}

/// One after the other at the same address, and then two on threads of their own.
void worlds() {
    const auto drop = [](const char* ball, btScalar gravity) {
        Yard yard;
        yard.world.setGravity({0, -gravity, 0});
        const btRigidBody& body = yard.addBall(at(0, 5, 0));
        for (int frame = 0; frame < 15; ++frame)
            yard.world.stepSimulation(btScalar(1) / 16, 8, btScalar(1) / 64);
        if (ball)
            fact(ball, 15.0 / 16, "/position/1", body.getWorldTransform().getOrigin().y());
    };
    drop("Sphere 1", 2);
    drop("Sphere 2", 4);
    const std::jthread first(drop, nullptr, 6);
    const std::jthread second(drop, nullptr, 8);
}

/// A ball falls for two seconds, and something happens after the first.
void fall(const std::string& mishap) {
    Yard yard;
    yard.world.setGravity({0, -1, 0});
    const btRigidBody& ball = yard.addBall(at(0, 5, 0));
    ball.forceActivationState(DISABLE_DEACTIVATION);
    yard.run(60);
    fact("Sphere 1", 1, "/position/1", ball.getWorldTransform().getOrigin().y());
    std::fflush(stdout);
    if (mishap == "crash") {
        std::raise(SIGKILL);
    } else if (mishap == "wait") {
        pause();
    } else if (mishap == "fork" && fork() == 0) {
        yard.world.setGravity({0, 9, 0});
        yard.run(30);
        std::exit(0);
    } else if (mishap == "close") {
        closefrom(3);
        for (int number = open("own.txt", O_WRONLY | O_CREAT, 0600); number >= 0 && number < 1000;)
            number = dup(number);
    }
    wait(nullptr);
    errno = 0;
    yard.run(60);
    std::printf("errno %d\n", errno);
    std::printf("next descriptor %d\n", dup(0));
    if (mishap != "close")
        fact("Sphere 1", 2, "/position/1", ball.getWorldTransform().getOrigin().y());
}

} // namespace

int main(int count, char** arguments) {
    const std::map<std::string, void (*)()> scenes{{"shapes", shapes}, {"changes", changes}, {"joints", joints},
                                                   {"robot", robot},   {"queries", queries}, {"worlds", worlds}};
    const std::string name = count > 1 ? arguments[1] : "";
    scenes.contains(name) ? scenes.at(name)() : fall(name);
}
