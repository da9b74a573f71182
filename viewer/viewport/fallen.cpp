#include "viewer/viewport/fallen.h"

#include "viewer/viewport/markers.h"
#include "viewer/viewport/shown_worlds.h"

#include <numeric>

namespace orrery {
namespace {

/// By body: whether it is on its way down, and so is all that a chain of joints ties it to.
std::vector<bool> freeFallersOf(const Picture& picture, const ShownWorld& world, const Vec3& down) {
    const WorldDef& def = world.def();
    const std::size_t ground = def.bodies.size();
    std::vector<std::size_t> leaders(ground + 1);
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leaderOf = [&](std::size_t body) -> std::size_t& {
        while (leaders[body] != body)
            body = leaders[body] = leaders[leaders[body]];
        return leaders[body];
    };
    const auto tie = [&](std::size_t a, std::size_t b) {
        const std::size_t leader = leaderOf(b);
        leaderOf(a) = leader;
    };
    for (std::size_t body = 0; body < ground; ++body)
        if (const BodyState* state = picture.moment->stateOf(world.played->bodies[body]);
            !state || dot(state->velocity, down) < 0.1)
            tie(body, ground);
    for (std::size_t joint = 0; joint < def.joints.size(); ++joint)
        if (world.played->run->recording().jointAt(static_cast<double>(world.step), joint).holds)
            tie(def.joints[joint].a, std::min(def.joints[joint].b, ground));
    std::vector<bool> isFree(ground);
    for (std::size_t body = 0; body < ground; ++body)
        isFree[body] = leaderOf(body) != leaderOf(ground);
    return isFree;
}

double lowestOf(const Bounds& bounds, const Vec3& down) {
    return dot(bounds.centre(), down) + dot(bounds.size(), abs(down)) / 2;
}

} // namespace

Bounds boundsWithoutTheFallen(const Picture& picture) {
    const Tableau& tableau = picture.moment->tableau;
    std::map<std::size_t, Vec3> fallers; // Which way is down, by occurrence.
    for (const ShownWorld& world : shownWorlds(picture)) {
        const Vec3 gravity = world.def().gravity.at(world.time);
        if (gravity == Vec3(0))
            continue;
        const std::vector<bool> isFree = freeFallersOf(picture, world, normalize(gravity));
        for (std::size_t body = 0; body < isFree.size(); ++body)
            if (isFree[body])
                fallers[world.played->bodies[body]] = world.root.rotation * normalize(gravity);
    }
    if (fallers.empty())
        return boundsToFrame(picture);

    const Occurrences& occurrences = tableau.timeline->occurrences();
    Bounds steady;
    std::vector<std::pair<Bounds, Vec3>> falling;
    for (const auto surfaces : {tableau.timeline->surfacesBelow(noIndex), tableau.timeline->sketches()}) {
        for (const Surface& surface : surfaces) {
            if (!picture.shows(surface.occurrence))
                continue;
            const Bounds own = tableau.shapeOf(surface).boundsAt(tableau.placements[surface.occurrence]);
            std::size_t above = surface.occurrence;
            while (above != noIndex && !picture.moment->stateOf(above))
                above = occurrences[above].parent;
            if (const auto faller = fallers.find(above); faller != fallers.end())
                falling.emplace_back(own, faller->second);
            else
                steady.add(own);
        }
    }
    Bounds bounds = steady;
    for (const auto& [own, down] : falling)
        if (steady.isEmpty() || -lowestOf(own, -down) <= lowestOf(steady, down))
            bounds.add(own);
    for (const Vec3& point : marksToFrame(picture))
        bounds.add(point);
    return bounds;
}

} // namespace orrery
