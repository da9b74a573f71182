#include "engine/analysis/problems.h"

#include "engine/analysis/accidents/accident_scan.h"
#include "engine/analysis/accidents/words.h"
#include "engine/analysis/collision_checks.h"
#include "engine/analysis/ending_checks.h"
#include "engine/analysis/servo_check.h"
#include "engine/analysis/stated_problems.h"

#include <numeric>

namespace orrery {

class ProblemScan::WorldScan {
public:
    WorldScan(const Playback& playback, std::size_t world)
        : playback_(playback), index_(world), world_(playback.worlds[world]), findings_(playback, world) {}

    ProblemList problems() const {
        ProblemList list = findings_.problems();
        std::vector<Accident> accidents = accidents_.found(findings_);
        std::ranges::stable_sort(accidents, std::greater(), &Accident::severity);
        std::array<std::size_t, problemKinds.size()> counts{};
        for (const Accident& accident : accidents) {
            if (const auto kind = static_cast<std::size_t>(accident.kind); ++counts[kind] > ProblemList::mostOfAKind)
                ++list.unlisted[kind];
            else
                list.listed.push_back(problemOf(accident, playback_, index_));
        }
        return list;
    }

    ScanProgress advance(double until, TimeLimit limit) {
        if (isFinished_)
            return ScanProgress::Finished;
        const Readable readable = readableOf(world_, until);
        const bool canMove = world_.def->slotCount > 0;
        // What scripts do at a step is recorded with the next.
        const std::int64_t lastStep = readable.lastStep - (world_.def->scripting && !readable.isComplete ? 1 : 0);
        while (canMove && walk_.step() < lastStep) {
            walk_.next();
            tunnelling_.check(walk_, findings_);
            servos_.check(walk_, findings_);
            accidents_.check(findings_);
            if (walk_.step() < readable.lastStep)
                walk_.obeyScripts();
            checkOverlaps(walk_, findings_);
            if (limit.hasPassed())
                return ScanProgress::OutOfTime;
        }
        if (!readable.isComplete)
            return ScanProgress::WaitingForPhysics;
        if (canMove && !stopsBefore(world_, until)) {
            checkEndlessFalls(walk_, findings_);
            accidents_.finish();
        }
        isFinished_ = true;
        return ScanProgress::Finished;
    }

private:
    const Playback& playback_;
    std::size_t index_;
    const PlayedWorld& world_;
    Findings findings_;
    WorldWalk walk_{world_};
    TunnellingCheck tunnelling_;
    ServoCheck servos_{world_.def};
    AccidentScan accidents_{walk_, world_};
    bool isFinished_ = false;
};

std::size_t ProblemList::total() const {
    return std::accumulate(unlisted.begin(), unlisted.end(), listed.size());
}

ProblemScan::ProblemScan(std::shared_ptr<const Playback> playback, double until)
    : playback_(std::move(playback)), until_(until) {
    for (std::size_t world = 0; world < playback_->worlds.size(); ++world)
        if (playback_->worlds[world].run)
            worlds_.push_back(std::make_unique<WorldScan>(*playback_, world));
}

ProblemScan::~ProblemScan() = default;

ScanProgress ProblemScan::advance(TimeLimit limit) {
    ScanProgress progress = ScanProgress::Finished;
    for (const auto& world : worlds_)
        progress = std::max(progress, world->advance(until_, limit));
    return progress;
}

ProblemList ProblemScan::take() const {
    ProblemList list;
    std::vector<Problem> all = setupProblems(*playback_);
    std::ranges::copy(inertiaProblems(*playback_), std::back_inserter(all));
    std::ranges::copy(stopProblems(*playback_, until_), std::back_inserter(all));
    std::ranges::copy(lostProblems(*playback_, until_), std::back_inserter(all));
    for (const auto& world : worlds_) {
        ProblemList own = world->problems();
        std::ranges::move(own.listed, std::back_inserter(all));
        std::ranges::transform(list.unlisted, own.unlisted, list.unlisted.begin(), std::plus());
    }
    std::ranges::stable_sort(
        all, {}, [](const Problem& problem) { return std::tuple(problem.kind, -problem.severity, problem.time); });
    std::array<std::size_t, problemKinds.size()> counts{};
    for (Problem& problem : all) {
        if (const auto kind = static_cast<std::size_t>(problem.kind); ++counts[kind] > ProblemList::mostOfAKind)
            ++list.unlisted[kind];
        else
            list.listed.push_back(std::move(problem));
    }
    return list;
}

ProblemList findProblems(const std::shared_ptr<const Playback>& playback, double until) {
    ProblemScan scan(playback, until);
    scan.advance();
    return scan.take();
}

} // namespace orrery
