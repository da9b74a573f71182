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
    if (state_.fault || isAtRest() || !boundBodies())
        return;
    outcomes_.bodies.resize(state_.bodies.size());
    outcomes_.joints.assign(state_.joints.size(), std::nullopt);
    keptApart_.clear();
    for (const auto& joint : state_.joints)
        if (joint && !joint->def.collides)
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
    const auto isLoose = [](const BodyProperties& body) { return body.type == BodyType::Dynamic && !body.isStandIn; };
    return (isLoose(first) || isLoose(second)) && first.carrier != b && second.carrier != a &&
           !state_.settings.layers.ignores(first.layer, second.layer);
}

bool WorldStep::boundBodies() {
    const double seconds = state_.settings.stepSeconds;
    isBounded_.resize(state_.bodies.size());
    for (Index index = 0; index < state_.bodies.size(); ++index) {
        const RigidBody& body = state_.bodies[index];
        if (!body.build || (isBounded_[index] && !body.isRestless()))
            continue;
        isBounded_[index] = !body.isRestless();
        const Build& build = *body.build;
        const auto& [place, velocity] = body.motion;
        const Vec3 fall = body.gravityIn(state_.settings.gravity) * seconds * seconds;
        const bool sweeps = !body.isDynamic() || build.properties.continuous;
        const Vec3 travel = sweeps ? velocity.linear * seconds : Vec3(0);
        const double swing = sweeps ? length(build.swingOf(velocity.angular, place.rotation)) * seconds : 0;
        const double slack =
            restingSlack * build.thickness() + largest(abs(fall)) + (body.morph ? body.morph->topSpeed() * seconds : 0);
        Bounds path{place.position, place.position};
        path.add(place.position + travel);
        if (!isWithinReach(path.grown(slack + build.reach)) || !isFinite(travel) ||
            !std::isfinite(swing + length(place.rotation))) {
            state_.fault = {index, blownUp};
            return false;
        }
        if (build.makesContacts())
            pairs_.setBounds(index, build.boundsAlong(place, path, swing).grown(slack), length(travel));
    }
    return true;
}

void WorldStep::findGroups(bool isFirstRound) {
    const std::vector<RigidBody>& bodies = state_.bodies;
    const auto isDynamic = [&](Index body) { return body != nobody && bodies[body].isDynamic(); };
    unions_.reset(bodies.size());
    isDue_.assign(bodies.size(), false);
    for (Index body = 0; body < bodies.size() && isFirstRound; ++body)
        isDue_[body] = bodies[body].isRestless();
    const auto link = [&](Index a, Index b, bool isDisturbed) {
        if (!isDynamic(a))
            std::swap(a, b);
        if (isDynamic(b))
            unions_.unite(a, b);
        if (isDisturbed || (isFirstRound && b != nobody && bodies[b].isRestless()))
            isDue_[a] = true;
    };

    const std::span pairs = pairs_.all();
    for (Pair& pair : pairs) {
        const bool wasNear = pair.isNear;
        pair.isNear = (!pair.manifolds.empty() || pairs_.boundsOf(pair.low).meets(pairs_.boundsOf(pair.high))) &&
                      !std::ranges::binary_search(keptApart_, pair.key());
        if (pair.isNear)
            link(pair.low, pair.high, !isFirstRound && !wasNear);
    }
    const auto endsOf = [](const RigidJoint& joint) {
        return std::pair(static_cast<Index>(joint.def.a), static_cast<Index>(joint.def.b));
    };
    for (const auto& joint : state_.joints)
        if (joint)
            link(endsOf(*joint).first, endsOf(*joint).second, isFirstRound && joint->isDriven());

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
    couples_.fill(groupCount_, pairs.size(),
                  [&](Index pair) { return pairs[pair].isNear ? groupOf(pairs[pair].key()) : nobody; });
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
        for (std::size_t group = first; group < end; ++group)
            step->run(state_, pairs_.all(), {bodies_[group], couples_[group], joints_[group]}, outcomes_);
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
        isBounded_[index] = false;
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
        body.isNew = false;
        if (Outcomes::OfBody& outcome = outcomes_.bodies[index]; std::exchange(outcome.isSet, false)) {
            body.motion = outcome.motion;
            body.rest = outcome.rest;
            isBounded_[index] = false;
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
