// Knows nothing of Orrery. A cart with a sensor rolls along a chain, past a crate, a pendulum and a lift.
#include "tests/recorders/programs/facts.h"

#include <box2d/box2d.h>

#include <initializer_list>

namespace {

struct Nearest : b2RayCastCallback {
    float share = -1;

    float ReportFixture(b2Fixture* fixture, const b2Vec2& /*point*/, const b2Vec2& /*normal*/, float found) override {
        return fixture->IsSensor() ? -1 : share = found;
    }
};

b2Body& add(b2World& world, b2BodyType type, const b2Vec2& position, const b2Shape& shape) {
    b2BodyDef def;
    def.type = type;
    def.position = position;
    b2Body& body = *world.CreateBody(&def);
    body.CreateFixture(&shape, 2)->SetFriction(0.75);
    return body;
}

void run(b2World& world, int steps) {
    for (int step = 0; step < steps; ++step)
        world.Step(1.0F / 60, 8, 3);
}

void castDown(const b2World& world, double time, float x) {
    Nearest nearest;
    world.RayCast(&nearest, {x, 8}, {x, -2});
    rayFact(time, x, 8, 0, nearest.share < 0 ? -1 : 10 * nearest.share, 1e-3);
}

} // namespace

int main() {
    b2World world({0, -10});
    const b2Vec2 course[] = {{20, 0}, {-8, 0}, {-12, 2}};
    b2ChainShape chain;
    chain.CreateChain(course, 3, {21, 0}, {-13, 2});
    b2Body& ground = add(world, b2_staticBody, {0, 0}, chain);
    b2PolygonShape box;
    box.SetAsBox(0.5, 0.25);
    b2CircleShape disc;
    disc.m_radius = 0.25;
    b2PolygonShape wedge;
    const b2Vec2 corners[] = {{-1, 0}, {1, 0}, {0.5, 1}};
    wedge.Set(corners, 3);

    b2Body& cart = add(world, b2_dynamicBody, {0, 0.75}, box);
    b2CircleShape reach;
    reach.m_radius = 1;
    reach.m_p = {1, 0.5};
    cart.CreateFixture(&reach, 0)->SetSensor(true);
    for (const float x : {-0.5F, 0.5F}) {
        b2WheelJointDef axle;
        axle.Initialize(&cart, &add(world, b2_dynamicBody, {x, 0.25}, disc), {x, 0.25}, {0, 1});
        b2LinearStiffness(axle.stiffness, axle.damping, 8, 1, axle.bodyA, axle.bodyB);
        axle.enableMotor = true;
        axle.motorSpeed = -4;
        axle.maxMotorTorque = 0.5;
        world.CreateJoint(&axle);
    }
    b2Body& crate = add(world, b2_dynamicBody, {3.75, 1}, wedge);
    b2RevoluteJointDef pivot;
    pivot.Initialize(&ground, &add(world, b2_dynamicBody, {8, 4}, box), {7, 4});
    pivot.enableLimit = true;
    pivot.lowerAngle = -1;
    const auto& pendulum = static_cast<b2RevoluteJoint&>(*world.CreateJoint(&pivot));
    b2PrismaticJointDef rail;
    rail.Initialize(&ground, &add(world, b2_dynamicBody, {12, 1}, box), {12, 1}, {0.6F, 0.8F});
    rail.enableMotor = true;
    rail.motorSpeed = 0.5;
    rail.maxMotorForce = 100;
    const auto& lift = static_cast<b2PrismaticJoint&>(*world.CreateJoint(&rail));
    b2DistanceJointDef rod;
    rod.Initialize(&ground, &add(world, b2_dynamicBody, {-4, 3}, disc), {-5, 5}, {-4, 3});
    world.CreateJoint(&rod);
    b2Body& fleeting = add(world, b2_dynamicBody, {16, 3}, disc);

    run(world, 60);
    fact("Box 2", 1, "/position/0", cart.GetPosition().x);
    fact("Box 2", 1, "/mass", cart.GetMass());
    fact("Sensor", 1, "/attributes/collider.trigger", "true");
    fact("Sensor", 1, "/position/0", cart.GetPosition().x);
    fact("Hull 6", 1, "/attributes/body.mass_offset/1", crate.GetLocalCenter().y);
    fact("Hinge 3", 1, "/coordinate", pendulum.GetJointAngle() * degrees, 0.01);
    fact("Hinge 3", 1, "/attributes/joint.min_angle", -degrees);
    fact("Slider 4", 1, "/coordinate", lift.GetJointTranslation());
    fact("Slider 4", 1, "/effort", lift.GetMotorForce(60), 1e-3);
    fact("Slider 4", 1, "/error", 0, 1e-3);
    fact("Distance joint 5", 1, "/attributes/joint.length", rod.length);
    for (const float x : {-10.0F, cart.GetPosition().x, 3.5F, 12.25F, 16.1F, 30.0F})
        castDown(world, 1, x);
    run(world, 6);
    world.DestroyBody(&fleeting);
    add(world, b2_staticBody, {18, 3}, disc);
    run(world, 114);
    fact("Sphere 10", 1.2, "/exists", "false");
    fact("Sphere 11", 1.1, "/position/0", 18);
}
