#pragma once

#include "engine/physics/query.h"
#include "engine/world/scripts/commands.h"

/// What is recorded of what scripts do. In a capture, the program counts as the script of its world's root.
namespace orrery {

struct LoggedQuery {
    Query query;
    QueryResult result; // In the root's frame. Its targets are members.
};

/// A line that a script printed, or a query that it made.
struct LogEntry {
    std::size_t member = 0;
    int line = 0;
    std::string text; // Of a query, its tag.
    std::shared_ptr<const LoggedQuery> query;
};

/// A number that a script wants plotted.
struct PlottedValue {
    std::size_t member = 0;
    std::string name;
    double value = 0;
};

/// What a script draws to show what it is doing, in the root's frame.
struct DebugDrawing {
    enum class Kind : std::uint8_t { Lines, Dots };

    std::size_t member = 0;
    Kind kind = Kind::Lines;
    std::optional<Vec4f> color; // In sRGB, with its opacity.
    double seconds = 0;         // That it stays for, after its own step.
    std::string label;          // At its first point.
    std::vector<Vec3> points;   // Two for each line.
};

/// The line of a script that gave a command.
struct CommandOrigin {
    std::size_t member = 0;
    int line = 0; // Zero if it is not known.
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
    std::vector<CommandOrigin> origins; // Of each command, or empty.
    std::vector<Drift> drifts;          // In order of member.
    std::vector<LogEntry> log;
    std::vector<PlottedValue> values;
    std::vector<DebugDrawing> drawings;
    std::size_t unlogged = 0;                       // Entries that came after the world's log was full.
    std::shared_ptr<const Alterations> alterations; // All so far. Null for none.
    std::optional<ScriptError> error;
    std::size_t bytes = sizeof(ScriptStep);
};

} // namespace orrery
