// A small game with a bug, for tutorial-capture.md. It has no window, and knows nothing of Orrery.
// The player runs to the right, over flat ground and up a ramp, and presses Jump twice on the way.
#include <btBulletDynamicsCommon.h>

#include <cstdio>
#include <deque>

namespace {

constexpr btScalar playerRadius = 0.4F;
constexpr btScalar playerHeight = 1.8F;
constexpr btScalar groundReach = playerHeight / 2 + 0.05F; // From the player's centre to just below its feet.
constexpr btScalar runSpeed = 3;
constexpr btScalar jumpSpeed = 4;
constexpr int framesPerSecond = 60;

class Game {
public:
    Game() {
        world_.setGravity({0, -9.81F, 0});
        add(floor_, 0, {8, -0.5F, 0}, 0);
        add(ramp_, 0, {11.455F, 2.067F, 0}, btRadians(30));
        player_ = &add(capsule_, 70, {0, playerHeight / 2, 0}, 0);
        player_->setAngularFactor(0);
        player_->setFriction(0);
        player_->setActivationState(DISABLE_DEACTIVATION);
    }

    void play(int frame, bool pressesJump) {
        const bool isGrounded = standsOnSomething();
        // The controls set the speed along X, and the slope decides the rest.
        btVector3 velocity(runSpeed, player_->getLinearVelocity().y(), 0);
        if (pressesJump && isGrounded)
            velocity.setY(velocity.y() + jumpSpeed);
        if (pressesJump)
            std::printf("%.1f s: Jump is pressed, and %s\n", double(frame) / framesPerSecond,
                        isGrounded ? "the player jumps" : "nothing happens");
        player_->setLinearVelocity(velocity);
        world_.stepSimulation(btScalar(1) / framesPerSecond, 0);
    }

private:
    bool standsOnSomething() const {
        const btVector3 from = player_->getCenterOfMassPosition();
        const btVector3 to = from - btVector3(0, groundReach, 0);
        btCollisionWorld::ClosestRayResultCallback ground(from, to);
        ground.m_collisionFilterMask = btBroadphaseProxy::StaticFilter;
        world_.rayTest(from, to, ground);
        return ground.hasHit();
    }

    btRigidBody& add(btCollisionShape& shape, btScalar mass, const btVector3& position, btScalar tilt) {
        btVector3 inertia(0, 0, 0);
        shape.calculateLocalInertia(mass, inertia);
        btRigidBody& body = bodies_.emplace_back(mass, nullptr, &shape, inertia);
        body.setCenterOfMassTransform(btTransform(btQuaternion({0, 0, 1}, tilt), position));
        world_.addRigidBody(&body);
        return body;
    }

    btBoxShape floor_{{12, 0.5F, 2}};
    btBoxShape ramp_{{5, 0.5F, 2}};
    btCapsuleShape capsule_{playerRadius, playerHeight - 2 * playerRadius};
    std::deque<btRigidBody> bodies_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
    btRigidBody* player_ = nullptr;
};

} // namespace

int main() {
    Game game;
    for (int frame = 0; frame < 5 * framesPerSecond; ++frame)
        game.play(frame, frame == framesPerSecond / 2 || frame == 4 * framesPerSecond);
}
