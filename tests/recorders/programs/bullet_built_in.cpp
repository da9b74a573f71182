// Records itself with the second header, into the file that it is given.
#include "tests/recorders/programs/bullet_yard.h"
#include "tests/recorders/programs/facts.h"

#include <orrery/record_bullet.h>

int main(int count, char** arguments) {
    RobotYard yard;
    btDiscreteDynamicsWorld& world = yard.world;
    OrreryCapture* capture = orreryOpen(count > 1 ? arguments[1] : nullptr);
    orrery::BulletRecorder recorder(capture, world, {"Level", 1, true});
    recorder.name(yard.addFloor(), "Floor");
    btRigidBody& ball = yard.addBall(at(0, 5, 0));
    recorder.name(ball, "Ball");
    ball.setIgnoreCollisionCheck(&yard.addBall(at(0, 0.5, 0)), true);
    btMultiBody post(0, 1, {1, 1, 1}, true, false);
    post.setBaseName("Post");
    post.finalizeMultiDof();
    yard.world.addMultiBody(&post);
    static int ticks = 0;
    world.setInternalTickCallback([](btDynamicsWorld* /*world*/, btScalar /*seconds*/) { ++ticks; });

    for (int frame = 0; frame < 8; ++frame)
        recorder.stepSimulation(btScalar(1) / 16, 8, btScalar(1) / 64);
    btCollisionWorld::ClosestRayResultCallback sight({0, 9, 0}, {0, 0, 0});
    recorder.rayTest(sight.m_rayFromWorld, sight.m_rayToWorld, sight, "sight");
    orreryLog(recorder.world(), &ball, "seen");
    std::printf("%d ticks, hit at %.6f\n", ticks, sight.m_closestHitFraction);
    fact("Ball", 0, "/position/1", 5);
    fact("Ball", 0.5, "/position/1", ball.getWorldTransform().getOrigin().y());
    fact("Post", 0.5, "/attributes/body.type", "\"static\"");
    orreryClose(capture);
    recorder.stepSimulation(1);
}
