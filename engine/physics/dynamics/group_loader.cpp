#include "engine/physics/dynamics/group_loader.h"

#include "engine/core/portable_math.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace orrery::rigid {
namespace {

double keptOf(double rate, double seconds) {
    return rate == 0 ? 1 : portable::exp2(-rate * seconds * std::numbers::log2e);
}

/// Of two bodies, whether this one goes second in their manifolds: terrain and meshes do, and otherwise the larger.
bool isSecond(const Build& body, const Build& other) {
    const auto rank = [](const Build& build) {
        return std::tuple(build.shape->isTerrain(), build.shape->hasSheets(), build.reach);
    };
    return rank(body) > rank(other);
}

bool isDynamic(const WorldState& state, Index body) {
    return body != nobody && state.bodies[body].isDynamic();
}

std::array<Index, 2> endsOf(const WorldState& state, Index joint) {
    const JointDef& def = state.joints[joint].value().def;
    return {static_cast<Index>(def.a), static_cast<Index>(def.b)};
}

Mover moverOf(const RigidBody& body, const WorldSettings& settings) {
    Mover mover{&body, body.build.get(), body.gravityIn(settings.gravity), body.rest, body.motion};
    if (!body.isDynamic())
        return mover;
    mover.motion.velocity.linear *= keptOf(mover.build->properties.damping, settings.stepSeconds);
    mover.motion.velocity.angular *= keptOf(mover.build->properties.angularDamping, settings.stepSeconds);
    // A script's force arrives all at once, and in flight so must the gravity that it may be there to cancel.
    if (body.isPushed && !body.rest.isSupported)
        mover.motion.velocity.linear += mover.gravity * settings.stepSeconds;
    else
        mover.fall = mover.gravity;
    return mover;
}

} // namespace

void GroupLoader::load(const WorldState& state, std::span<Pair> pairs, const Group& group, Outcomes& outcomes,
                       Arena& arena, std::vector<Couple>& couples) {
    const WorldSettings& settings = state.settings;
    arena.stepSeconds = settings.stepSeconds;
    arena.step = state.steps;
    arena.iterations = settings.solverIterations;
    arena.isFlat = settings.isFlat;

    listOthers(state, pairs, group);
    arena.movers.clear();
    for (const Index body : group.bodies) {
        outcomes.bodies[body].member = static_cast<Index>(arena.movers.size());
        arena.movers.push_back(moverOf(state.bodies[body], settings));
    }
    for (const Index body : others_)
        arena.movers.push_back(moverOf(body == nobody ? anchorOfTheWorld() : state.bodies[body], settings));
    const auto placeOf = [&](Index body) {
        if (isDynamic(state, body))
            return outcomes.bodies[body].member;
        return static_cast<Index>(std::ranges::lower_bound(others_, body) - others_.begin() + std::ssize(group.bodies));
    };

    couples.resize(group.pairs.size());
    forEach(couples.size(), 512, [&](std::size_t index) {
        Pair& pair = pairs[group.pairs[index]];
        const Build& low = *state.bodies[pair.low].build;
        const Build& high = *state.bodies[pair.high].build;
        // It keeps its order while it has manifolds, though a shape may grow.
        if (pair.manifolds.empty())
            pair.isHighFirst = isSecond(low, high);
        const auto [a, b] = pair.inOrder();
        pair.hasNext = false;
        couples[index] = {&pair, placeOf(a), placeOf(b), std::min(low.thickness(), high.thickness())};
    });

    arena.ties.clear();
    for (const Index joint : group.joints) {
        const auto [a, b] = endsOf(state, joint);
        Tie& tie = arena.ties.emplace_back(state.joints[joint].value(), placeOf(a), placeOf(b));
        if (state.leaderOf(tie.joint))
            tie.leader =
                static_cast<Index>(std::ranges::lower_bound(group.joints, tie.joint.def.rules.gearing.value().leader) -
                                   group.joints.begin());
    }
}

void GroupLoader::listOthers(const WorldState& state, std::span<const Pair> pairs, const Group& group) {
    const auto note = [&](Index body) {
        if (!isDynamic(state, body) && (others_.empty() || others_.back() != body))
            others_.push_back(body);
    };
    others_.clear();
    for (const Index pair : group.pairs) {
        note(pairs[pair].low);
        note(pairs[pair].high);
    }
    for (const Index joint : group.joints)
        std::ranges::for_each(endsOf(state, joint), note);
    std::ranges::sort(others_);
    others_.erase(std::ranges::unique(others_).begin(), others_.end());
}

} // namespace orrery::rigid
