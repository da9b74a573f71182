#pragma once

#include "engine/physics/query.h"
#include "engine/simulation/world_spec.h"
#include "engine/timeline/timeline.h"

/// What a world's scripts can see, and what is recorded of what they do.
namespace orrery {

/// An occurrence in a scripted world. Recordings outlive scenes, so they name members, and `WorldPlan::members` says
/// which occurrence each one is now.
struct Member {
    std::size_t occurrence = 0; // In `Scripting::timeline`.
    std::size_t parent = noIndex;
    std::size_t link = noIndex; // None for the world's root.
    std::size_t body = noIndex;
    Lifespan life;
    bool isForeign = false; // A body of the other kind, 2D or 3D, which scripts cannot find.
};

/// The digest of a scripted world covers these in any case.
inline bool isAlwaysReadable(const AttributeInfo& attribute) {
    return &attribute == &attr::position || &attribute == &attr::rotation || &attribute == &attr::scale;
}

struct Scripting {
    BehaviourFactory start = nullptr;
    std::shared_ptr<const Timeline> timeline;
    std::string rootPath;             // Empty for a default world.
    std::vector<Member> members;      // Parents first.
    std::vector<std::size_t> scripts; // The members whose scripts run here.
    /// The attributes that its scripts name. They count among the world's inputs, and no other can be read.
    std::vector<const AttributeInfo*> readable;
    Digest key;

    const Node& nodeOf(std::size_t member) const { return *timeline->occurrences()[members[member].occurrence].node; }
    /// `noIndex` if the occurrence is not in this world.
    std::size_t memberAt(std::size_t occurrence) const;
    bool isAtOrBelow(std::size_t member, std::size_t ancestor) const;
    /// Fills in `readable` and `key` from the rest.
    void findInputs();
};

namespace command {

struct Impulse {
    std::size_t body = 0;
    Vec3 linear{0};
    Vec3 angular{0};
};

struct Velocity {
    std::size_t body = 0;
    Vec3 linear{0};
    Vec3 angular{0};
};

/// Of a simulated body.
struct Teleport {
    std::size_t body = 0;
    Pose pose;
};

struct Alter {
    std::size_t member = 0;
    const AttributeInfo* attribute = nullptr;
    Value value;
};

struct IgnoreLayers {
    LayerMatrix layers;
};

} // namespace command

using ScriptCommand = std::variant<command::Impulse, command::Velocity, command::Teleport, command::Alter,
                                   std::shared_ptr<const command::IgnoreLayers>>;

/// The values that scripts have put in place of the scene's, by member and row of the attribute table.
using Alterations = std::map<std::pair<std::size_t, std::size_t>, Value>;

/// Sets the value, and drops any keys that would overrule it.
void alter(Node& node, const AttributeInfo& attribute, const Value& value);

struct LoggedQuery {
    Query query;
    QueryResult result; // In the root's frame. Its targets are members.
};

/// A line that a script printed, or a query that it made.
struct LogEntry {
    std::size_t member = 0;
    int line = 0;
    std::string text;
    std::shared_ptr<const LoggedQuery> query;
};

struct ScriptError {
    std::size_t member = 0;
    int line = 0; // Zero if it is not known.
    std::string message;
};

/// How fast scripts moved a node in one step, in its parent's frame.
struct Drift {
    std::size_t member = 0;
    Vec3 velocity{0};
    Vec3 spin{0}; // Radians per second.
};

/// What scripts did at the start of one step. It is recorded with the step that follows.
struct ScriptStep {
    std::int64_t step = 0;
    std::vector<ScriptCommand> commands;
    std::vector<Drift> drifts; // In order of member.
    std::vector<LogEntry> log;
    std::size_t unlogged = 0;                       // Entries that came after the world's log was full.
    std::shared_ptr<const Alterations> alterations; // All so far. Null for none.
    std::optional<ScriptError> error;
    std::size_t bytes = sizeof(ScriptStep);
};

class ScriptedWorld;

/// The scripts of one run of a world. Their state cannot be saved, so they always start at step 0.
class Behaviours {
public:
    virtual ~Behaviours() = default;

    /// Before each step. An error stops the world.
    virtual std::optional<ScriptError> run(ScriptedWorld& world) = 0;
};

} // namespace orrery
