#pragma once

#include "engine/io/gltf_physics/joint_terms.h"
#include "engine/io/importer/model_draft.h"
#include "engine/io/json/json.h"

namespace orrery::gltf {

/// One of the three.
struct Geometry {
    std::optional<Node> shape;
    int node = -1;
    int mesh = -1;
    bool isHull = false;
};

struct PhysicsMaterial {
    double friction = 0;
    double restitution = 0;
    Combine frictionCombine = Combine::Auto;
    Combine restitutionCombine = Combine::Auto;

    auto operator<=>(const PhysicsMaterial&) const = default;
};

struct CollisionFilter {
    using Systems = std::set<std::string>;

    Systems systems;
    std::optional<Systems> only;
    Systems never;

    auto operator<=>(const CollisionFilter&) const = default;
};

/// Of a collider or a trigger.
struct VolumeTerms {
    std::optional<Geometry> geometry;
    std::optional<PhysicsMaterial> material;
    CollisionFilter filter;
    std::vector<int> members; // A trigger with neither these nor a geometry is made of all those below it.
};

struct MotionTerms {
    BodyType type = BodyType::Dynamic;
    std::optional<double> mass;  // It may be infinite.
    std::optional<Vec3> centre;  // In the node's frame.
    std::optional<Vec3> moments; // Each may be infinite.
    Quat principalAxes = noRotation;
    Vec3 velocity{0};
    Vec3 spin{0};
    bool isInNodeSpace = true; // Of those two.
    double gravityFactor = 1;
};

/// The joint's own frame is on the body at or above `holder`, and its other on that of `connected`. -1 is the world.
struct LinkTerms {
    int holder = -1;
    int connected = -1;
    bool framesCoincide = false; // Otherwise the other frame is `connected` itself.
    bool collides = false;
    gltf_physics::JointTerms terms;
};

struct FieldTerms {
    Vec3 gravity{0};
    bool replaces = false;
};

struct NodeTerms {
    std::optional<MotionTerms> motion;
    std::optional<VolumeTerms> collider;
    std::optional<VolumeTerms> trigger;
    std::optional<LinkTerms> link;
    std::optional<FieldTerms> field;
    Json extras = Json::object(); // Those that Orrery wrote.
};

/// What a file says of physics, whichever extensions it uses.
struct PhysicsDescription {
    std::map<int, NodeTerms> nodes;
    std::optional<Vec3> gravity;
    Json settings;      // The extras that Orrery wrote.
    bool isOwn = false; // Orrery wrote it, with physics.

    /// Takes Orrery's own extras out of the file's JSON, whose types must have been enforced.
    static PhysicsDescription takeFrom(Json& json, ModelDraft& draft);
};

} // namespace orrery::gltf
