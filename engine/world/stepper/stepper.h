#pragma once

#include "engine/world/scripts/altered_def.h"
#include "engine/world/stepper/crowd.h"

namespace orrery {

/// All that the later steps of a world depend on, besides its def.
struct StepperState {
    struct Joint {
        std::optional<JointDef> holding; // From its first step until it breaks or goes.
        bool isInBackend = false;        // Only while one of its bodies is dynamic.
    };

    std::int64_t step = 0;
    Frame frame; // A body is still in it at the step that removes it, so that its last moments can be interpolated.
    std::vector<Presence> bodies;
    std::vector<Presence> before; // One step earlier.
    std::vector<Joint> joints;
    std::vector<JointState> jointStates;
    BodyPairs touching;
    BodyPairs inside;
    Characters characters;
    JumpWatch jumps;
    std::map<std::size_t, Vec3> ownGravity;   // By body.
    std::shared_ptr<Alterations> alterations; // Copied before a change, unless nobody else holds them.
    std::optional<LayerMatrix> layers;        // If a script has changed them.
    std::shared_ptr<const SavedWorld> saved;  // At a checkpoint.

    std::size_t bytes() const;
};

/// Takes one world through its steps: keys, spawning, joints, pushes, characters and events around a backend.
/// At each checkpoint it goes on from the saved backend, as a stepper that starts there does, so both get the same
/// bits.
class Stepper {
public:
    /// At step 0.
    Stepper(std::shared_ptr<const WorldDef> def, std::shared_ptr<const Colliders> colliders);
    /// From a checkpoint of any def that has the same digest up to there.
    Stepper(std::shared_ptr<const WorldDef> def, std::shared_ptr<const Colliders> colliders, StepperState checkpoint);

    /// After a fault, the stepper is of no further use.
    std::optional<WorldFault> step();

    /// From a script, between steps.
    void apply(const ScriptCommand& command);

    /// With the changes of scripts.
    const WorldDef& def() const { return *def_; }
    const StepperState& state() const { return state_; }
    Arrangement arrangement() const { return {*def_, *colliders_, state_.bodies, state_.step}; }
    /// In order, at least the bodies that exist and whose bounds pass the test.
    std::vector<std::size_t> bodiesIn(const BoundsTest& test) {
        return index_.find(arrangement(), state_.before, test);
    }
    /// Of a body of any type, after the commands so far.
    BodyState stateOf(std::size_t body);
    /// These two are of the last step that it took.
    std::span<const Event> events() const { return events_; }
    std::span<const Contact> contacts() const { return contacts_; }

private:
    bool isA(std::size_t body, BodyType type) const { return body != noIndex && state_.bodies[body].type == type; }

    std::vector<std::size_t> bodiesMeeting(const Bounds& bounds);
    void restoreWorld();
    void applyFields();
    void applyPushes();
    void moveKinematicBodies();
    std::optional<std::size_t> readBodies();
    Crowd crowd();
    void noteVelocities();
    void sumContactForces();
    void finishStep();

    // In bodies.cpp.
    void updateType(std::size_t index);
    void replaceBody(std::size_t index, BodyType type, const BodyState& start);
    void addToBackend(std::size_t index, const BodyState& start);
    BodyState startOf(std::size_t index, BodyType type) const;
    BodyState drivenState(std::size_t index) const;

    // In joints.cpp.
    void updateJoints();
    void detachJoint(std::size_t index);
    void commandJoints();
    void readJoint(std::size_t index);
    void readJoints();

    // In colliders.cpp.
    void reshapeBodies();

    // In commands.cpp.
    void obey(const command::Impulse& impulse);
    void obey(const command::Velocity& velocity);
    void obey(const command::Teleport& teleport);
    void obey(const command::Alter& change);
    void obey(const std::shared_ptr<const command::IgnoreLayers>& ignore);
    void adoptAlterations();

    std::shared_ptr<const WorldDef> def_;
    std::shared_ptr<AlteredDef> altered_;        // Holds the def, in a world with scripts to change it.
    std::shared_ptr<const Colliders> colliders_; // At the step that it has reached, or is taking.
    std::shared_ptr<const Colliders> movedFrom_; // Where they changed from in that step. Null if none is animated.
    std::unique_ptr<World> world_;               // Null at a checkpoint.
    StepperState state_;
    BodyIndex index_;
    std::vector<Event> events_;
    std::vector<Contact> contacts_;
    std::vector<Vec3> velocities_; // By body, at the start of the step. Empty in a world without triggers.
};

} // namespace orrery
