#include "tests/bench/bare_bullet.h"

#include "engine/physics/backends/bullet/conversions.h"
#include "tests/bench/timing.h"

#include <btBulletDynamicsCommon.h>

#include <deque>

namespace orrery::bench {

BareRun runBareBullet(const WorldDef& def, std::int64_t steps) {
    std::deque<btBoxShape> shapes;
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    world.setGravity(toBullet(def.gravity.value));
    world.getSolverInfo().m_numIterations = def.solverIterations;

    for (const BodyDef& body : def.bodies) {
        const btVector3 half = toBullet(cook(body.collider)->bounds.size() / 2.0);
        if (shapes.empty() || (shapes.back().getHalfExtentsWithMargin() - half).length() > 1e-9)
            shapes.emplace_back(half);
        btVector3 inertia(0, 0, 0);
        shapes.back().calculateLocalInertia(body.properties.mass, inertia);
        btRigidBody::btRigidBodyConstructionInfo info(body.properties.mass, nullptr, &shapes.back(), inertia);
        info.m_startWorldTransform = toBullet(def.place(body.transform, 0).pose);
        info.m_friction = std::sqrt(body.properties.friction); // Bullet multiplies the two.
        world.addRigidBody(&bodies.emplace_back(info));
    }

    BareRun run{secondsOf([&] {
        for (std::int64_t step = 0; step < steps; ++step)
            world.stepSimulation(1 / def.stepsPerSecond, 0);
    })};
    for (const btRigidBody& body : bodies)
        run.meanHeight += body.getWorldTransform().getOrigin().y() / static_cast<double>(bodies.size());
    return run;
}

} // namespace orrery::bench
