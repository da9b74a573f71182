#pragma once

#include "engine/analysis/scan.h"
#include "engine/world/scripts/script_step.h"
#include "engine/world/scripts/scripting.h"

#include <bitset>
#include <utility>

/// Reads what nodes' scripts and captured programs have printed and asked out of the recordings.
namespace orrery {

/// It points into a recording, and its indices are those of the playback that it was read from.
struct LogRow {
    enum class Kind : std::uint8_t { Print, Hit, Miss, Full, Error };

    Kind kind = Kind::Print;
    double time = 0;
    std::size_t world = 0;
    std::size_t node = noIndex; // The occurrence whose script it comes from. None where the log is full.
    int line = 0;               // Zero if it is not known.
    std::shared_ptr<const ScriptStep> step;
    const LogEntry* entry = nullptr; // Null for the last two kinds.

    bool isQuery() const { return kind == Kind::Hit || kind == Kind::Miss; }
    /// What was printed, the tag of a query, or the error.
    std::string_view text() const;
    bool operator==(const LogRow&) const = default;
};

/// How an entry compares with the last one from its line of source. A pause of over half a second starts afresh.
enum class Novelty : std::uint8_t {
    Repeat,
    Change, // Another text, other things hit, or for a miss other things skipped.
    Start   // The first of a run of prints, hits or misses.
};

using LogKinds = std::bitset<3>;

LogKinds logKindsOf(std::initializer_list<LogRow::Kind> kinds);

/// At first it passes everything. It always passes an error, and the place where a log became full.
struct LogFilter {
    LogKinds kinds = LogKinds().set();
    Novelty least = Novelty::Repeat;
    /// Occurrences in order, or empty for all. A captured query is also of each body that it hits or skips.
    std::vector<std::size_t> nodes;

    bool operator==(const LogFilter&) const = default;
};

/// Lists the rows from one time up to another in order of time, and at one time in order of world.
class LogScan {
public:
    LogScan(std::shared_ptr<const Playback> playback, double until, LogFilter filter = {}, double from = 0);

    ScanProgress advance(TimeLimit limit = {});
    /// What it has found since the last call.
    std::vector<LogRow> take() { return std::exchange(rows_, {}); }

private:
    /// What is kept of an entry, to compare the next with.
    struct Gist {
        LogRow::Kind kind = LogRow::Kind::Print;
        Digest outcome;
        double time = -infinity;
    };
    /// The entries of one line in one script. A loop's first call follows the first of the step before, and so on.
    struct Source {
        std::vector<Gist> calls; // The last of each.
        double time = -infinity;
        std::size_t callsInStep = 0;
    };
    struct World {
        std::size_t index = 0;
        std::int64_t first = 0; // These three are its own steps.
        std::int64_t end = 0;
        std::int64_t step = 0;
        /// By member, line, and the tag of a query.
        std::map<std::tuple<std::size_t, int, std::optional<std::string>>, Source> sources;
        bool isFull = false;
    };

    void read(World& world, const std::shared_ptr<const ScriptStep>& step);
    static Novelty noveltyOf(World& world, const LogEntry& entry, double time);

    std::shared_ptr<const Playback> playback_;
    LogFilter filter_;
    std::vector<World> worlds_; // Those with steps left to read.
    std::vector<LogRow> rows_;
};

/// A captured world counts.
bool isScripted(const PlayedWorld& world);
bool hasScripts(const Playback& playback);
/// The end of the timeline belongs to the step before it, but for a capture to what followed its last step.
std::int64_t stepUnderWay(const Playback& playback, const PlayedWorld& world, double time);
/// What scripts did at the start of a step. Null if that is not recorded.
std::shared_ptr<const ScriptStep> scriptsOfStep(const PlayedWorld& world, std::int64_t step);
LogRow logRowOf(const Playback& playback, std::size_t world, const std::shared_ptr<const ScriptStep>& step,
                const LogEntry& entry);
/// In order, the occurrences at or below these whose scripts run, and all that are captured.
std::vector<std::size_t> scriptsWithin(const Playback& playback, std::span<const std::size_t> occurrences);
/// When the step that is under way at a time began, in one world or for `noIndex` the latest in any with scripts.
double stepStartAt(const Playback& playback, double time, std::size_t world = noIndex);

/// The queries of the step that is under way.
std::vector<LogRow> queriesAt(const Playback& playback, double time);
/// Whether entries of the step that is under way are left out, in one world or for `noIndex` in any.
bool isLogFullAt(const Playback& playback, double time, std::size_t world);
/// How many entries a world has made before the time that its log had no room for.
std::size_t unloggedCount(const PlayedWorld& world, double until);

/// A row's query with occurrences as its targets, in the frame of its root or, given the root's pose, of the scene.
LoggedQuery queryOf(const Playback& playback, const LogRow& row, const Pose& root = {});

} // namespace orrery
