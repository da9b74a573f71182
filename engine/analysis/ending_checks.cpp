#include "engine/analysis/ending_checks.h"

namespace orrery {
namespace {

constexpr double slowestFall = 0.1; // Metres per second.

/// The body must be simulated at that step.
BodyState stateAt(const WorldWalk& walk, std::size_t body, std::int64_t step) {
    return walk.recording().stateAt(step, walk.def().bodies[body].slot).value_or(BodyState());
}

double furthestAlong(const Bounds& bounds, const Vec3& direction) {
    return bounds.isEmpty() ? -infinity : dot(bounds.centre(), direction) + dot(bounds.size(), abs(direction)) / 2;
}

/// By body: whether gravity cannot take it away, because of its type, its locks or a chain of joints.
std::vector<bool> heldBodies(const WorldWalk& walk, const Vec3& down) {
    const WorldDef& def = walk.def();
    std::vector<std::size_t> pending;
    for (std::size_t body = 0; body < walk.bodyCount(); ++body) {
        const BodyProperties& properties = def.bodies[body].properties;
        const bool isCarried = properties.carrier != noIndex;
        Vec3 fall = down;
        for (int axis = 0; axis < 3; ++axis)
            fall[axis] = includes(properties.lockedPosition, axis) ? 0 : fall[axis];
        if (walk.isSimulated(body) ? fall == Vec3(0) : walk.typeOf(body) != BodyType::None && !isCarried)
            pending.push_back(body);
    }
    std::ranges::copy(walk.partnersOf(noIndex), std::back_inserter(pending));
    std::vector<bool> isHeld(walk.bodyCount());
    while (!pending.empty()) {
        const std::size_t body = pending.back();
        pending.pop_back();
        if (body == noIndex || isHeld[body])
            continue;
        isHeld[body] = true;
        std::ranges::copy(walk.partnersOf(body), std::back_inserter(pending));
    }
    return isHeld;
}

/// Whether it is solid, or a trigger that could blow or pull a body back.
bool canStopAFall(const WorldDef& def, std::size_t body) {
    const FieldDef& field = def.bodies[body].field;
    return !def.bodies[body].properties.trigger || field.gravity || field.wind.value != Vec3(0) || field.wind.curve;
}

} // namespace

void checkEndlessFalls(const WorldWalk& walk, Findings& findings) {
    const WorldDef& def = walk.def();
    const Vec3 gravity = def.gravity.at(def.timeOf(walk.step()));
    if (gravity == Vec3(0))
        return;
    const Vec3 down = normalize(gravity);
    const std::vector<bool> isHeld = heldBodies(walk, down);
    double bottom = -infinity;
    for (std::size_t body = 0; body < isHeld.size(); ++body)
        if (isHeld[body] && canStopAFall(def, body))
            bottom = std::max(bottom, furthestAlong(walk.now().shapeOf(body).bounds(), down));

    const auto isFallingPast = [&](std::size_t body, std::int64_t step) {
        if (step < walk.typeSince(body))
            return false;
        const BodyState state = stateAt(walk, body, step);
        const Bounds bounds = PosedCollider{&walk.colliderOf(body), state.pose}.bounds();
        const double top = bounds.isEmpty() ? dot(state.pose.position, down) : -furthestAlong(bounds, -down);
        return top > bottom && dot(state.velocity, down) >= (step == walk.step() ? slowestFall : 0);
    };
    const auto isLost = [&](std::size_t body) {
        return walk.isSimulated(body) && !isHeld[body] && def.bodies[body].life.end == neverStep &&
               isFallingPast(body, walk.step());
    };
    std::multimap<std::int64_t, std::size_t> fallers;
    std::set<std::size_t> judged; // Bodies that are joined fall as one, which the first of them stands for.
    for (std::size_t body = 0; body < isHeld.size(); ++body) {
        if (judged.contains(body) || !isLost(body))
            continue;
        const std::set<std::size_t> assembly = walk.joinedTo(body);
        judged.insert(assembly.begin(), assembly.end());
        if (!std::ranges::all_of(assembly, isLost))
            continue;
        std::int64_t since = walk.step();
        while (since > 0 && isFallingPast(body, since - 1))
            --since;
        fallers.emplace(since, body);
    }
    for (const auto& [step, body] : fallers)
        findings.add({ProblemKind::EndlessFall, body, noIndex, step,
                      bottom == -infinity ? "falls for ever, as its world has nothing to land on"
                                          : "falls for ever, past everything that it could land on",
                      fmt::format("put a floor under it, in its world and on a layer that it collides with, or {}",
                                  walk.def().isCaptured() ? "have the program remove it" : "give it a despawn time")});
}

} // namespace orrery
