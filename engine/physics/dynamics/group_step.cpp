#include "engine/physics/dynamics/group_step.h"

#include "engine/physics/dynamics/contact_rows.h"
#include "engine/physics/dynamics/joint_rows.h"

#include <algorithm>
#include <atomic>

namespace orrery::rigid {
namespace {

constexpr std::size_t moversOfASmallGroup = 32;
/// In a step, however many substeps it has.
constexpr int mostRetries = 48;
/// Per second.
constexpr double braceDecay = 8;

Pose drivenPlace(const RigidBody& body, double elapsed) {
    const auto& [place, velocity, leastMoments] = body.motion;
    return body.target ? Pose{place.position + velocity.linear * elapsed,
                              rotationBy(velocity.angular * elapsed) * place.rotation}
                       : place;
}

} // namespace

void GroupStep::run(const WorldState& state, std::span<Pair> pairs, const Group& group, Outcomes& outcomes) {
    loader_.load(state, pairs, group, outcomes, arena_, couples_);
    starts_.resize(arena_.movers.size());
    courses_.resize(arena_.movers.size());
    speeds_.assign(arena_.movers.size(), 0);
    trails_.clear();
    for (const Mover& mover : std::span(arena_.movers).first(group.bodies.size()))
        trails_.push_back({{mover.motion.place.position, mover.motion.place.position}});
    retriesLeft_ = mostRetries;
    finder_.begin(arena_, couples_);
    substeps_.begin(arena_, couples_);

    for (arena_.elapsed = 0; arena_.elapsed < arena_.stepSeconds * (1 - 1e-9); arena_.elapsed += arena_.seconds) {
        const double left = arena_.stepSeconds - arena_.elapsed;
        std::ranges::transform(arena_.movers, starts_.begin(), &Mover::motion);
        beginSubstep(substeps_.secondsOf(arena_, left));
        solveSubstep();
        // A blow can set a body spinning faster than that substep could follow.
        if (const double shorter = substeps_.secondsOf(arena_, left);
            shorter < 0.4 * arena_.seconds && retriesLeft_ > 0) {
            beginSubstep(shorter);
            solveSubstep();
        }
        if (!endSubstep())
            break;
    }
    islands_.lull(arena_, speeds_);
    store(group, outcomes);
}

void GroupStep::store(const Group& group, Outcomes& outcomes) const {
    forEach(group.bodies.size(), 256, [&](std::size_t member) {
        const Mover& mover = arena_.movers[member];
        Outcomes::OfBody& outcome = outcomes.bodies[group.bodies[member]];
        outcome.motion = mover.motion;
        outcome.rest = mover.rest;
        outcome.covered =
            mover.build->boundsAlong(mover.body->motion.place, trails_[member].path, trails_[member].swing);
        outcome.isSet = true;
    });
    for (std::size_t member = 0; member < group.joints.size(); ++member)
        outcomes.joints[group.joints[member]] = arena_.ties[member].joint;
}

/// A body in flight takes half of its gravity before anything else and half after, which keeps it on its parabola.
void GroupStep::beginSubstep(double seconds) {
    arena_.seconds = seconds;
    forEach(arena_.movers.size(), 256, [&](std::size_t index) {
        Mover& mover = arena_.movers[index];
        mover.motion = starts_[index];
        mover.isHeld = false;
        mover.offset = {};
        mover.hasFallen = mover.isDynamic() && !mover.rest.isAsleep && !mover.rest.isSupported;
        if (mover.hasFallen)
            mover.motion.velocity.linear += mover.fall * (seconds / 2);
        if (!mover.isDynamic()) {
            mover.motion.place = drivenPlace(*mover.body, arena_.elapsed);
            mover.end.place = drivenPlace(*mover.body, arena_.elapsed + seconds);
        }
        mover.frame = mover.build->shapeFrameAt(mover.motion.place);
        courses_[index] = mover.course(seconds);
    });
    for (Couple& couple : couples_)
        couple.isCurrent = false;
}

/// Contacts stop a body on the course that it is expected to take. If one is knocked on to another, it looks along that
/// too and starts again.
void GroupStep::solveSubstep() {
    const bool isSmall = trails_.size() <= moversOfASmallGroup;
    for (int attemptsLeft = std::min(isSmall ? 8 : 3, 1 + retriesLeft_);; --retriesLeft_) {
        findContacts();
        solveIslands();
        if (couples_.empty() || !findStrays(--attemptsLeft > 0 && isSmall ? restingSlack : 0.25))
            return;
        if (attemptsLeft == 0)
            break;

        for (Couple& couple : couples_) {
            couple.isDue = strays_[couple.a] || strays_[couple.b];
            for (Manifold& manifold : couple.manifolds())
                for (Manifold::Point& point : manifold.points)
                    point.blow = 0;
        }
        for (std::size_t index = 0; Mover & mover : dynamicMovers()) {
            if (strays_[index])
                courses_[index] = mover.course(arena_.seconds);
            mover.offset = {};
            mover.motion = starts_[index++];
            if (mover.hasFallen)
                mover.motion.velocity.linear += mover.fall * (arena_.seconds / 2);
        }
    }
    // One that still goes where nobody has looked waits for the next substep.
    for (std::size_t index = 0; Mover & mover : dynamicMovers())
        if (strays_[index++])
            mover.end = mover.motion;
}

void GroupStep::findContacts() {
    const auto isRestless = [&](Index index) {
        const Mover& mover = arena_.movers[index];
        return mover.moves() || (mover.body->isNew && arena_.elapsed == 0);
    };
    do {
        for (Couple& couple : couples_)
            couple.isDue = couple.isDue || (!couple.isCurrent && (isRestless(couple.a) || isRestless(couple.b)));
        finder_.update(arena_, couples_, courses_, arena_.elapsed);
        islands_.find(arena_, couples_);
    } while (islands_.rouse(arena_, couples_));
}

void GroupStep::solveIslands() {
    const std::size_t grain = arena_.contacts.size() + arena_.ties.size() < 32 ? islands_.count() : 1;
    forRanges(islands_.count(), grain, [&](std::size_t first, std::size_t end) {
        const auto solver = solvers_.borrow(engine_);
        for (std::size_t index = first; index < end; ++index) {
            const Island island = islands_[index];
            if (arena_.movers[island.movers.front()].rest.isAsleep)
                continue;
            if (island.movers.size() > bodiesOfALargeTask)
                largeSolvers_.borrow(engine_)->solve(arena_, island);
            else
                solver->solve(arena_, island);
        }
    });
}

/// Those that are off their course by more than a share of their thickness.
bool GroupStep::findStrays(double share) {
    strays_.assign(arena_.movers.size(), false);
    bool found = false;
    for (std::size_t index = 0; index < trails_.size(); ++index) {
        const Mover& mover = arena_.movers[index];
        const Build& build = *mover.build;
        if (mover.rest.isAsleep || !build.properties.continuous)
            continue;
        const auto [travel, turn] = mover.course(arena_.seconds);
        const double swing = length(build.swingOf(turn - courses_[index].angular, mover.motion.place.rotation));
        const double slack =
            share * build.thickness() + 1.5 * length(mover.gravity) * arena_.seconds * arena_.stepSeconds;
        found |= strays_[index] = distance(travel, courses_[index].linear) + swing * build.reach > slack;
    }
    return found;
}

void GroupStep::addUpImpulses() {
    forEach(arena_.contacts.size(), 256, [&](std::size_t index) {
        const Touching& contact = arena_.contacts[index];
        if (arena_.movers[contact.a].rest.isAsleep || arena_.movers[contact.b].rest.isAsleep)
            return;
        bool holds = false;
        for (Manifold::Point& point : contact.manifold->points) {
            point.total += point.force * arena_.seconds + point.blow;
            holds = holds || point.force > 0 || (point.blow > 0 && ContactRows(arena_, contact).restitution() == 0);
        }
        for (const Index end : {contact.a, contact.b})
            if (std::atomic_ref isHeld(arena_.movers[end].isHeld); holds && !isHeld.load(std::memory_order_relaxed))
                isHeld.store(true, std::memory_order_relaxed);
    });
    for (Tie& tie : arena_.ties) {
        Mover& a = arena_.movers[tie.a];
        Mover& b = arena_.movers[tie.b];
        if (a.rest.isAsleep || b.rest.isAsleep)
            continue;
        if (arena_.elapsed == 0)
            tie.joint.total = {};
        tie.joint.total.add(tie.impulse);
        tie.joint.def.near = JointRows(arena_, tie).coordinatesAtEnd();
        a.isHeld = b.isHeld = true;
    }
}

bool GroupStep::endSubstep() {
    const double seconds = arena_.seconds;
    addUpImpulses();
    std::atomic<bool> isSound = true;
    forEach(trails_.size(), 256, [&](std::size_t index) {
        Mover& mover = arena_.movers[index];
        if (mover.rest.isAsleep)
            return;
        const Build& build = *mover.build;
        const double speed = length(mover.motion.velocity.linear) + length(mover.motion.velocity.angular) * build.reach;
        speeds_[index] = std::max(speeds_[index], speed);
        trails_[index].swing += length(build.swingOf(mover.course(seconds).angular, mover.motion.place.rotation));
        trails_[index].path.add(mover.end.place.position);
        mover.motion = mover.end;
        mover.motion.leastMoments *= 1 - std::min(braceDecay * seconds, 1.0);
        mover.rest.isSupported = mover.isHeld;
        if (mover.hasFallen && !mover.isHeld)
            mover.motion.velocity.linear += mover.fall * (seconds / 2);
        if (!(speed < 1e15 && isFinite(mover.motion.place.position)))
            isSound = false;
    });
    return isSound;
}

} // namespace orrery::rigid
