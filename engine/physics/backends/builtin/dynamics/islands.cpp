#include "engine/physics/backends/builtin/dynamics/islands.h"

#include <numeric>

namespace orrery::builtin {
namespace {

/// In metres and in radians per second.
constexpr Fixed idleSpeedWhenHeld = ratio(1, 20);
constexpr Fixed idleSpeedWhenFree = ratio(1, 1000);
constexpr Fixed secondsToFallAsleep = 2;

bool isDriven(const Joint& joint) {
    return joint.motorStrength > 0 && joint.motorSpeed != 0;
}

/// Calls `visit(a, b, isDriven)`. Of a joint to the world, `b` is nobody.
void visitLinks(const State& state, const auto& visit) {
    for (const Manifold& manifold : state.manifolds)
        if (manifold.isTouching)
            visit(manifold.a, manifold.b, false);
    for (const auto& joint : state.joints)
        if (joint)
            visit(joint->a, joint->b, isDriven(*joint));
}

} // namespace

Islands::Islands(const State& state) : roots_(state.bodies.size()), isHeld_(roots_.size()), isStirred_(roots_.size()) {
    const auto isDynamic = [&](Index body) { return body != nobody && state.bodies[body].isDynamic(); };
    std::iota(roots_.begin(), roots_.end(), 0);
    visitLinks(state, [&](Index a, Index b, bool /*isDriven*/) {
        if (isDynamic(a) && isDynamic(b)) {
            const Index root = rootOf(a);
            roots_[rootOf(b)] = root;
        }
    });
    for (Index body = 0; body < roots_.size(); ++body)
        roots_[body] = rootOf(body);
    visitLinks(state, [&](Index a, Index b, bool driven) {
        if (!isDynamic(a))
            std::swap(a, b);
        const Body* other = b == nobody || isDynamic(b) ? nullptr : &state.bodies[b];
        isHeld_[roots_[a]] = true;
        if (driven || (other && (other->moves() || (other->isNew && !state.bodies[a].isNew))))
            isStirred_[roots_[a]] = true;
    });
}

Index Islands::rootOf(Index body) {
    while (roots_[body] != body)
        body = roots_[body] = roots_[roots_[body]];
    return body;
}

void Islands::rouse(State& state) const {
    std::vector<bool> isAwake(roots_.size());
    for (Index body = 0; body < roots_.size(); ++body)
        if (state.bodies[body].isDynamic() && state.bodies[body].moves())
            isAwake[roots_[body]] = true;
    for (Index index = 0; index < roots_.size(); ++index)
        if (Body& body = state.bodies[index]; isStirred_[roots_[index]] || (body.isAsleep && isAwake[roots_[index]]))
            body.wake();
}

void Islands::lull(State& state) const {
    const std::int64_t stepsToFallAsleep = (secondsToFallAsleep * state.stepsPerSecond).floor();
    std::vector<bool> isAlert(roots_.size());
    for (Index index = 0; index < roots_.size(); ++index) {
        Body& body = state.bodies[index];
        if (!body.isDynamic() || body.isAsleep)
            continue;
        const Fixed idle = isHeld_[roots_[index]] ? idleSpeedWhenHeld : idleSpeedWhenFree;
        const auto& [velocity, spin, moved, turned] = body.motion;
        const bool isIdle = std::max(wideDot(velocity, velocity), wideDot(spin, spin)) < times(idle, idle);
        body.idleSteps = isIdle ? body.idleSteps + (body.idleSteps <= stepsToFallAsleep ? 1 : 0) : 0;
        if (body.idleSteps <= stepsToFallAsleep)
            isAlert[roots_[index]] = true;
    }
    for (Index index = 0; index < roots_.size(); ++index) {
        if (Body& body = state.bodies[index]; body.isDynamic() && !isAlert[roots_[index]]) {
            body.isAsleep = true;
            body.motion = {};
        }
    }
}

} // namespace orrery::builtin
