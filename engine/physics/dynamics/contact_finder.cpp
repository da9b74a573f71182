#include "engine/physics/dynamics/contact_finder.h"

#include <utility>

namespace orrery::rigid {
namespace {

constexpr std::size_t couplesPerTask = 48;

/// Surfaces that are this near to one plane are flush.
double flushWithin(const Couple& couple) {
    return 3 * restingDepth * couple.size;
}

bool isContinuous(const Mover& mover) {
    return !mover.isDynamic() || mover.build->properties.continuous;
}

/// The first body is the smaller, so it is taken to fly through the frame of the second.
Approach approachOf(const Arena& arena, const Couple& couple, std::span<const Twist> courses, double elapsed) {
    const Mover& a = arena.movers[couple.a];
    const Mover& b = arena.movers[couple.b];
    const double pull = largest(glm::max(abs(a.gravity), abs(b.gravity))) * arena.seconds * arena.seconds;
    Approach approach{.slack = restingSlack * couple.size + pull,
                      .search = {.guess = Vec3(0), .size = couple.size, .isFlat = arena.isFlat}};
    if (a.build->shape->onlyPiece() && b.build->shape->onlyPiece() && !couple.manifolds().empty())
        approach.search.guess = couple.manifolds().front().normal;
    if (!isContinuous(a) || !isContinuous(b))
        return approach;

    const Vec3 turnOfB = b.build->swingOf(courses[couple.b].angular, b.motion.place.rotation);
    const Vec3 turnOfA = a.build->swingOf(courses[couple.a].angular - turnOfB, a.motion.place.rotation);
    approach.travel = courses[couple.a].linear - courses[couple.b].linear -
                      cross(turnOfB, a.motion.place.position - b.motion.place.position);
    approach.slack +=
        std::min(length(turnOfA), 1.0) * a.build->reach + std::min(length(turnOfB), 1.0) * length(approach.travel) / 2;
    for (const Mover* mover : {&a, &b})
        approach.slack += mover->body->morph ? mover->body->morph->topSpeed() * (elapsed + arena.seconds) : 0;
    return approach;
}

Party partyOf(const Mover& mover) {
    return {mover.motion.place.position, mover.frame, mover.body->morph.get()};
}

} // namespace

void ContactFinder::begin(const Arena& arena, std::span<const Couple> couples) {
    meetings_.resize(std::max(meetings_.size(), couples.size()));
    supports_.resize(std::max(supports_.size(), arena.movers.size()));
    sides_.fill(arena.movers.size(), 2 * couples.size(), [&](Index side) {
        const Index mover = side % 2 == 0 ? couples[side / 2].a : couples[side / 2].b;
        return arena.movers[mover].isDynamic() ? mover : nobody;
    });
}

void ContactFinder::update(const Arena& arena, std::span<Couple> couples, std::span<const Twist> courses,
                           double elapsed) {
    if (couples.empty())
        return;
    const auto forEachDue = [&](const auto& work) {
        forRanges(couples.size(), couplesPerTask, [&](std::size_t first, std::size_t end) {
            const auto tools = tools_.borrow(separator_);
            for (std::size_t index = first; index < end; ++index)
                if (couples[index].isDue)
                    work(couples[index], meetings_[index], *tools);
        });
    };

    forEachDue([&](Couple& couple, std::vector<Meeting>& meetings, Tools& tools) {
        if (!std::exchange(couple.isCurrent, true))
            meetings.clear();
        const Mover& a = arena.movers[couple.a];
        const Mover& b = arena.movers[couple.b];
        tools.finder.find({*a.build->shape, a.frame}, {*b.build->shape, b.frame},
                          approachOf(arena, couple, courses, elapsed), meetings);
    });

    forEach(arena.movers.size(), 2 * couplesPerTask, [&](std::size_t mover) {
        supports_[mover].clear();
        for (const Index side : sides_[mover])
            if (const Couple& couple = couples[side / 2]; couple.isCurrent)
                for (const Meeting& meeting : meetings_[side / 2])
                    supports_[mover].notice(meeting, side % 2 == 0 ? Side::First : Side::Second, flushWithin(couple));
    });

    forEachDue([&](Couple& couple, std::vector<Meeting>& meetings, Tools& tools) {
        for (Meeting& meeting : meetings) {
            supports_[couple.a].smooth(meeting, Side::First, flushWithin(couple));
            supports_[couple.b].smooth(meeting, Side::Second, flushWithin(couple));
        }
        Pair& pair = *couple.pair;
        const bool isSameStep = std::exchange(pair.hasNext, true);
        if (isSameStep)
            tools.old.swap(pair.next);
        tools.maker.make(meetings, partyOf(arena.movers[couple.a]), partyOf(arena.movers[couple.b]), couple.size,
                         elapsed, pair.next);
        inherit(pair.next, isSameStep ? tools.old : pair.manifolds, isSameStep);
        couple.isDue = false;
    });
}

} // namespace orrery::rigid
