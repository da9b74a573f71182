#include "engine/physics/dynamics/contact_finder.h"

#include <utility>

namespace orrery::rigid {
namespace {

constexpr std::size_t couplesPerTask = 48;

/// Surfaces that are this near to one plane are flush.
double flushWithin(const Couple& couple) {
    return 3 * restingDepth * couple.size;
}

Party partyOf(const Mover& mover) {
    return {mover.motion.place.position, mover.frame, mover.body->morph.get()};
}

} // namespace

ContactFinder::Outlook ContactFinder::outlookOf(const Mover& mover, const Twist& course, double seconds,
                                                double elapsed) {
    const Piece* piece = mover.build->shape->onlyPiece();
    const double growth = mover.body->morph ? mover.body->morph->topSpeed() * (elapsed + seconds) : 0;
    return {piece ? std::optional(piece->in(mover.frame)) : std::nullopt,
            course.linear,
            course.angular,
            mover.build->swingOf(course.angular, mover.motion.place.rotation),
            growth + largest(abs(mover.gravity)) * seconds * seconds,
            !mover.isDynamic() || mover.build->properties.continuous,
            !mover.isDynamic() || !mover.build->shape->onlyPiece() ||
                largest(abs(course.linear) + abs(course.angular) * mover.build->reach) <
                    0.1 * restingDepth * mover.build->thickness()};
}

/// The first body is the smaller, so it is taken to fly through the frame of the second.
Approach ContactFinder::approachOf(const Arena& arena, const Couple& couple) const {
    const Mover& a = arena.movers[couple.a];
    const Outlook& ofA = outlooks_[couple.a];
    const Outlook& ofB = outlooks_[couple.b];
    Approach approach;
    approach.slack = restingSlack * couple.size + ofA.slack + ofB.slack;
    approach.search = {.size = couple.size, .isFlat = arena.isFlat};
    const auto isBox = [](const Outlook& outlook) {
        return outlook.onlyPiece && outlook.onlyPiece->core == Piece::Core::Box;
    };
    if (!isBox(ofA) || !isBox(ofB))
        for (const Manifold& manifold : couple.manifolds())
            approach.lastNormals.add(manifold.normal);
    if (!ofA.isContinuous || !ofB.isContinuous)
        return approach;

    const Vec3 swing = a.build->swingOf(ofA.turn - ofB.swing, a.motion.place.rotation);
    approach.travel = ofA.travel - ofB.travel -
                      cross(ofB.swing, a.motion.place.position - arena.movers[couple.b].motion.place.position);
    approach.slack += std::min(length(swing), 1.0) * a.build->reach +
                      std::sqrt(std::min(dot(ofB.swing, ofB.swing), 1.0) * dot(approach.travel, approach.travel)) / 2;
    return approach;
}

void ContactFinder::makeManifolds(const Arena& arena, Couple& couple, std::span<const Meeting> meetings, Tools& tools,
                                  double elapsed) {
    couple.isDue = false;
    couple.live = 0;
    if (meetings.empty() && couple.manifolds().empty())
        return;
    Pair& pair = *couple.pair;
    const bool isSameStep = std::exchange(pair.hasNext, true);
    if (isSameStep)
        tools.old.swap(pair.next);
    tools.maker.make(meetings, partyOf(arena.movers[couple.a]), partyOf(arena.movers[couple.b]), couple.size, elapsed,
                     pair.next);
    couple.live = static_cast<Index>(pair.next.size());
    inherit(pair.next, isSameStep ? tools.old : pair.manifolds, isSameStep);
}

void ContactFinder::begin(const Arena& arena, std::span<const Couple> couples) {
    meetings_.resize(std::max(meetings_.size(), couples.size()));
    outlooks_.resize(std::max(outlooks_.size(), arena.movers.size()));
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
            const auto tools = tools_.borrow(narrowphase_);
            for (std::size_t index = first; index < end; ++index) {
                if (const std::size_t ahead = index + prefetchAhead;
                    ahead < end && couples[ahead].isDue && !couples[ahead].pair->manifolds.empty()) {
                    prefetch(couples[ahead].pair->manifolds.data());
                    prefetch(couples[ahead].pair->next.data());
                }
                if (couples[index].isDue)
                    work(couples[index], meetings_[index], *tools);
            }
        });
    };

    forEach(arena.movers.size(), 256, [&](std::size_t mover) {
        outlooks_[mover] = outlookOf(arena.movers[mover], courses[mover], arena.seconds, elapsed);
    });
    const auto placed = [&](Index mover) {
        const auto& piece = outlooks_[mover].onlyPiece;
        return PlacedShape{*arena.movers[mover].build->shape, arena.movers[mover].frame, piece ? &*piece : nullptr};
    };
    forEachDue([&](Couple& couple, std::vector<Meeting>& meetings, Tools& tools) {
        if (!std::exchange(couple.isCurrent, true))
            meetings.clear();
        tools.finder.find(placed(couple.a), placed(couple.b), approachOf(arena, couple), meetings);
        if (meetings.empty() || !(outlooks_[couple.a].isSteady || outlooks_[couple.b].isSteady))
            makeManifolds(arena, couple, meetings, tools, elapsed);
    });

    // The rest may be at seams.
    forEach(arena.movers.size(), 2 * couplesPerTask, [&](std::size_t mover) {
        supports_[mover].clear();
        for (const Index side : sides_[mover])
            if (const Couple& couple = couples[side / 2];
                couple.isCurrent && outlooks_[side % 2 == 0 ? couple.b : couple.a].isSteady)
                for (const Meeting& meeting : meetings_[side / 2])
                    supports_[mover].notice(meeting, side % 2 == 0 ? Side::First : Side::Second, flushWithin(couple));
    });

    forEachDue([&](Couple& couple, std::vector<Meeting>& meetings, Tools& tools) {
        for (Meeting& meeting : meetings) {
            if (outlooks_[couple.b].isSteady)
                supports_[couple.a].smooth(meeting, Side::First, flushWithin(couple));
            if (outlooks_[couple.a].isSteady)
                supports_[couple.b].smooth(meeting, Side::Second, flushWithin(couple));
        }
        makeManifolds(arena, couple, meetings, tools, elapsed);
    });
}

} // namespace orrery::rigid
