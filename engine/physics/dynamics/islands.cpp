#include "engine/physics/dynamics/islands.h"

#include <algorithm>

namespace orrery::rigid {
namespace {

constexpr double secondsToFallAsleep = 0.5;

/// A body is still only when its speed is no more than the solver's own error, so nothing that really moves is.
double stillSpeedOf(const Mover& mover, double stepSeconds) {
    const double reach = mover.build->reach;
    const double gravity = length(mover.gravity);
    return 1e-6 * reach + 2e-5 * gravity * stepSeconds + std::min(20 * mover.noise, 0.01 * std::sqrt(gravity * reach));
}

} // namespace

void Islands::find(Arena& arena, std::span<const Couple> couples) {
    const auto isDynamic = [&](Index mover) { return arena.movers[mover].isDynamic(); };
    const auto link = [&](Index a, Index b) {
        if (isDynamic(a) && isDynamic(b))
            unions_.unite(a, b);
    };
    unions_.reset(arena.movers.size());
    arena.contacts.clear();
    for (const Couple& couple : couples) {
        const auto live =
            couple.isCurrent ? couple.live : std::ranges::count(couple.manifolds(), false, &Manifold::isOver);
        for (std::ptrdiff_t index = 0; index < live; ++index)
            arena.contacts.push_back({couple.manifolds().data() + index, couple.a, couple.b, couple.size});
        if (live > 0)
            link(couple.a, couple.b);
    }
    for (const Tie& tie : arena.ties) {
        link(tie.a, tie.b);
        if (tie.leader != nobody)
            link(arena.movedBy(tie), arena.movedBy(arena.ties[tie.leader]));
    }

    count_ = 0;
    numbers_.resize(arena.movers.size());
    for (Index mover = 0; mover < numbers_.size(); ++mover) {
        const Index root = unions_.rootOf(mover);
        numbers_[mover] = !isDynamic(mover) ? nobody : root == mover ? static_cast<Index>(count_++) : numbers_[root];
    }
    const auto islandOf = [&](const auto& between) { return std::min(numbers_[between.a], numbers_[between.b]); };
    movers_.fill(count_, numbers_.size(), [&](Index mover) { return numbers_[mover]; });
    contacts_.fill(count_, arena.contacts.size(), [&](Index contact) { return islandOf(arena.contacts[contact]); });
    ties_.fill(count_, arena.ties.size(), [&](Index tie) { return islandOf(arena.ties[tie]); });
}

bool Islands::rouse(Arena& arena, std::span<const Couple> couples) const {
    bool wasAsleep = false;
    const auto wake = [&](Mover& mover) {
        wasAsleep |= mover.rest.isAsleep;
        mover.rest.wake();
    };
    const auto disturb = [&](Index a, Index b, bool isDriven) {
        Mover& dynamic = arena.movers[numbers_[a] != nobody ? a : b];
        const Mover& other = arena.movers[numbers_[a] != nobody ? b : a];
        if (isDriven || (!other.isDynamic() && (other.moves() || (other.body->isNew && !dynamic.body->isNew))))
            wake(dynamic);
    };
    for (const Couple& couple : couples)
        if (numbers_[couple.a] == nobody || numbers_[couple.b] == nobody)
            if (!couple.manifolds().empty() || !couple.pair->manifolds.empty())
                disturb(couple.a, couple.b, false);
    for (const Tie& tie : arena.ties)
        disturb(tie.a, tie.b, tie.joint.isDriven());

    const auto isAsleep = [&](Index mover) { return arena.movers[mover].rest.isAsleep; };
    for (std::size_t island = 0; island < count_; ++island)
        if (!std::ranges::all_of(movers_[island], isAsleep))
            for (const Index mover : movers_[island])
                if (isAsleep(mover))
                    wake(arena.movers[mover]);
    return wasAsleep;
}

void Islands::lull(Arena& arena, std::span<const double> speeds) const {
    for (std::size_t island = 0; island < count_; ++island) {
        bool isDrowsy = true;
        for (const Index index : movers_[island]) {
            Mover& mover = arena.movers[index];
            if (!mover.rest.isAsleep)
                mover.rest.idleSeconds = speeds[index] <= stillSpeedOf(mover, arena.stepSeconds)
                                             ? mover.rest.idleSeconds + arena.stepSeconds
                                             : 0;
            isDrowsy = isDrowsy && mover.rest.idleSeconds > secondsToFallAsleep;
        }
        if (!isDrowsy)
            continue;
        for (const Index index : movers_[island]) {
            arena.movers[index].rest.isAsleep = true;
            arena.movers[index].motion.velocity = {};
        }
    }
}

} // namespace orrery::rigid
