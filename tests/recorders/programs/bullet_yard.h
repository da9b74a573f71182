#pragma once

#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <btBulletDynamicsCommon.h>

inline btTransform at(btScalar x, btScalar y, btScalar z, const btQuaternion& turn = btQuaternion::getIdentity()) {
    return btTransform(turn, {x, y, z});
}

/// A world and what it needs. Its bodies are left to the end of the process.
template <class World = btDiscreteDynamicsWorld, class Solver = btSequentialImpulseConstraintSolver>
struct Yard {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    Solver solver;
    World world{&dispatcher, &broadphase, &solver, &configuration};

    btRigidBody& add(btCollisionShape* shape, btScalar mass, const btTransform& place) {
        btVector3 inertia(0, 0, 0);
        if (mass > 0)
            shape->calculateLocalInertia(mass, inertia);
        auto* body = new btRigidBody(mass, nullptr, shape, inertia);
        body->setCenterOfMassTransform(place);
        world.addRigidBody(body);
        return *body;
    }
    btRigidBody& addFloor() { return add(new btBoxShape({20, 0.5, 20}), 0, at(0, -0.5, 0)); }
    btRigidBody& addBall(const btTransform& place) { return add(new btSphereShape(0.5), 2, place); }

    void run(int steps) {
        for (int step = 0; step < steps; ++step)
            world.stepSimulation(btScalar(1) / 60, 0);
    }
};

using RobotYard = Yard<btMultiBodyDynamicsWorld, btMultiBodyConstraintSolver>;
