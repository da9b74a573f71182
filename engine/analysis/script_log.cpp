#include "engine/analysis/script_log.h"

#include "engine/physics/zero_direction.h"
#include "engine/scene/attributes/settings.h"
#include "engine/world/scripts/script_step.h"

#include <ranges>

namespace orrery {
namespace {

constexpr double longestPause = 0.5;

double durationOf(const Playback& playback) {
    return playback.scene().settings().get(attr::duration);
}

std::int64_t stepUnderWay(const Playback& playback, const PlayedWorld& world, double time) {
    const std::int64_t last = std::max(world.def->firstStepFrom(durationOf(playback)) - 1, std::int64_t{0});
    return std::min(static_cast<std::int64_t>(world.def->stepAt(time)), last);
}

bool isScripted(const PlayedWorld& world) {
    return world.run && world.def->scripting;
}

/// What scripts did at the start of a step. Null if that is not recorded.
std::shared_ptr<const ScriptStep> scriptsAt(const PlayedWorld& world, std::int64_t step) {
    if (!isScripted(world))
        return nullptr;
    const Recording& recording = world.run->recording();
    if (auto scripts = recording.scripts(step + 1))
        return scripts;
    const auto failure = recording.failure();
    return failure && failure->scripts && failure->scripts->step == step ? failure->scripts : nullptr;
}

LogRow::Kind kindOf(const LogEntry& entry) {
    if (!entry.query)
        return LogRow::Kind::Print;
    return entry.query->result.hits.empty() ? LogRow::Kind::Miss : LogRow::Kind::Hit;
}

LogRow rowOf(const Playback& playback, std::size_t world, const std::shared_ptr<const ScriptStep>& step,
             const LogEntry& entry) {
    const PlayedWorld& played = playback.worlds[world];
    return {kindOf(entry), played.def->timeOf(step->step), world, played.members[entry.member], entry.line, step,
            &entry};
}

/// Of two entries of one kind. Distances and points do not count.
bool areAlike(const LogEntry& a, const LogEntry& b) {
    if (!a.query)
        return a.text == b.text;
    const QueryResult& first = a.query->result;
    const QueryResult& second = b.query->result;
    if (!first.hits.empty())
        return std::ranges::equal(first.hits, second.hits, {}, &Hit::target, &Hit::target);
    if (hasZeroDirection(a.query->query) != hasZeroDirection(b.query->query))
        return false;
    const auto gist = [](const Skipped& skipped) { return std::pair(skipped.target, skipped.reason); };
    return std::ranges::equal(first.skipped, second.skipped, {}, gist, gist);
}

bool isMiss(const LogRow& row) {
    return row.kind == LogRow::Kind::Miss;
}

} // namespace

std::string_view LogRow::text() const {
    if (entry)
        return entry->text;
    return kind == Kind::Error && step->error ? std::string_view(step->error->message) : std::string_view();
}

LogKinds logKindsOf(std::initializer_list<LogRow::Kind> kinds) {
    LogKinds set;
    for (const LogRow::Kind kind : kinds)
        set.set(static_cast<std::size_t>(kind));
    return set;
}

LogScan::LogScan(std::shared_ptr<const Playback> playback, double until, LogFilter filter, double from)
    : playback_(std::move(playback)), filter_(std::move(filter)) {
    for (std::size_t index = 0; index < playback_->worlds.size(); ++index) {
        const WorldDef& def = *playback_->worlds[index].def;
        World world{index, def.firstStepFrom(longestPause), def.firstStepFrom(from), def.firstStepFrom(until)};
        world.step = std::max(world.first - world.longestPause, std::int64_t{0});
        if (isScripted(playback_->worlds[index]) && world.step < world.end)
            worlds_.push_back(std::move(world));
    }
}

ScanProgress LogScan::advance(TimeLimit limit) {
    const auto timeOf = [this](const World& world) { return playback_->worlds[world.index].def->timeOf(world.step); };
    while (!worlds_.empty()) {
        const auto world = std::ranges::min_element(worlds_, {}, timeOf);
        const PlayedWorld& played = playback_->worlds[world->index];
        if (!played.run->recording().isSettled(world->step + 1))
            return ScanProgress::WaitingForPhysics;
        const auto step = scriptsAt(played, world->step);
        if (step)
            read(*world, step);
        if (!step || ++world->step == world->end)
            worlds_.erase(world);
        if (!worlds_.empty() && limit.hasPassed())
            return ScanProgress::OutOfTime;
    }
    return ScanProgress::Finished;
}

void LogScan::read(World& world, const std::shared_ptr<const ScriptStep>& step) {
    const PlayedWorld& played = playback_->worlds[world.index];
    const auto add = [&](LogRow row) {
        if (world.step >= world.first)
            rows_.push_back(std::move(row));
    };
    for (const LogEntry& entry : step->log) {
        if (!filter_.nodes.empty() && !std::ranges::binary_search(filter_.nodes, played.members[entry.member]))
            continue;
        const bool isNovel = filter_.least == Novelty::Repeat || noveltyOf(world, {step, &entry}) >= filter_.least;
        if (isNovel && filter_.kinds[static_cast<std::size_t>(kindOf(entry))])
            add(rowOf(*playback_, world.index, step, entry));
    }
    const double time = played.def->timeOf(world.step);
    if (step->unlogged > 0 && !std::exchange(world.isFull, true))
        add({LogRow::Kind::Full, time, world.index, noIndex, 0, step});
    if (const auto& error = step->error)
        add({LogRow::Kind::Error, time, world.index, played.members[error->member], error->line, step});
}

Novelty LogScan::noveltyOf(World& world, const std::shared_ptr<const LogEntry>& entry) {
    Source& source =
        world.sources[{entry->member, entry->line, entry->query ? std::optional(entry->text) : std::nullopt}];
    if (std::exchange(source.step, world.step) != world.step)
        source.callsInStep = 0;
    if (source.callsInStep == source.calls.size())
        source.calls.emplace_back(nullptr, 0);
    const auto [last, lastStep] = std::exchange(source.calls[source.callsInStep++], {entry, world.step});
    if (!last || world.step - lastStep > world.longestPause || kindOf(*last) != kindOf(*entry))
        return Novelty::Start;
    return areAlike(*last, *entry) ? Novelty::Repeat : Novelty::Change;
}

bool hasScripts(const Playback& playback) {
    return std::ranges::any_of(playback.worlds, isScripted);
}

std::vector<std::size_t> scriptsWithin(const Playback& playback, std::span<const std::size_t> occurrences) {
    std::vector<std::size_t> scripts;
    for (const PlayedWorld& world : playback.worlds)
        if (isScripted(world))
            for (const auto& [member, source, parameters] : world.def->scripting->scripts)
                scripts.push_back(world.members[member]);
    std::ranges::sort(scripts);

    std::vector<std::size_t> within;
    for (const std::size_t top : occurrences)
        within.insert(within.end(), std::ranges::lower_bound(scripts, top),
                      std::ranges::lower_bound(scripts, playback.occurrences()[top].end));
    std::ranges::sort(within);
    within.erase(std::ranges::unique(within).begin(), within.end());
    return within;
}

double stepStartAt(const Playback& playback, double time, std::size_t world) {
    double latest = 0;
    for (std::size_t index = 0; index < playback.worlds.size(); ++index)
        if (const PlayedWorld& played = playback.worlds[index]; world == noIndex ? isScripted(played) : index == world)
            latest = std::max(latest, played.def->timeOf(stepUnderWay(playback, played, time)));
    return latest;
}

std::vector<LogRow> queriesAt(const Playback& playback, double time) {
    std::vector<LogRow> rows;
    for (std::size_t world = 0; world < playback.worlds.size(); ++world)
        if (const auto step = scriptsAt(playback.worlds[world], stepUnderWay(playback, playback.worlds[world], time)))
            for (const LogEntry& entry : step->log)
                if (entry.query)
                    rows.push_back(rowOf(playback, world, step, entry));
    return rows;
}

std::vector<LogRow> printsBefore(const Playback& playback, double time, double span, std::size_t mostOfANode,
                                 std::size_t most) {
    std::vector<LogRow> rows;
    std::map<std::size_t, std::vector<std::string>> texts; // By node.
    const auto isNews = [&](std::size_t node, std::string_view text) {
        std::vector<std::string>& known = texts[node];
        if (known.size() == mostOfANode || std::ranges::find(known, text) != known.end())
            return false;
        known.emplace_back(text);
        return true;
    };
    std::map<std::size_t, std::int64_t> steps; // By world, the next to read.
    for (std::size_t world = 0; world < playback.worlds.size(); ++world)
        if (isScripted(playback.worlds[world]))
            steps[world] = stepUnderWay(playback, playback.worlds[world], time);
    const auto timeOf = [&](const auto& next) { return playback.worlds[next.first].def->timeOf(next.second); };
    while (!steps.empty()) {
        const auto latest = std::ranges::max_element(steps, {}, timeOf);
        const std::size_t world = latest->first;
        const PlayedWorld& played = playback.worlds[world];
        if (latest->second < played.def->firstStepFrom(time - span)) {
            steps.erase(latest);
        } else if (const auto step = scriptsAt(played, latest->second--)) {
            for (const LogEntry& entry : step->log | std::views::reverse) {
                if (!entry.query && isNews(played.members[entry.member], entry.text))
                    rows.push_back(rowOf(playback, world, step, entry));
                if (rows.size() == most)
                    return rows;
            }
        }
    }
    return rows;
}

std::optional<LogRow> adjacentMiss(const std::shared_ptr<const Playback>& playback, std::vector<std::size_t> nodes,
                                   double time, bool forwards) {
    constexpr double stretch = 8 * longestPause; // A scan reads one pause more than it lists.
    const LogFilter filter{logKindsOf({LogRow::Kind::Miss}), Novelty::Start, std::move(nodes)};
    if (forwards) {
        const auto isLaterMiss = [&](const LogRow& row) {
            const WorldDef& def = *playback->worlds[row.world].def;
            return isMiss(row) && def.stepAt(row.time) > def.stepAt(time);
        };
        LogScan scan(playback, durationOf(*playback), filter, time);
        for (auto progress = ScanProgress::OutOfTime; progress == ScanProgress::OutOfTime;) {
            progress = scan.advance(TimeLimit::after({}));
            const std::vector<LogRow> rows = scan.take();
            if (const auto miss = std::ranges::find_if(rows, isLaterMiss); miss != rows.end())
                return *miss;
        }
        return std::nullopt;
    }
    for (double until = time; until > 0; until -= stretch) {
        LogScan scan(playback, until, filter, until - stretch);
        scan.advance();
        std::vector<LogRow> rows = scan.take();
        std::erase_if(rows, std::not_fn(isMiss));
        if (!rows.empty())
            return *std::ranges::find(rows, rows.back().time, &LogRow::time);
    }
    return std::nullopt;
}

bool isLogFullAt(const Playback& playback, double time, std::size_t world) {
    const auto isFull = [&](const PlayedWorld& played) {
        const auto step = scriptsAt(played, stepUnderWay(playback, played, time));
        return step && step->unlogged > 0;
    };
    return world == noIndex ? std::ranges::any_of(playback.worlds, isFull) : isFull(playback.worlds[world]);
}

std::size_t unloggedCount(const PlayedWorld& world, double until) {
    std::size_t count = 0;
    for (std::int64_t index = 0; index < world.def->firstStepFrom(until); ++index) {
        const auto step = scriptsAt(world, index);
        if (!step)
            break;
        count += step->unlogged;
    }
    return count;
}

LoggedQuery queryOf(const Playback& playback, const LogRow& row, const Pose& root) {
    const std::vector<std::size_t>& members = playback.worlds[row.world].members;
    auto [query, result] = *row.entry->query;
    query.origin = root.apply(query.origin);
    query.end = root.apply(query.end);
    query.direction = root.rotation * query.direction;
    query.rotation = root.rotation * query.rotation;
    for (Hit& hit : result.hits) {
        hit.target = members[hit.target];
        hit.point = root.apply(hit.point);
        hit.normal = root.rotation * hit.normal;
    }
    for (Skipped& skipped : result.skipped)
        skipped.target = members[skipped.target];
    return {query, std::move(result)};
}

} // namespace orrery
