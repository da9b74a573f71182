#include "engine/physics/dynamics/impacts.h"

#include "engine/physics/dynamics/contact_rows.h"
#include "engine/physics/dynamics/joint_rows.h"

#include <algorithm>

namespace orrery::rigid {
namespace {

/// In a larger island, contacts that do not bounce merely stop what comes, which may take two substeps.
constexpr std::size_t mostMoversForDeadImpacts = 8;
constexpr int mostRounds = 200;

double touchingGapOf(const Touching& contact) {
    return 2 * restingDepth * contact.size;
}

/// The acceleration apart that the velocities of the two already have in them.
double pullBetween(const Arena& arena, const Touching& contact) {
    const auto pullOn = [&](Index mover) { return arena.movers[mover].hasFallen ? arena.movers[mover].fall : Vec3(0); };
    return dot(pullOn(contact.a) - pullOn(contact.b), contact.manifold->normal);
}

/// A falling body's velocity in a substep is its true one half-way through.
double lateGain(const Arena& arena, const Touching& contact, double time) {
    return pullBetween(arena, contact) * (time - arena.seconds / 2);
}

} // namespace

void Impacts::resolve(Arena& arena, const Island& island, IslandProblem& solver) {
    const bool takesDead = island.movers.size() <= mostMoversForDeadImpacts;
    const auto bounces = [&](Index contact) { return ContactRows(arena, arena.contacts[contact]).restitution() > 0; };
    const bool anyBounces = std::ranges::any_of(island.contacts, bounces);
    if (island.contacts.empty() || !(takesDead || anyBounces))
        return;

    members_.resize(arena.movers.size());
    latest_.resize(arena.movers.size());
    hitTimes_.resize(arena.contacts.size());
    for (const Index contact : island.contacts)
        latest_[arena.contacts[contact].a] = latest_[arena.contacts[contact].b] = 0;
    for (Index member = 0; const Index mover : island.movers) {
        members_[mover] = member++;
        latest_[mover] = 0;
    }

    // Counted in contacts solved. Once half of it is spent, all that hit in a round do so at once.
    const std::size_t budget = anyBounces ? 1000 + 4 * island.contacts.size() : 6 * island.contacts.size();
    std::size_t spent = 0;
    for (int round = 0; round < mostRounds && spent < budget; ++round) {
        hits_.clear();
        for (const Index contact : island.contacts) {
            hitTimes_[contact].reset();
            if (const auto hit = takesDead || bounces(contact) ? hitOf(arena, contact) : std::nullopt)
                hits_.push_back(*hit);
        }
        if (hits_.empty())
            return;
        chooseHits(arena, island, 2 * spent > budget);
        strike(arena, solver);
        spent += contacts_.size() + ties_.size() + island.contacts.size() / 8;
    }
}

double Impacts::latestOf(const Touching& contact) const {
    return std::max(latest_[contact.a], latest_[contact.b]);
}

std::optional<Impacts::Hit> Impacts::hitOf(const Arena& arena, Index index) const {
    const Touching& contact = arena.contacts[index];
    const ContactRows rows(arena, contact);
    const auto& points = contact.manifold->points;
    // What a step of gravity or of a steady load gives is no impact.
    double load = 0;
    for (const Manifold::Point& point : points)
        load += point.force;
    const double gravity = std::max(length(arena.movers[contact.a].gravity), length(arena.movers[contact.b].gravity));
    const auto weightOf = [&](Index mover) {
        return arena.movers[mover].hasFallen ? arena.movers[mover].gravity : Vec3(0);
    };
    const double steady = rows.restitution() > 0
                              ? std::abs(dot(weightOf(contact.a) - weightOf(contact.b), contact.manifold->normal)) +
                                    std::min(load / rows.mass(), 2 * gravity)
                              : gravity;
    const double slowest = steady * (0.6 * arena.stepSeconds + arena.seconds) + 1e-3 * contact.size;

    std::optional<Hit> first;
    for (const Manifold::Point& point : points) {
        const double approach = -rows.speedAt(point);
        if (!(approach > 1e-3 * contact.size))
            continue;
        const double time = std::max(rows.gapAt(point, 0) / approach, latestOf(contact));
        if (time <= (first ? first->time : arena.seconds) && approach - lateGain(arena, contact, time) > slowest)
            first = {time, index, touchingGapOf(contact) / approach};
    }
    return first;
}

bool Impacts::isFirm(const Arena& arena, Index index) const {
    const Touching& contact = arena.contacts[index];
    const ContactRows rows(arena, contact);
    return rows.restitution() == 0 && std::ranges::any_of(contact.manifold->points, [&](const Manifold::Point& point) {
               return rows.gapAt(point, latestOf(contact)) <= touchingGapOf(contact);
           });
}

void Impacts::chooseHits(const Arena& arena, const Island& island, bool takesAll) {
    // The clusters of a contact or a tie. Where one end is not dynamic, both are the other's.
    const auto rootsOf = [&](const auto& link) {
        const Index a = arena.movers[link.a].isDynamic() ? link.a : link.b;
        const Index b = arena.movers[link.b].isDynamic() ? link.b : link.a;
        return std::pair(unions_.rootOf(members_[a]), unions_.rootOf(members_[b]));
    };
    const auto unite = [&](const auto& link) { return unions_.unite(rootsOf(link).first, rootsOf(link).second); };
    unions_.reset(island.movers.size());
    clusters_.assign(island.movers.size(), {});
    contacts_.clear();
    for (const Index index : island.ties) {
        const Tie& tie = arena.ties[index];
        const Index root = unite(tie);
        if (tie.leader != nobody)
            unions_.unite(root, members_[arena.movedBy(arena.ties[tie.leader])]);
    }
    for (const Index contact : island.contacts)
        if (isFirm(arena, contact))
            unite(arena.contacts[contacts_.emplace_back(contact)]);

    std::ranges::sort(hits_, {}, [](const Hit& hit) { return std::pair(hit.time, hit.contact); });
    for (const Hit& hit : hits_) {
        const auto [a, b] = rootsOf(arena.contacts[hit.contact]);
        const double time = std::min(clusters_[a].time.value_or(hit.time), clusters_[b].time.value_or(hit.time));
        if (!takesAll && (clusters_[a].isWaiting || clusters_[b].isWaiting || hit.time - time > hit.window)) {
            clusters_[a].isWaiting = clusters_[b].isWaiting = true;
            continue;
        }
        clusters_[unions_.unite(a, b)].time = time;
        hitTimes_[hit.contact] = hit.time;
    }

    const auto isStruck = [&](const auto& link) { return clusters_[rootsOf(link).first].time.has_value(); };
    std::erase_if(contacts_, [&](Index contact) { return hitTimes_[contact] || !isStruck(arena.contacts[contact]); });
    for (const Hit& hit : hits_)
        if (hitTimes_[hit.contact])
            contacts_.push_back(hit.contact);
    ties_.clear();
    for (const Index tie : island.ties)
        if (isStruck(arena.ties[tie]))
            ties_.push_back(tie);
    movers_.clear();
    for (const Index mover : island.movers) {
        if (const auto time = clusters_[unions_.rootOf(members_[mover])].time)
            latest_[movers_.emplace_back(mover)] = std::max(*time, latest_[mover]);
    }
}

IslandProblem::Speeds Impacts::speedsAfter(const Arena& arena, Index index) const {
    const Touching& contact = arena.contacts[index];
    const ContactRows rows(arena, contact);
    const double time = hitTimes_[index].value_or(latestOf(contact));
    const double gain = lateGain(arena, contact, time);
    IslandProblem::Speeds speeds{};
    for (std::size_t number = 0; const Manifold::Point& point : contact.manifold->points) {
        const double speed = rows.speedAt(point);
        double& after = speeds[number++];
        if (rows.gapAt(point, time) > touchingGapOf(contact))
            after = -infinity;
        else if (!hitTimes_[index])
            after = std::min(speed, 0.0);
        else if (rows.restitution() > 0 && speed < 0)
            after = std::max(-rows.restitution() * (speed + gain) - gain, 0.0);
    }
    return speeds;
}

void Impacts::strike(Arena& arena, IslandProblem& solver) {
    solver.build(arena, {movers_, contacts_, ties_}, [&](Index contact) { return speedsAfter(arena, contact); }, true);
    solver.solve(arena.iterations, 1e-8 * solver.speedScale(), 1e-4 * solver.speedScale());

    for (const Index index : movers_) {
        Mover& mover = arena.movers[index];
        const Mobile& mobile = solver.problem().bodies[mover.slot];
        mover.motion.velocity = mobile.solved;
        mover.offset.linear -= (mobile.solved.linear - mobile.free.linear) * latest_[index];
        mover.offset.angular -= (mobile.solved.angular - mobile.free.angular) * latest_[index];
    }
    std::size_t block = 0;
    for (const Index contact : contacts_) {
        const std::span rows = solver.rowsOf(block++);
        for (std::size_t number = 0; Manifold::Point & point : arena.contacts[contact].manifold->points)
            point.blow += rows[number++].impulse;
    }
    for (const Index tie : ties_)
        JointRows(arena, arena.ties[tie]).addImpulse(solver.rowsOf(block++));
}

} // namespace orrery::rigid
