#pragma once

#include "engine/curves/keyed.h"
#include "engine/physics/backend.h"
#include "engine/world/joint_controls.h"
#include "engine/world/source_def.h"

namespace orrery {

/// The simulated bodies of a world at one step, by slot. A body that physics does not move then has no state.
using Frame = std::vector<std::optional<BodyState>>;
/// By body of the def.
using Colliders = std::vector<std::shared_ptr<const Collider>>;

inline constexpr std::int64_t neverStep = std::numeric_limits<std::int64_t>::max();

/// A step of the hierarchy on the way from a physics root down to a body, a joint or a push.
struct TransformDef {
    std::size_t parent = noIndex;
    std::size_t slot = noIndex; // If it is a simulated body.
    Keyed<Vec3> position;
    Keyed<Quat> rotation{noRotation};
    Keyed<Vec3> scale{Vec3(1)};
    std::optional<Pose> shift; // In its own frame: what the joints' starting coordinates move it by.

    Transform at(double time) const { return {position.at(time), rotation.at(time), scale.at(time)}; }
    ORRERY_FIELDS(parent, slot, position, rotation, scale, shift)
};

/// The steps from `first` up to, and not at, `end`.
struct Lifespan {
    std::int64_t first = 0;
    std::int64_t end = neverStep;

    bool contains(std::int64_t step) const { return step >= first && step < end; }
};

/// What a trigger does to the bodies inside it, along its own axes.
struct FieldDef {
    Keyed<Vec3> wind;
    std::optional<Keyed<Vec3>> gravity; // In place of the world's.

    ORRERY_FIELDS(wind, gravity)
};

/// What only a dynamic body or a character has.
struct MotionDef {
    double density = 0;   // Above zero, it overrules the mass.
    Keyed<Vec3> velocity; // That a dynamic body spawns with, or a character walks at.
    Vec3 spin{0};         // Radians per second. Likewise.
    bool startsAsleep = false;
    double stepHeight = 0;
    double maxSlope = 0; // Degrees.
    double characterMass = 0;

    ORRERY_FIELDS(density, velocity, spin, startsAsleep, stepHeight, maxSlope, characterMass)
};

struct BodyDef {
    std::size_t transform = 0;
    std::size_t slot = noIndex; // If it is ever dynamic or a character, or moves in a capture.
    Keyed<BodyType> type;       // As authored. Without keys, physics goes by that of the properties.
    BodyProperties properties;
    ColliderRecipe collider;        // When it spawns.
    std::vector<SourceDef> sources; // If there are any, they give those of the recipe at other times.
    Lifespan life;
    MotionDef motion;
    FieldDef field;

    bool isTerrain() const { return collider.voxels != nullptr; }
    bool isEver(BodyType wanted) const;
    double massWith(const Collider& cooked) const;
    ORRERY_FIELDS(transform, slot, type, properties, collider, sources, life, motion, field)
};

struct WorldJoint {
    std::size_t transform = 0;
    std::size_t a = 0;
    std::size_t b = noIndex;
    Lifespan life; // Within those of its bodies.
    JointRules rules;
    JointControls controls;
    Pose start;                     // Of the frame that `a` has of it, in that of the transform.
    std::optional<Vec3> attachment; // In place of that: its end in the frame of `a`.
    bool takesLength = false;       // A radial one's most and resting lengths are those that it starts with.
    double sprungShare = 0; // Above zero, its spring along Y is for each kilogram of this share of what it carries.
    double breakForce = infinity;
    double breakTorque = infinity;

    ORRERY_FIELDS(transform, a, b, life, rules, controls, start, attachment, takesLength, sprungShare, breakForce,
                  breakTorque)
};

struct PushDef {
    std::size_t transform = 0;
    std::size_t body = 0;
    std::int64_t step = 0; // It acts at the start of the step that leaves this one.
    Vec3 impulse{0};

    ORRERY_FIELDS(transform, body, step, impulse)
};

class Behaviours;
class StepClock;
struct Scripting;
/// Starts the scripts of one run of a world.
using BehaviourFactory = std::unique_ptr<Behaviours> (*)();

/// All the inputs of one world, as plain data in its root's frame. Bodies, joints and pushes are in the order in which
/// they first act, so that a late one does not renumber the earlier ones.
struct WorldDef {
    std::vector<TransformDef> transforms; // Parents first.
    std::size_t slotCount = 0;
    std::vector<std::size_t> reshaped; // In order, the bodies whose recipes are animated.

    Backend backend;
    bool isFlat = false;
    double stepsPerSecond = 120;
    int solverIterations = 20;
    Keyed<Vec3> gravity{{0, -9.81, 0}};
    LayerMatrix layers;
    Mat3 rootStretch{1};
    std::vector<TransformDef> aboveRoot; // If keys change that stretch: the turns and scales down to the root.
    std::vector<BodyDef> bodies;
    std::vector<WorldJoint> joints;
    std::vector<PushDef> pushes;
    std::shared_ptr<const Scripting> scripting; // Null without scripts.
    std::shared_ptr<const StepClock> clock;     // Of a world that is captured, and not simulated.

    ORRERY_FIELDS(transforms, slotCount, reshaped, backend, isFlat, stepsPerSecond, solverIterations, gravity, layers,
                  rootStretch, aboveRoot, bodies, joints, pushes, scripting, clock)

    /// Of every field, less what only acts after this step. Defs that agree in it record the same up to there.
    Digest digest(std::int64_t untilStep = neverStep) const;
    /// Roughly, without the keys and meshes that it shares.
    std::size_t bytes() const;
    /// An empty world of its backend, with its settings.
    std::unique_ptr<World> buildWorld() const;
    bool isCaptured() const { return clock != nullptr; }
    /// False if nothing is simulated and nothing can enter a trigger.
    bool needsStepping() const;

    /// Fractional between steps; a time that is a step but for rounding counts as that step. A capture stays
    /// at its last.
    double stepAt(double time) const;
    std::int64_t firstStepFrom(double time) const;
    double timeOf(std::int64_t step) const;
    /// One over the length of the step that leads to this one.
    double rateAt(std::int64_t step) const;
    /// About a second.
    std::int64_t checkpointInterval() const;

    /// `None` while it does not exist. A static body that something moves is kinematic.
    BodyType typeAt(const BodyDef& body, std::int64_t step) const;
    Mat3 rootStretchAt(double time) const;
    /// Where the hierarchy puts a transform, following the bodies that have a state in `frame`.
    Placement place(std::size_t transform, double time, const Frame& frame = {}) const;
    /// `frame` is that of the joint's first step. Without colliders, a suspension goes by masses and not densities.
    JointDef jointAt(const WorldJoint& joint, const Frame& frame, const Colliders& colliders = {}) const;
};

} // namespace orrery
