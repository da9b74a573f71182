#pragma once

#include "engine/physics/backends.h"
#include "engine/scene/scene.h"

namespace orrery {

/// The simulated bodies of a world at one step, by slot. A body that physics does not move then has no state.
using Frame = std::vector<std::optional<BodyState>>;
/// By body of the spec.
using Colliders = std::vector<std::shared_ptr<const Collider>>;

inline constexpr std::int64_t neverStep = std::numeric_limits<std::int64_t>::max();

/// A node on the way from a physics root down to a body, a joint or a push.
struct Link {
    const Node* node = nullptr;
    std::size_t parent = noIndex;
    std::size_t slot = noIndex; // If it is a simulated body.
};

/// The steps from `first` up to, and not at, `end`.
struct Lifespan {
    std::int64_t first = 0;
    std::int64_t end = neverStep;

    bool contains(std::int64_t step) const { return step >= first && step < end; }
};

struct BodySpec {
    std::size_t link = 0;
    std::size_t slot = noIndex; // If it is ever dynamic or a character.
    BodyProperties properties;  // Keys can overrule its type, and a density its mass.
    ColliderRecipe collider;
    Lifespan life;

    bool isTerrain() const { return collider.voxels != nullptr; }
};

struct JointSpec {
    std::size_t link = 0;
    std::size_t a = 0;
    std::size_t b = noIndex;
    Lifespan life; // Within those of its bodies.
};

struct PushSpec {
    std::size_t link = 0;
    std::size_t body = 0;
    std::int64_t step = 0; // It acts at the start of the step that leaves this one.
};

class Behaviours;
struct Scripting;

/// Starts the scripts of one run of a world.
using BehaviourFactory = std::unique_ptr<Behaviours> (*)();

/// The physical inputs of one world, in its root's frame. Bodies, joints and pushes are in the order in which they
/// first act, so that a late one does not renumber the earlier ones.
struct WorldSpec {
    Scene scene; // Keeps the nodes below alive.
    Backend backend;
    bool isFlat = false;
    double stepsPerSecond = 120;
    int solverIterations = 20;
    Vec3 gravity{0, -9.81, 0};
    const Track* gravityTrack = nullptr;
    LayerMatrix layers;
    Mat3 rootStretch{1};
    std::vector<Link> links; // Parents first.
    std::vector<BodySpec> bodies;
    std::vector<JointSpec> joints;
    std::vector<PushSpec> pushes;
    std::size_t slotCount = 0;
    std::shared_ptr<const Scripting> scripting; // Null without scripts.

    /// Of the inputs that can affect the steps up to this one. Specs that agree in it record the same up to there.
    Digest digest(std::int64_t untilStep = neverStep) const;
    /// An empty world of its backend, with its settings.
    std::unique_ptr<World> buildWorld() const;
    /// False if nothing is simulated and nothing can enter a trigger.
    bool needsStepping() const;

    /// Fractional between steps; a time that is a step but for rounding counts as that step.
    double stepAt(double time) const;
    std::int64_t firstStepFrom(double time) const;
    double timeOf(std::int64_t step) const { return static_cast<double>(step) / stepsPerSecond; }
    /// About a second.
    std::int64_t checkpointInterval() const;

    const Node& nodeOf(const auto& entry) const { return *links[entry.link].node; }
    Vec3 gravityAt(double time) const;
    /// `None` while it does not exist. A static body that something moves is kinematic.
    BodyType typeAt(const BodySpec& body, std::int64_t step) const;
    double massOf(const BodySpec& body, const Collider& collider) const;
    /// Where the hierarchy puts a link, following the bodies that have a state in `frame`.
    Placement place(std::size_t link, double time, const Frame& frame = {}) const;
    /// `frame` is that of the joint's first step.
    JointProperties propertiesOf(const JointSpec& joint, const Frame& frame) const;
};

} // namespace orrery
