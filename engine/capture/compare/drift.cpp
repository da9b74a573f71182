#include "engine/capture/compare/drift.h"

#include "engine/capture/compare/world_bodies.h"
#include "engine/core/text.h"
#include "engine/footage/playing/casting.h"
#include "engine/scene/attributes/settings.h"

#include <deque>
#include <thread>

namespace orrery {
namespace {

using Difference = DriftReport::Difference;
using Presence = WorldBodies::Presence;

constexpr double mostSamples = 1000;
constexpr std::size_t statesInARound = 100'000;
constexpr double sameTime = 1e-7;

double endOf(const ComparedRun& side, const PlayedWorld& world, std::optional<double> until) {
    return world.casting ? world.casting->world->length()
                         : until.value_or(side.playback->scene().settings().get(attr::duration));
}

double endOf(const ComparedRun& side, std::optional<double> until) {
    double end = 0;
    for (const std::size_t body : side.bodies)
        end = std::max(end, endOf(side, side.worldOf(body), until));
    return end;
}

std::optional<double> later(std::optional<double> time, double by) {
    return time ? std::optional(*time + by) : time;
}

void keepEarlier(std::optional<Difference>& kept, const Difference& found) {
    if (!kept || std::pair(found.time, found.kind) < std::pair(kept->time, kept->kind))
        kept = found;
}

/// One world of each side, and the bodies that they share.
struct Lane {
    struct Shared {
        std::size_t pair = 0;
        std::size_t own = 0; // Numbers in the defs.
        std::size_t other = 0;
        std::optional<Pose> shift;
    };

    Lane(const PlayedWorld& ownWorld, const PlayedWorld& otherWorld) : own(ownWorld), other(otherWorld) {}

    const WorldDef& def() const { return *own.world().def; }
    bool areCaptures() const { return own.world().casting && other.world().casting; }

    WorldBodies own;
    WorldBodies other;
    std::vector<Shared> bodies;
    std::vector<double> reaches; // By body above.
    std::int64_t next = 0;
    std::int64_t last = -1;
};

class DriftScan {
public:
    DriftScan(const std::shared_ptr<const Pairing>& pairing, const DriftOptions& options)
        : pairing_(*pairing), options_(options), offset_(pairing->offset()),
          end_(timesNeeded(pairing->own, pairing->other, options).first) {
        const bool areCaptures = pairing_.own.isCaptured() && pairing_.other.isCaptured();
        drift_ = {pairing, options.tolerance.value_or(areCaptures ? 0 : 0.01), std::max(-offset_, 0.0)};
        drift_.until = drift_.from;
    }

