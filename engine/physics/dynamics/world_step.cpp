#include "engine/physics/dynamics/world_step.h"

#include <algorithm>
#include <utility>

namespace orrery::rigid {
namespace {

/// Beyond this, sums of places are no longer finite.
constexpr double furthestPlace = 1e30;
constexpr auto blownUp = "its motion has blown up and is no longer finite";

bool isWithinReach(const Bounds& bounds) {
    return contains({Vec3(-furthestPlace), Vec3(furthestPlace)}, bounds);
}

} // namespace

void WorldStep::run() {
    constexpr int mostRounds = 16;
    ++state_.steps;
    if (state_.fault || isAtRest() || !boundBodies())
        return;
    outcomes_.bodies.resize(state_.bodies.size());
    outcomes_.joints.assign(state_.joints.size(), std::nullopt);
    keptApart_.clear();
    for (const auto& joint : state_.joints)
        if (joint && !joint->def.rules.collides)
            keptApart_.emplace_back(std::minmax({static_cast<Index>(joint->def.a), static_cast<Index>(joint->def.b)}));
    std::ranges::sort(keptApart_);

    // A body that is knocked out of its bounds may have met another, and then their groups start again as one.
    for (int round = 0; round < mostRounds && (round == 0 || widenBounds()); ++round) {
        pairs_.update([this](Index a, Index b) { return mayCollide(a, b); });
        findGroups(round == 0);
        runGroups();
    }
    commit();
}

bool WorldStep::isAtRest() const {
    return std::ranges::none_of(state_.bodies, &RigidBody::isRestless) &&
           std::ranges::none_of(state_.joints, [](const auto& joint) { return joint && joint->isDriven(); });
}

bool WorldStep::mayCollide(Index a, Index b) const {
    const BodyProperties& first = state_.bodies[a].build->properties;
    const BodyProperties& second = state_.bodies[b].build->properties;
    return (flags_[a].isDynamic || flags_[b].isDynamic) && first.carrier != b && second.carrier != a &&
           !state_.settings.layers.ignores(first.layer, second.layer) && !first.ignores(second) &&
           !second.ignores(first);
}

bool WorldStep::boundBodies() {
    const std::vector<RigidBody>& bodies = state_.bodies;
    flags_.resize(bodies.size());
    sweeps_.resize(bodies.size());
    forEach(bodies.size(), 256, [&](std::size_t index) {
        Flags& flags = flags_[index];
        flags.isDynamic = bodies[index].isDynamic();
        flags.isRestless = bodies[index].isRestless();
        flags.isBounded = !bodies[index].build || (flags.isBounded && !flags.isRestless);
        if (!flags.isBounded)
            sweeps_[index] = sweepOf(bodies[index]);
    });
    for (Index index = 0; index < bodies.size(); ++index) {
        if (flags_[index].isBounded)
            continue;
        flags_[index].isBounded = !flags_[index].isRestless;
        const auto& [bounds, pace, isSound] = sweeps_[index];
        if (!isSound) {
            state_.fault = {index, blownUp};
            return false;
        }
        if (!bounds.isEmpty())
            pairs_.setBounds(index, bounds, pace);
    }
    return true;
}

WorldStep::Sweep WorldStep::sweepOf(const RigidBody& body) const {
    const double seconds = state_.settings.stepSeconds;
    const Build& build = *body.build;
    const Pose& place = body.motion.place;
    const auto& [velocity, spin] = body.motion.velocity;
    const bool sweeps = !body.isDynamic() || build.properties.continuous;
    const Vec3 travel = sweeps ? velocity * seconds : Vec3(0);
    const double swing = sweeps ? length(build.swingOf(spin, place.rotation)) * seconds : 0;
    const double slack = restingSlack * build.thickness() +
                         largest(abs(body.gravityIn(state_.settings.gravity))) * seconds * seconds +
                         (body.morph ? body.morph->topSpeed() * seconds : 0);
    Bounds path{place.position, place.position};
    path.add(place.position + travel);
    if (!isWithinReach(path.grown(slack + build.reach)) || !isFinite(velocity + spin) ||
        !std::isfinite(length(place.rotation)))
        return {};
    return {build.makesContacts() ? build.boundsAlong(place, path, swing).grown(slack) : Bounds(), length(travel),
            true};
}

void WorldStep::findGroups(bool isFirstRound) {
    const std::vector<RigidBody>& bodies = state_.bodies;
    const auto isDynamic = [&](Index body) { return body != nobody && flags_[body].isDynamic; };
    unions_.reset(bodies.size());
    isDue_.assign(bodies.size(), false);
    for (Index body = 0; body < bodies.size() && isFirstRound; ++body)
        isDue_[body] = flags_[body].isRestless;
    const auto link = [&](Index a, Index b, bool isDisturbed) {
        if (!isDynamic(a))
            std::swap(a, b);
        if (isDynamic(b))
            unions_.unite(a, b);
        if (isDisturbed || (isFirstRound && b != nobody && flags_[b].isRestless))
            isDue_[a] = true;
    };

    const std::span pairs = pairs_.all();
    links_.resize(pairs.size());
    forEach(pairs.size(), 1024, [&](std::size_t index) {
        Pair& pair = pairs[index];
        const bool wasNear = pair.isNear;
        pair.isNear = (overlap(pairs_.boundsOf(pair.low), pairs_.boundsOf(pair.high)) | !pair.manifolds.empty()) &&
                      !std::ranges::binary_search(keptApart_, pair.key());
        links_[index] = {pair.low, pair.high, pair.isNear, !wasNear};
    });
    std::size_t nearCount = 0;
    near_.resize(links_.size());
    for (Index index = 0; index < links_.size(); ++index) {
        near_[nearCount] = index;
        nearCount += links_[index].isNear ? 1 : 0;
    }
    near_.resize(nearCount);
    for (const Index index : near_)
        link(links_[index].low, links_[index].high, !isFirstRound && links_[index].isNew);
    const auto endsOf = [](const RigidJoint& joint) {
        return std::pair(static_cast<Index>(joint.def.a), static_cast<Index>(joint.def.b));
    };
    const auto movedBy = [&](const RigidJoint& joint) {
        return isDynamic(endsOf(joint).first) ? endsOf(joint).first : endsOf(joint).second;
    };
    for (const auto& joint : state_.joints) {
        if (!joint)
            continue;
        link(endsOf(*joint).first, endsOf(*joint).second, isFirstRound && joint->isDriven());
        if (const RigidJoint* leader = state_.leaderOf(*joint))
            link(movedBy(*joint), movedBy(*leader), false);
    }

    groupCount_ = 0;
    numbers_.assign(bodies.size(), nobody);
    for (Index body = 0; body < bodies.size(); ++body)
        if (isDue_[body] && isDynamic(body) && numbers_[unions_.rootOf(body)] == nobody)
            numbers_[unions_.rootOf(body)] = groupCount_++;
    for (Index body = 0; body < bodies.size(); ++body)
        numbers_[body] = numbers_[unions_.rootOf(body)];
    const auto groupOf = [&](std::pair<Index, Index> ends) {
        return std::min(numbers_[ends.first], ends.second == nobody ? nobody : numbers_[ends.second]);
    };
    bodies_.fill(groupCount_, bodies.size(), [&](Index body) { return numbers_[body]; });
    couples_.fill(groupCount_, near_.size(),
                  [&](Index place) { return groupOf({links_[near_[place]].low, links_[near_[place]].high}); });
    couples_.rename(near_);
    joints_.fill(groupCount_, state_.joints.size(), [&](Index index) {
        const auto& joint = state_.joints[index];
        return joint ? groupOf(endsOf(*joint)) : nobody;
    });
}

void WorldStep::runGroups() {
    std::size_t links = 0;
    for (Index group = 0; group < groupCount_; ++group)
        links += couples_[group].size() + joints_[group].size();
    forRanges(groupCount_, 4 * links + groupCount_ < 96 ? groupCount_ : 1, [&](std::size_t first, std::size_t end) {
        const auto step = steps_.borrow(engine_);
        for (std::size_t number = first; number < end; ++number) {
            const Group group{bodies_[number], couples_[number], joints_[number]};
            if (group.bodies.size() > bodiesOfALargeTask)
                largeSteps_.borrow(engine_)->run(state_, pairs_.all(), group, outcomes_);
            else
                step->run(state_, pairs_.all(), group, outcomes_);
        }
    });
}

bool WorldStep::widenBounds() {
    bool hasStrayed = false;
    for (Index index = 0; index < numbers_.size(); ++index) {
        if (numbers_[index] == nobody)
            continue;
        const Build& build = *state_.bodies[index].build;
        const Bounds& covered = outcomes_.bodies[index].covered;
        if (!build.makesContacts() || !build.properties.continuous || !isWithinReach(covered) ||
            contains(pairs_.boundsOf(index).grown(build.thickness() / 16), covered))
            continue;
        Bounds wider = covered.grown(build.thickness() / 8);
        wider.add(pairs_.boundsOf(index));
        pairs_.setBounds(index, wider, 0);
        flags_[index].isBounded = false;
        hasStrayed = true;
    }
    return hasStrayed;
}

void WorldStep::commit() {
    for (Pair& pair : pairs_.all())
        if (std::exchange(pair.hasNext, false))
            pair.manifolds.swap(pair.next);
    for (std::size_t index = 0; index < state_.joints.size(); ++index)
        if (outcomes_.joints[index])
            state_.joints[index] = outcomes_.joints[index];

    for (std::size_t index = 0; index < state_.bodies.size(); ++index) {
        RigidBody& body = state_.bodies[index];
        body.isNew = body.isPushed = false;
        if (Outcomes::OfBody& outcome = outcomes_.bodies[index]; std::exchange(outcome.isSet, false)) {
            body.motion = outcome.motion;
            body.rest = outcome.rest;
            flags_[index].isBounded = false;
        }
        if (body.target)
            body.motion = {*std::exchange(body.target, std::nullopt)};
        if (body.nextBuild) {
            body.rebuild(std::exchange(body.nextBuild, nullptr));
            body.morph.reset();
            body.isNew = true;
        }
    }
}

} // namespace orrery::rigid
