#pragma once

#include "engine/physics/collider.h"

#include <functional>

namespace orrery {

struct WorldSettings {
    double stepSeconds = 1.0 / 120;
    int solverIterations = 20;
    Vec3 gravity{0, -9.81, 0};
};

struct BodyState {
    Pose pose;               // Of the node's origin.
    Vec3 velocity{0};        // Of the centre of mass.
    Vec3 angularVelocity{0}; // Radians per second.
    bool sleeping = false;

    /// If it coasted for that long. `centreOfMass` is in the body's frame.
    Pose poseAfter(double seconds, const Vec3& centreOfMass) const {
        const double spin = length(angularVelocity);
        if (spin == 0)
            return {pose.position + seconds * velocity, pose.rotation};
        const Quat rotation = rotationAbout(angularVelocity / spin, glm::degrees(spin * seconds)) * pose.rotation;
        return {pose.apply(centreOfMass) + seconds * velocity - rotation * centreOfMass, rotation};
    }
    bool operator==(const BodyState&) const = default;
};

struct BodyProperties {
    BodyType type = BodyType::Static;
    double mass = 1;
    double friction = 0.5;
    double restitution = 0;
    int layer = 0;
    bool trigger = false;
    std::size_t carrier = noIndex; // A dynamic body that moves this one, and so does not collide with it.
};

/// One isolated simulation. The same calls in the same order give the same bits. One thread may use it at a time,
/// and separate worlds may run in parallel. The caller numbers the bodies.
class World {
public:
    virtual ~World() = default;

    virtual void addBody(std::size_t body, const BodyProperties& properties, std::shared_ptr<const Collider> collider,
                         const BodyState& start) = 0;
    virtual void removeBody(std::size_t body) = 0;
    /// Where a kinematic body is at the end of the next step. Call it before each step.
    virtual void moveKinematic(std::size_t body, const Pose& target) = 0;
    virtual void setGravity(const Vec3& gravity) = 0;
    virtual void step() = 0;
    virtual BodyState stateOf(std::size_t body) const = 0;
};

using WorldFactory = std::function<std::unique_ptr<World>(const WorldSettings&)>;

} // namespace orrery
