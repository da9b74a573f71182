#include "engine/physics/backends/builtin/dynamics/contacts.h"

namespace orrery::builtin {
namespace {

/// Each body looks this far beyond where it is heading, since the step may change its course.
constexpr Fixed widestSlack = ratio(1, 160);
constexpr Fixed restingGap = ratio(1, 1000);

bool isRestless(const Body& body) {
    return body.moves() || body.isNew;
}

/// Terrain and meshes go second, where their seams are looked after, and otherwise the larger body.
bool belongsSecond(const Body& a, const Body& b) {
    const auto rank = [](const Body& body) {
        const Shape& shape = *body.build->shape;
        return std::tuple(shape.isSolid != nullptr, !shape.sheets.empty(), !body.isDynamic(), shape.thickness);
    };
    return rank(a) > rank(b);
}

/// Each old multiplier goes to the nearest new point, so the load is the same however the points have changed.
void inherit(Manifold& manifold, const Manifold& old) {
    for (const Manifold::Point& before : old.points) {
        if (before.multiplier == 0)
            continue;
        const auto distance = [&](const Manifold::Point& point) {
            return wideDot(point.armA - before.armA, point.armA - before.armA);
        };
        std::ranges::min_element(manifold.points, {}, distance)->multiplier += before.multiplier;
    }
    manifold.friction += old.friction;
    manifold.twist += old.twist;
}

} // namespace

bool mayCollide(const State& state, Index a, Index b) {
    const Build& first = *state.bodies[a].build;
    const Build& second = *state.bodies[b].build;
    return a != b && (state.bodies[a].isDynamic() || state.bodies[b].isDynamic()) &&
           (first.ignoredLayers & second.layerBit) == 0 && first.carrier != b && second.carrier != a;
}

std::vector<std::pair<Index, Index>> pairsKeptApart(const State& state) {
    std::vector<std::pair<Index, Index>> pairs;
    for (const auto& joint : state.joints)
        if (joint && !joint->collides)
            pairs.emplace_back(std::minmax(joint->a, joint->b));
    std::ranges::sort(pairs);
    return pairs;
}

PlacedShape placed(const Body& body, const Mat& axes, const Vec& origin) {
    const Vec& centre = body.build->centre;
    return {*body.build->shape, {body.place.position - origin - (centre == Vec() ? centre : axes * centre), axes}};
}

void ContactFinder::update(State& state, std::span<const Stance> stances, Index& culprit) {
    findPairs(state, stances);
    found_.clear();
    auto old = state.manifolds.begin();
    const auto keepResting = [&](Pair until) {
        for (; old != state.manifolds.end() && old->pair() < until; ++old)
            if (!isRestless(state.bodies[old->a]) && !isRestless(state.bodies[old->b]))
                found_.push_back(*old);
    };
    for (const Pair& pair : pairs_) {
        keepResting(pair);
        const auto first = old;
        while (old != state.manifolds.end() && old->pair() == pair)
            ++old;
        culprit = state.bodies[pair.second].isDynamic() ? pair.second : pair.first;
        addManifolds(state, stances, pair, {first, old});
    }
    keepResting({nobody, nobody});
    state.manifolds.swap(found_);
}

void ContactFinder::findPairs(const State& state, std::span<const Stance> stances) {
    const auto count = static_cast<Index>(state.bodies.size());
    const Interval step = state.step();
    boxes_.assign(count, {});
    slacks_.resize(count);
    for (Index index = 0; index < count; ++index) {
        const Body& body = state.bodies[index];
        if (!body.build || !body.build->shape)
            continue;
        const Shape& shape = *body.build->shape;
        const Vec pull = body.isDynamic() ? body.ownGravity.value_or(state.gravity) * step * step : Vec();
        slacks_[index] = std::min(widestSlack, shape.thickness * ratio(1, 8)) + largest(abs(pull)) +
                         std::min(length(body.motion.spin) * step, Fixed(1)) * stances[index].reach;
        const Box now = shape.bounds.outOf(placed(body, stances[index].axes, {}).frame).grown(slacks_[index]);
        boxes_[index] = Corridor(now, body.motion.velocity * step).around();
    }

    const BoxTree tree(boxes_);
    const auto keptApart = pairsKeptApart(state);
    std::vector<Index> near;
    pairs_.clear();
    for (Index index = 0; index < count; ++index) {
        if (boxes_[index].isEmpty() || !isRestless(state.bodies[index]))
            continue;
        tree.find(Corridor(boxes_[index]), near);
        for (const Index other : near) {
            const Pair pair = std::minmax(index, other);
            if ((other > index || !isRestless(state.bodies[other])) && mayCollide(state, index, other) &&
                !std::ranges::binary_search(keptApart, pair))
                pairs_.push_back(pair);
        }
    }
    std::ranges::sort(pairs_);
}

void ContactFinder::addManifolds(const State& state, std::span<const Stance> stances, Pair pair,
                                 std::span<const Manifold> old) {
    const auto [indexA, indexB] =
        belongsSecond(state.bodies[pair.first], state.bodies[pair.second]) ? Pair(pair.second, pair.first) : pair;
    const Body& a = state.bodies[indexA];
    const Body& b = state.bodies[indexB];
    const Interval step = state.step();
    const Vec offset = a.place.position - b.place.position;
    const Vec velocity = a.motion.velocity - b.motion.velocity;
    const auto patches = narrowphase_.patchesBetween(placed(a, stances[indexA].axes, b.place.position),
                                                     placed(b, stances[indexB].axes, b.place.position),
                                                     {velocity * step, slacks_[indexA] + slacks_[indexB], offset});
    for (const Patch& patch : patches) {
        Manifold& manifold = found_.emplace_back(Manifold{indexA, indexB, patch.normal});
        for (const Spot& spot : patch.spots) {
            const Vec armA = spot.onFirst - offset;
            manifold.points.add({armA, spot.onSecond, spot.gap});
            manifold.isTouching =
                manifold.isTouching || spot.gap < restingGap ||
                spot.gap + PairVec::shift(patch.normal, armA, spot.onSecond).speedOf(a.motion, b.motion) * step <
                    restingGap;
        }
    }
    const auto fresh = std::span(found_).last(patches.size());
    for (const Manifold& before : old) {
        const auto likeness = [&](const Manifold& manifold) { return dot(manifold.normal, before.normal); };
        if (const auto heir = std::ranges::max_element(fresh, {}, likeness);
            heir != fresh.end() && likeness(*heir) > ratio(9, 10))
            inherit(*heir, before);
    }
}

} // namespace orrery::builtin
