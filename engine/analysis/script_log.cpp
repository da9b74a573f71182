#include "engine/analysis/script_log.h"

#include "engine/physics/zero_direction.h"
#include "engine/scene/attributes/settings.h"
#include "engine/world/scripts/script_step.h"

#include <ranges>

namespace orrery {
namespace {

constexpr double longestPause = 0.5 + 1e-9;

double durationOf(const Playback& playback) {
    return playback.scene().settings().get(attr::duration);
}

/// The first step whose scripts have not run before the time. By its end, a capture has what followed its last step.
std::int64_t scriptsEndBy(const WorldDef& def, double time) {
    const std::int64_t end = def.firstStepFrom(time);
    return def.isCaptured() && def.stepAt(time) == def.stepAt(infinity) ? end + 1 : end;
}

LogRow::Kind kindOf(const LogEntry& entry) {
    if (!entry.query)
        return LogRow::Kind::Print;
    return entry.query->result.hits.empty() ? LogRow::Kind::Miss : LogRow::Kind::Hit;
}

/// Distances and points do not count.
Digest outcomeOf(const LogEntry& entry) {
    Hasher hasher;
    if (!entry.query) {
        hasher.addText(entry.text);
    } else if (const auto& [query, result] = *entry.query; result.hits.empty()) {
        hasher.add(hasZeroDirection(query));
        for (const Skipped& skipped : result.skipped)
            hasher.add(skipped.target, skipped.reason);
    } else {
        for (const Hit& hit : result.hits)
            hasher.add(hit.target);
    }
    return hasher.digest();
}

/// A program seldom says whose query it is.
bool isOfAny(std::span<const std::size_t> nodes, const PlayedWorld& world, const LogEntry& entry) {
    const auto isAmong = [&](std::size_t member) { return std::ranges::binary_search(nodes, world.members[member]); };
    if (nodes.empty() || isAmong(entry.member))
        return true;
    return world.def->isCaptured() && entry.query &&
           (std::ranges::any_of(entry.query->result.hits, isAmong, &Hit::target) ||
            std::ranges::any_of(entry.query->result.skipped, isAmong, &Skipped::target));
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
        World world{index, def.firstStepFrom(from), scriptsEndBy(def, until),
                    def.firstStepFrom(std::max(from - longestPause, 0.0))};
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
        const auto step = scriptsOfStep(played, world->step);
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
    const double time = played.def->timeOf(world.step);
    for (const LogEntry& entry : step->log) {
        const bool isWanted = isOfAny(filter_.nodes, played, entry);
        if (!isWanted && !played.def->isCaptured())
            continue;
        const bool isNovel = filter_.least == Novelty::Repeat || noveltyOf(world, entry, time) >= filter_.least;
        if (isWanted && isNovel && filter_.kinds[static_cast<std::size_t>(kindOf(entry))])
            add(logRowOf(*playback_, world.index, step, entry));
    }
    if (world.step % 256 == 0) // Each query may have a tag of its own.
        std::erase_if(world.sources, [&](const auto& source) { return time - source.second.time > longestPause; });
    if (step->unlogged > 0 && !std::exchange(world.isFull, true))
        add({LogRow::Kind::Full, time, world.index, noIndex, 0, step});
    if (const auto& error = step->error)
        add({LogRow::Kind::Error, time, world.index, played.members[error->member], error->line, step});
}

Novelty LogScan::noveltyOf(World& world, const LogEntry& entry, double time) {
    Source& source = world.sources[{entry.member, entry.line, entry.query ? std::optional(entry.text) : std::nullopt}];
    if (std::exchange(source.time, time) != time)
        source.callsInStep = 0;
    if (source.callsInStep == source.calls.size())
        source.calls.emplace_back();
    const Gist gist{kindOf(entry), outcomeOf(entry), time};
    const Gist last = std::exchange(source.calls[source.callsInStep++], gist);
    if (time - last.time > longestPause || last.kind != gist.kind)
        return Novelty::Start;
    return last.outcome == gist.outcome ? Novelty::Repeat : Novelty::Change;
}

std::int64_t stepUnderWay(const Playback& playback, const PlayedWorld& world, double time) {
    const std::int64_t last = std::max(scriptsEndBy(*world.def, durationOf(playback)) - 1, std::int64_t{0});
    return std::min(static_cast<std::int64_t>(world.def->stepAt(time)), last);
}

bool isScripted(const PlayedWorld& world) {
    return world.run && world.def->scripting;
}

std::shared_ptr<const ScriptStep> scriptsOfStep(const PlayedWorld& world, std::int64_t step) {
    if (!isScripted(world))
        return nullptr;
    const Recording& recording = world.run->recording();
    if (auto scripts = recording.scripts(step + 1))
        return scripts;
    const auto failure = recording.failure();
    return failure && failure->scripts && failure->scripts->step == step ? failure->scripts : nullptr;
}

LogRow logRowOf(const Playback& playback, std::size_t world, const std::shared_ptr<const ScriptStep>& step,
                const LogEntry& entry) {
    const PlayedWorld& played = playback.worlds[world];
    return {kindOf(entry), played.def->timeOf(step->step), world, played.members[entry.member], entry.line, step,
            &entry};
}

bool hasScripts(const Playback& playback) {
    return std::ranges::any_of(playback.worlds, isScripted);
}

std::vector<std::size_t> scriptsWithin(const Playback& playback, std::span<const std::size_t> occurrences) {
    std::vector<std::size_t> scripts;
    for (const PlayedWorld& world : playback.worlds)
        if (world.def->isCaptured())
            scripts.insert(scripts.end(), world.members.begin(), world.members.end());
        else if (isScripted(world))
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
        if (const auto step =
                scriptsOfStep(playback.worlds[world], stepUnderWay(playback, playback.worlds[world], time)))
            for (const LogEntry& entry : step->log)
                if (entry.query)
                    rows.push_back(logRowOf(playback, world, step, entry));
    return rows;
}

bool isLogFullAt(const Playback& playback, double time, std::size_t world) {
    const auto isFull = [&](const PlayedWorld& played) {
        const auto step = scriptsOfStep(played, stepUnderWay(playback, played, time));
        return step && step->unlogged > 0;
    };
    return world == noIndex ? std::ranges::any_of(playback.worlds, isFull) : isFull(playback.worlds[world]);
}

std::size_t unloggedCount(const PlayedWorld& world, double until) {
    std::size_t count = 0;
    for (std::int64_t index = 0; index < scriptsEndBy(*world.def, until); ++index) {
        const auto step = scriptsOfStep(world, index);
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
