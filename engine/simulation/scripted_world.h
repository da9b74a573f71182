#pragma once

#include "engine/simulation/stepper.h"

namespace orrery {

/// A world as its scripts see it between two steps: by member, and in its root's frame. Changes go to the stepper at
/// once, and are written down so that the step can be replayed without scripts.
class ScriptedWorld {
public:
    /// For the queries and printed lines of one run. Later ones are only counted.
    static constexpr std::size_t mostLogBytes = std::size_t{64} << 20;

    explicit ScriptedWorld(Stepper& stepper);

    /// Runs the scripts for the step that the stepper is about to take.
    std::shared_ptr<const ScriptStep> runScripts();

    const WorldSpec& spec() const { return stepper_.spec(); }
    const Scripting& scripting() const { return *spec().scripting; }
    std::int64_t step() const { return stepper_.state().step; }
    double time() const { return spec().timeOf(step()); }
    /// Of the step that led here.
    std::span<const Event> events() const { return events_; }
    std::span<const Contact> contacts() const { return stepper_.contacts(); }
    std::size_t memberOfBody(std::size_t body) const { return bodyMembers_[body]; }
    std::size_t memberOfJoint(std::size_t joint) const;

    /// The rest need a member that exists.
    bool exists(std::size_t member) const;
    const Node& nodeOf(std::size_t member) const { return stepper_.nodeOf(member); }
    Placement placementOf(std::size_t member) const;
    /// `None` if it has no body now.
    BodyType typeOf(std::size_t member) const;
    /// These three need a body.
    BodyState stateOf(std::size_t member) const { return stepper_.stateOf(bodyOf(member)); }
    const Collider& colliderOf(std::size_t member) const { return *stepper_.arrangement().colliders[bodyOf(member)]; }
    double massOf(std::size_t member) const { return spec().massOf(spec().bodies[bodyOf(member)], colliderOf(member)); }
    Result<Value> get(std::size_t member, const AttributeInfo& attribute) const;

    /// The value must be valid for the attribute.
    Status set(std::size_t member, const AttributeInfo& attribute, const Value& value);
    void destroy(std::size_t member);
    /// It does nothing to a body that is not dynamic.
    void applyImpulse(std::size_t member, const Vec3& linear, const Vec3& angular);
    Status setLayers(const LayerMatrix& layers);

    /// Its targets are members.
    Result<QueryResult> query(const Query& query);
    /// How many bodies all its queries so far have had to look at.
    std::size_t bodiesQueried() const { return bodiesQueried_; }
    void log(LogEntry entry);

private:
    std::size_t bodyOf(std::size_t member) const { return scripting().members[member].body; }
    Transform localTransformOf(std::size_t member) const;
    Status setBodyType(std::size_t member, BodyType type);
    void give(ScriptCommand command);
    void recordDrifts();

    Stepper& stepper_;
    std::unique_ptr<Behaviours> behaviours_;
    std::vector<std::size_t> bodyMembers_;
    std::vector<bool> destroyed_;
    std::vector<Event> events_;
    ScriptStep current_;
    std::map<std::size_t, Transform> movedFrom_; // By member, in this step.
    std::size_t bodiesQueried_ = 0;
    std::size_t logBytes_ = 0;
};

} // namespace orrery
