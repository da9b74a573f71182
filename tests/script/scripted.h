#pragma once

#include "engine/scene/attributes/script.h"
#include "engine/scene/edits.h"
#include "engine/script/behaviours.h"
#include "engine/world/scripts/script_step.h"
#include "engine/world/scripts/scripting.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"

namespace orrery::test {

inline Scene withScript(const Scene& scene, std::string_view path, std::string source) {
    return must(setAttribute(scene, idIn(scene, path), attr::scriptSource, std::move(source)));
}

/// A scene whose scripts run.
class Scripted : public Played {
public:
    explicit Scripted(const Scene& scene) : Played(scene, withLua({.threads = 0})) {}

    /// Why a world stopped before the time, or nothing.
    std::string failure(double until = 0.1) {
        const Status status = simulation().await(playback(), until);
        return status ? "" : status.error().message;
    }

    std::vector<LogEntry> log(double until, std::size_t world = 0) {
        failure(until);
        const Recording& recording = playback().worlds[world].run->recording();
        std::vector<RecordedStep> steps = recording.steps(0, neverStep);
        steps.push_back({.scripts = recording.failure().value_or(Recording::Failure()).scripts});
        std::vector<LogEntry> entries;
        for (const RecordedStep& recorded : steps)
            if (recorded.scripts)
                entries.insert(entries.end(), recorded.scripts->log.begin(), recorded.scripts->log.end());
        return entries;
    }

    /// Its lines joined by " | ", and then any failure.
    std::string printed(double until = 0.005, std::size_t world = 0) {
        std::vector<std::string> lines;
        for (LogEntry& entry : log(until, world))
            if (!entry.query)
                lines.push_back(std::move(entry.text));
        if (const std::string failed = failure(until); !failed.empty())
            lines.push_back(failed);
        std::string text = fmt::to_string(fmt::join(lines, " | "));
        std::ranges::replace(text, '\t', ' ');
        return text;
    }
};

} // namespace orrery::test
