#pragma once

#include "engine/geometry/collider.h"
#include "engine/physics/body.h"
#include "engine/physics/joint.h"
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
    /// Puts a body there at once, without meeting anything on the way. It keeps its velocities.
    virtual void place(std::size_t body, const Pose& pose) = 0;
    /// The collider and the mass that a body has at the end of the next step. If the parts are as many as before, each
    /// moves to its new place during the step, and pushes and carries what it meets.
    virtual void reshape(std::size_t body, std::shared_ptr<const Collider> collider, double mass) = 0;
    /// To a dynamic body: at its centre of mass, and about it.
    virtual void applyImpulse(std::size_t body, const Vec3& linear, const Vec3& angular) = 0;
    /// Of a dynamic body. Like an impulse, it does nothing along a locked axis.
    virtual void setVelocity(std::size_t body, const Vec3& linear, const Vec3& angular) = 0;

    virtual void setGravity(const Vec3& gravity) = 0;
    /// For one dynamic body in place of the world's, until it is set to nothing.
    virtual void setOwnGravity(std::size_t body, const std::optional<Vec3>& gravity) = 0;

    /// At least one of its bodies is dynamic. Its gearing acts while the world has the leader too.
    virtual void addJoint(std::size_t joint, const JointDef& properties) = 0;
    virtual void removeJoint(std::size_t joint) = 0;
    /// They stand until the next call.
    virtual void command(std::size_t joint, const JointCommands& commands) = 0;

    virtual void step() = 0;

    /// Once there is one, further steps do nothing.
    virtual std::optional<WorldFault> fault() const { return std::nullopt; }
    virtual BodyState stateOf(std::size_t body) const = 0;
    virtual JointState stateOfJoint(std::size_t joint) const = 0;
    /// Appends those of the last step, the sleeping ones too, with the points of a pair next to each other.
    /// Points that are close but apart may be among them.
    virtual void listContacts(std::vector<Contact>& contacts) const = 0;
    /// Between steps, after any of the calls above.
    virtual std::shared_ptr<const SavedWorld> save() const = 0;
};

using WorldFactory = std::function<std::unique_ptr<World>(const WorldSettings&)>;

} // namespace orrery
