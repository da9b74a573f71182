#pragma once

#include "engine/world/world_def.h"

namespace orrery {

/// One value that scripts may read. Only the plan and the scripts' host know what its number stands for.
struct ReadableValue {
    std::size_t attribute = 0;
    Keyed<Value> value;

    ORRERY_FIELDS(attribute, value)
};

/// A collider that changes if a script moves some member.
struct Dependent {
    std::size_t body = 0;
    std::size_t source = noIndex; // With none, it is the body's shear that changes, and only if the member turns.

    ORRERY_FIELDS(body, source)
};

/// An occurrence in a scripted world. Recordings outlive scenes, so they name members, and `WorldPlan::members` says
/// which occurrence each one is now.
struct Member {
    std::size_t transform = noIndex; // None for the world's root.
    std::size_t parent = noIndex;
    std::size_t end = 0; // The first member after its descendants.
    std::size_t body = noIndex;
    std::size_t joint = noIndex;
    Lifespan life;
    bool isForeign = false; // A body of the other kind, 2D or 3D, which scripts cannot find.
    std::string name;
    std::string pathStep;
    std::string type;
    std::vector<ReadableValue> values; // Those that are keyed or not at their default.
    std::vector<Dependent> dependents;
    double materialFriction = 0; // These two apply again when a script unsets the collider's own.
    double materialRestitution = 0;

    ORRERY_FIELDS(transform, parent, end, body, joint, life, isForeign, name, pathStep, type, values, dependents,
                  materialFriction, materialRestitution)
};

struct ScriptDef {
    std::size_t member = 0;
    std::string source;
    std::string parameters;

    ORRERY_FIELDS(member, source, parameters)
};

/// A world's scripts, and all that they can see.
struct Scripting {
    BehaviourFactory start = nullptr;
    std::string rootPath;        // Empty for a default world.
    std::vector<Member> members; // Parents first.
    std::vector<ScriptDef> scripts;
    std::vector<std::size_t> readable; // The attributes that can be read, in order.

    bool isAtOrBelow(std::size_t member, std::size_t ancestor) const {
        return member >= ancestor && member < members[ancestor].end;
    }
    ORRERY_FIELDS(start, rootPath, members, scripts, readable)
};

} // namespace orrery
