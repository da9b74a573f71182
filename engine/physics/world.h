#pragma once

#include "engine/physics/collider.h"
#include "engine/physics/layers.h"

#include <functional>

namespace orrery {

struct WorldSettings {
    double stepSeconds = 1.0 / 120;
    int solverIterations = 20;
    Vec3 gravity{0, -9.81, 0};
    LayerMatrix layers;
    bool isFlat = false; // Its bodies keep to their XY planes, and meet as they are seen along Z.
};

struct BodyState {
    Pose pose;               // Of the node's origin.
    Vec3 velocity{0};        // Of the centre of mass.
    Vec3 angularVelocity{0}; // Radians per second.
    bool sleeping = false;
    bool grounded = false;  // Of a character.
    float contactForce = 0; // Newtons along the normals of all its contacts. A backend leaves it at zero.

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
    BodyType type = BodyType::Static; // A backend gets only static, kinematic and dynamic bodies.
    double mass = 1;
    double friction = 0.5;
    double restitution = 0;
    int layer = 0;
    bool trigger = false;          // It makes no contacts at all.
    std::size_t carrier = noIndex; // A dynamic body that moves this one, and so does not collide with it.
    double damping = 0;            // Velocity falls as exp(-damping * time).
    double angularDamping = 0;
    Axes lockedPosition = Axes::None; // The world's axes.
    Axes lockedRotation = Axes::None;
    bool continuous = false;
};

/// Angles are in radians. The angle or travel is that of `a` against `b`, about or along the Z axis of the joint's
/// frame, and is zero where the two frames coincide.
struct JointProperties {
    JointType type = JointType::Fixed; // A spring is a slider that is pulled back to zero.
    std::size_t a = 0;
    std::size_t b = noIndex; // None for the world.
    Pose inA;                // The joint's frame in that of each body's node.
    Pose inB;
    bool limited = false;
    double lower = 0;
    double upper = 0;
    double motorStrength = 0; // The most force or torque; zero for no motor.
    double stiffness = 0;
    double damping = 0;
    bool collides = false;
};

struct Contact {
    std::size_t a = 0;
    std::size_t b = 0;
    Vec3 point{0};
    Vec3 normal{0};     // Of unit length, from `b` towards `a`.
    double gap = 0;     // Negative where they overlap, and about zero at rest.
    double impulse = 0; // Along the normal, in the last step in which the bodies were awake.
};

/// Why a world cannot go on.
struct WorldFault {
    std::size_t body = noIndex;
    std::string cause; // It follows the body's name, if there is one: "has left the range ...".
};

class World;

/// All of a world at one step. It never changes, and any number of threads may restore it at once.
class SavedWorld {
public:
    virtual ~SavedWorld() = default;

    /// Every world restored from it goes on with the same bits, and without a jolt. The world that was saved need not.
    virtual std::unique_ptr<World> restore() const = 0;
    virtual std::size_t bytes() const = 0;
};

/// One isolated simulation. The same calls in the same order give the same bits. One thread may use it at a time,
/// and separate worlds may run in parallel. The caller numbers the bodies and the joints, and may use a number again
/// after removing what had it. Any change wakes the bodies that it affects; setting what is already set is no change.
class World {
public:
    virtual ~World() = default;

    /// Of the start, a dynamic body takes the pose, the velocities and whether it sleeps.
    virtual void addBody(std::size_t body, const BodyProperties& properties, std::shared_ptr<const Collider> collider,
                         const BodyState& start) = 0;
    /// Remove its joints first.
    virtual void removeBody(std::size_t body) = 0;
    /// Where a kinematic body is at the end of the next step. Call it before each step.
    virtual void moveKinematic(std::size_t body, const Pose& target) = 0;
    /// To a dynamic body: at its centre of mass, and about it.
    virtual void applyImpulse(std::size_t body, const Vec3& linear, const Vec3& angular) = 0;
    /// Of a dynamic body. Like an impulse, it does nothing along a locked axis.
    virtual void setVelocity(std::size_t body, const Vec3& linear, const Vec3& angular) = 0;

    virtual void setGravity(const Vec3& gravity) = 0;
    /// For one dynamic body in place of the world's, until it is set to nothing.
    virtual void setOwnGravity(std::size_t body, const std::optional<Vec3>& gravity) = 0;

    /// At least one of its bodies is dynamic.
    virtual void addJoint(std::size_t joint, const JointProperties& properties) = 0;
    virtual void removeJoint(std::size_t joint) = 0;
    /// Call it before each step, for each joint with a motor.
    virtual void setMotorSpeed(std::size_t joint, double speed) = 0;

    virtual void step() = 0;

    /// Once there is one, further steps do nothing.
    virtual std::optional<WorldFault> fault() const { return std::nullopt; }
    virtual BodyState stateOf(std::size_t body) const = 0;
    /// Newtons that the joint carried in the last step, torque aside.
    virtual double forceOn(std::size_t joint) const = 0;
    /// Appends those of the last step, the sleeping ones too, with the points of a pair next to each other.
    /// Points that are close but apart may be among them.
    virtual void listContacts(std::vector<Contact>& contacts) const = 0;
    /// Between steps, after any of the calls above.
    virtual std::shared_ptr<const SavedWorld> save() const = 0;
};

using WorldFactory = std::function<std::unique_ptr<World>(const WorldSettings&)>;

} // namespace orrery