    Result<DriftReport> run(const Progress& progress) {
        if (end_ < drift_.from - sameTime)
            return fail("{} and {} have no time in common: they start {} s apart", pairing_.own.name,
                        pairing_.other.name, formatNumber(std::abs(offset_)));
        sortPairs();
        for (bool hasNews = true; !drift_.isWhole;) {
            if (hasNews && options_.meanwhile)
                options_.meanwhile(result());
            const double span = end_ - drift_.from;
            ORRERY_TRY(progress.reach(span > 0 ? (drift_.until - drift_.from) / span : 0, "Comparing"));
            hasNews = takeRound();
            if (!hasNews && !drift_.isWhole)
                std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        return result();
    }

private:
    DriftReport result() const {
        DriftReport drift = drift_;
        for (const auto& entry : samples_)
            drift.samples.push_back(entry.second);
        return drift;
    }

    void sortPairs() {
        std::map<std::pair<const PlayedWorld*, const PlayedWorld*>, Lane*> byWorlds;
        for (std::size_t index = 0; index < pairing_.pairs.size(); ++index) {
            const Pairing::Pair& pair = pairing_.pairs[index];
            if (pair.own == noIndex || pair.other == noIndex) {
                noteUnpaired(index);
                continue;
            }
            const PlayedWorld& own = pairing_.own.worldOf(pair.own);
            const PlayedWorld& other = pairing_.other.worldOf(pair.other);
            Lane*& lane = byWorlds[{&own, &other}];
            if (!lane)
                setSteps(*(lane = &lanes_.emplace_back(own, other)));
            const Pose shift = pairing_.ownFromOther(pair);
            lane->bodies.push_back({index, pairing_.own.playback->bodyOf[pair.own],
                                    pairing_.other.playback->bodyOf[pair.other],
                                    shift == Pose() ? std::nullopt : std::optional(shift)});
        }
    }

    void noteUnpaired(std::size_t index) {
        const Pairing::Pair& pair = pairing_.pairs[index];
        const bool isOwn = pair.own != noIndex;
        const ComparedRun& side = isOwn ? pairing_.own : pairing_.other;
        const std::size_t body = isOwn ? pair.own : pair.other;
        const WorldDef& def = *side.worldOf(body).def;
        const Lifespan& life = side.playback->bodyDefOf(body)->life;
        const double offset = isOwn ? 0 : offset_;
        const double time = std::max(def.timeOf(life.first) - offset, drift_.from);
        if (time > end_ + sameTime || static_cast<double>(life.end) <= def.stepAt(time + offset))
            return;
        drift_.unpaired.push_back(index);
        const WorldDef& clock = isOwn ? def : *pairing_.own.worldOf(pairing_.own.bodies.front()).def;
        keepEarlier(drift_.first, {isOwn ? Difference::Kind::OnlyOwn : Difference::Kind::OnlyOther,
                                   clock.firstStepFrom(time), time, index});
    }

    void setSteps(Lane& lane) {
        const double ownEnd = endOf(pairing_.own, lane.own.world(), options_.until);
        const double otherEnd = endOf(pairing_.other, lane.other.world(), later(options_.until, offset_)) - offset_;
        const double end = std::min({ownEnd, otherEnd, end_});
        lane.next = lane.def().firstStepFrom(drift_.from);
        lane.last = static_cast<std::int64_t>(lane.def().stepAt(end));
        const bool isCutShort =
            std::abs(ownEnd - otherEnd) > sameTime && end < options_.until.value_or(infinity) - sameTime;
        if (lane.areCaptures() && isCutShort)
            ending_ = {ownEnd < otherEnd ? Difference::Kind::OwnEnds : Difference::Kind::OtherEnds, lane.last, end};
    }

    /// Whether any lane has come further.
    bool takeRound() {
        bool hasNews = false;
        drift_.isWhole = true;
        drift_.until = end_;
        for (Lane& lane : lanes_) {
            for (std::size_t states = 0; states < statesInARound && lane.next <= lane.last && isReady(lane);
                 states += lane.bodies.size() + 10) {
                compareStep(lane, lane.next++);
                hasNews = true;
            }
            if (lane.next <= lane.last) {
                drift_.isWhole = false;
                drift_.until = std::min(drift_.until, std::max(lane.def().timeOf(lane.next - 1), drift_.from));
            }
        }
        if (drift_.isWhole && ending_)
            keepEarlier(drift_.first, *ending_);
        return hasNews;
    }

    /// The lane ends where one of its worlds has stopped.
    bool isReady(Lane& lane) {
        const double time = lane.def().timeOf(lane.next);
        const auto hasReached = [&](const ComparedRun& side, const WorldBodies& bodies, double at) {
            const bool isSettled = bodies.world().isSettledAt(at);
            if (bodies.hasReached(at))
                return true;
            if (isSettled) {
                drift_.stop =
                    side.playback->failureOf(static_cast<std::size_t>(&bodies.world() - side.playback->worlds.data()));
                lane.last = lane.next - 1;
                end_ = std::min(end_, std::max(lane.def().timeOf(lane.last), drift_.from));
                drift_.until = std::min(drift_.until, end_);
            }
            return false;
        };
        return hasReached(pairing_.own, lane.own, time) && hasReached(pairing_.other, lane.other, time + offset_);
    }

    static void measureReaches(Lane& lane) {
        const auto colliders = lane.own.world().run->recording().colliders();
        for (const Lane::Shared& body : lane.bodies) {
            const Bounds& bounds = (*colliders)[body.own]->bounds;
            lane.reaches.push_back(
                std::clamp(bounds.isEmpty() ? 0 : largest(max(abs(bounds.min), abs(bounds.max))), 1e-3, 1.0));
        }
    }

    /// Between captures, velocities count as the way that they cover in a step.
    static double distanceOf(const Lane& lane, std::size_t index, double seconds) {
        const Lane::Shared& body = lane.bodies[index];
        const BodyState own = lane.own.stateOf(body.own);
        const BodyState other = lane.other.stateOf(body.other);
        const Pose there = body.shift ? *body.shift * other.pose : other.pose;
        const Vec4 one = componentsOf(own.pose.rotation);
        const Vec4 two = componentsOf(there.rotation);
        const double turn = 2 * length(dot(one, two) < 0 ? one + two : one - two);
        return std::max({distance(own.pose.position, there.position), turn * lane.reaches[index],
                         seconds * distance(own.velocity, other.velocity),
                         seconds * distance(own.angularVelocity, other.angularVelocity) * lane.reaches[index]});
    }

    static Difference::Kind kindOf(Presence own, Presence other) {
        using enum Difference::Kind;
        if (own == Presence::Absent || other == Presence::Absent)
            return own == Presence::Absent ? OnlyOther : OnlyOwn;
        return own == Presence::Lost ? OwnLost : OtherLost;
    }

    void compareStep(Lane& lane, std::int64_t step) {
        if (lane.reaches.empty())
            measureReaches(lane);
        const double time = lane.def().timeOf(step);
        lane.own.seek(time);
        lane.other.seek(time + offset_);
        const double seconds = lane.areCaptures() ? 1 / lane.def().rateAt(step) : 0;
        if (lane.areCaptures() && step > 0 && time > drift_.from)
            compareLengths(lane, step);

        DriftReport::Sample worst{time};
        std::optional<Difference> found;
        for (std::size_t index = 0; index < lane.bodies.size(); ++index) {
            const Lane::Shared& body = lane.bodies[index];
            const Presence own = lane.own.presenceOf(body.own);
            if (const Presence other = lane.other.presenceOf(body.other); own != other)
                keepEarlier(found, {kindOf(own, other), step, time, body.pair});
            else if (const double apart = own == Presence::Present ? distanceOf(lane, index, seconds) : 0;
                     apart > worst.distance)
                worst = {time, apart, body.pair};
        }
        if (worst.distance > drift_.tolerance)
            keepEarlier(found, {Difference::Kind::Apart, step, time, worst.pair, worst.distance});
        if (found) {
            keepEarlier(drift_.first, *found);
            keepEarlier(drift_.parting, *found);
        }
        const auto stretch = static_cast<std::int64_t>(std::ceil((time - drift_.from) / sampleLength_));
        if (DriftReport::Sample& sample = samples_.try_emplace(stretch, worst).first->second;
            worst.distance >= sample.distance)
            sample = worst;
    }

    void compareLengths(const Lane& lane, std::int64_t step) {
        const WorldDef& other = *lane.other.world().def;
        const auto before = static_cast<std::int64_t>(other.stepAt(lane.def().timeOf(step - 1) + offset_));
        const std::pair lengths(1 / lane.def().rateAt(step), 1 / other.rateAt(before + 1));
        if (lengths.first != lengths.second)
            keepEarlier(drift_.first,
                        {Difference::Kind::StepLength, step, lane.def().timeOf(step), noIndex, 0, lengths});
    }

    const Pairing& pairing_;
    const DriftOptions& options_;
    double offset_;
    double end_;
    double sampleLength_ = std::max((end_ + std::min(offset_, 0.0)) / mostSamples, sameTime);
    std::deque<Lane> lanes_;
    std::map<std::int64_t, DriftReport::Sample> samples_;
    std::optional<Difference> ending_;
    DriftReport drift_;
};

} // namespace

DriftReport::Sample DriftReport::worstUntil(double time) const {
    Sample worst{from};
    for (const Sample& sample : samples)
        if (sample.time <= time + sameTime && sample.distance > worst.distance)
            worst = sample;
    return worst;
}

std::pair<double, double> timesNeeded(const ComparedRun& own, const ComparedRun& other, const DriftOptions& options) {
    const double offset = own.start - other.start;
    const double end = std::min({endOf(own, options.until), endOf(other, later(options.until, offset)) - offset,
                                 options.until.value_or(infinity)});
    return {end, end + offset};
}

Result<DriftReport> measureDrift(ComparedRun own, ComparedRun other, const DriftOptions& options,
                                 const Progress& progress) try {
    for (const ComparedRun* side : {&own, &other})
        if (side->bodies.empty())
            return fail("{} has no bodies to compare", side->name);
    return DriftScan(std::make_shared<const Pairing>(std::move(own), std::move(other)), options).run(progress);
} catch (const captured::Unreadable& unreadable) {
    return fail("{}", unreadable.what());
}

} // namespace orrery
