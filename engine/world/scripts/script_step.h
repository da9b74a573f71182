#pragma once

#include "engine/physics/query.h"
#include "engine/world/scripts/commands.h"

/// What is recorded of what scripts do.
namespace orrery {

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

} // namespace orrery
