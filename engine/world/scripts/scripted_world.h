#pragma once

#include "engine/world/scripts/script_step.h"
#include "engine/world/stepper/stepper.h"

namespace orrery {

class ScriptedWorld;

/// The scripts of one run of a world. Their state cannot be saved, so they always start at step 0.
class Behaviours {
public:
    virtual ~Behaviours() = default;

    /// Before each step. An error stops the world.
    virtual std::optional<ScriptError> run(ScriptedWorld& world) = 0;
    /// During `run`: where the script that is running has got to.
    virtual CommandOrigin origin() const = 0;
};

/// A world as its scripts see it between two steps: by member, and in its root's frame. Changes go to the stepper at
/// once, and are written down so that the step can be replayed without scripts.
class ScriptedWorld {
public:
    /// For the queries, printed lines, values and drawings of one run. Later ones are only counted.
    static constexpr std::size_t mostLogBytes = std::size_t{64} << 20;

    explicit ScriptedWorld(Stepper& stepper);

    /// If it is set, the commands for which it holds are not given.
    std::function<bool(const CommandOrigin&)> isMuted;

    /// Runs the scripts for the step that the stepper is about to take.
    std::shared_ptr<const ScriptStep> runScripts();

    const WorldDef& def() const { return stepper_.def(); }
    const Scripting& scripting() const { return *def().scripting; }
    std::int64_t step() const { return stepper_.state().step; }
    double time() const { return def().timeOf(step()); }
    /// Of the step that led here.
    std::span<const Event> events() const { return events_; }
    std::span<const Contact> contacts() const { return stepper_.contacts(); }
    std::size_t memberOfBody(std::size_t body) const { return bodyMembers_[body]; }
    std::size_t memberOfJoint(std::size_t joint) const;

    /// The rest need a member that exists.
    bool exists(std::size_t member) const;
    Placement placementOf(std::size_t member) const;
    /// `None` if it has no body now.
    BodyType typeOf(std::size_t member) const;
    /// These three need a body.
    BodyState stateOf(std::size_t member) const { return stepper_.stateOf(bodyOf(member)); }
    const Collider& colliderOf(std::size_t member) const { return *stepper_.arrangement().colliders[bodyOf(member)]; }
    double massOf(std::size_t member) const { return def().bodies[bodyOf(member)].massWith(colliderOf(member)); }
    /// It does not hold unless the member is a joint that does.
    JointState jointStateOf(std::size_t member) const;
    /// These two give nothing unless physics, or a script, has a say in it.
    std::optional<Value> simulatedValueOf(std::size_t member, Property property) const;
    std::optional<Value> alteredValueOf(std::size_t member, Property property) const;
    /// Of one of `Scripting::readable`. Nothing if it is at its default.
    std::optional<Value> authoredValueOf(std::size_t member, std::size_t attribute) const;
    /// The value must be valid for the property.
    Status set(std::size_t member, Property property, const Value& value);
    void destroy(std::size_t member);
    /// It does nothing to a body that is not dynamic.
    void applyImpulse(std::size_t member, const Vec3& linear, const Vec3& angular);
    Status setLayers(const LayerMatrix& layers);

    /// Its targets are members.
    Result<QueryResult> query(const Query& query);
    /// How many bodies all its queries so far have had to look at.
    std::size_t bodiesQueried() const { return bodiesQueried_; }
    void log(LogEntry entry);
    void plot(PlottedValue value);
    void draw(DebugDrawing drawing);

private:
    std::size_t bodyOf(std::size_t member) const { return scripting().members[member].body; }
    Transform ownTransformOf(std::size_t member) const;
    Transform localTransformOf(std::size_t member) const;
    Status setBodyType(std::size_t member, BodyType type);
    /// Counts so many bytes against the log, unless that is full.
    bool takesRoom(std::size_t bytes);
    void give(ScriptCommand command);
    void recordDrifts();

    Stepper& stepper_;
    std::unique_ptr<Behaviours> behaviours_;
    std::vector<std::size_t> bodyMembers_;
    std::vector<bool> canBeDynamic_; // By body, as authored.
    std::vector<bool> destroyed_;
    std::vector<Event> events_;
    ScriptStep current_;
    std::map<std::size_t, Transform> movedFrom_; // By member, in this step.
    std::size_t bodiesQueried_ = 0;
    std::size_t logBytes_ = 0;
};

} // namespace orrery
