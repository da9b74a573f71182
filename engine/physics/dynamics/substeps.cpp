#include "engine/physics/dynamics/substeps.h"

#include <algorithm>

namespace orrery::rigid {
namespace {

/// In radians. Contacts and joints take a turn to be a straight line.
constexpr double widestTurn = 0.2;
/// As shares of a body's thickness.
constexpr double longestFall = 0.1;
constexpr double longestTravel = 4;
/// As a share of its arm, for a joint.
constexpr double longestSwing = 0.01;

// In a step.
constexpr double mostForSize = 16;
constexpr double mostForTravel = 16;

/// In substeps per second. A body can swing on a rope without turning, and must not cross a narrow cone in one go.
double paceOfSwing(const Arena& arena, const Tie& tie) {
    const JointDef& joint = tie.joint.def;
    const Motion& a = arena.movers[tie.a].motion;
    const Motion& b = arena.movers[tie.b].motion;
    if (joint.rules.isRadial) {
        const double radius = std::max(joint.rules.mainAxis().limits.max, joint.rules.mainAxis().spring.rest);
        return radius > 0 ? distance(a.velocity.linear, b.velocity.linear) / (radius * widestTurn) : 0;
    }
    if (!joint.rules.isConical || !joint.rules.axes[AboutX].isLimited())
        return 0;
    const Vec3 axis = a.place.rotation * (joint.inA.rotation * unitAxis(2));
    return 3 * length(cross(a.velocity.angular - b.velocity.angular, axis)) / joint.rules.axes[AboutX].limits.max;
}

} // namespace

void Substeps::begin(const Arena& arena, std::span<const Couple> couples) {
    companies_.assign(arena.movers.size(), {});
    for (const Couple& couple : couples)
        companies_[couple.a].mayTouch = companies_[couple.b].mayTouch = true;
    for (const Tie& tie : arena.ties) {
        for (const auto& [mover, frame] : {std::pair(tie.a, tie.joint.def.inA), std::pair(tie.b, tie.joint.def.inB)}) {
            const Build& build = *arena.movers[mover].build;
            companies_[mover].jointArm =
                std::max({companies_[mover].jointArm, build.reach, distance(frame.position, build.mount.centre)});
        }
    }
    // One fast body must not bring a large heap to a halt.
    mostForMotion_ = std::clamp(16384.0 / static_cast<double>(arena.movers.size() + couples.size()), 4.0, 64.0);
}

double Substeps::secondsOf(const Arena& arena, double secondsLeft) const {
    // Each is in substeps per second.
    double squareForSize = 0;
    double forTurns = 0;
    double forTravel = 0;
    for (std::size_t index = 0; index < companies_.size(); ++index) {
        const Mover& mover = arena.movers[index];
        const auto& [mayTouch, jointArm] = companies_[index];
        if (!mover.moves())
            continue;
        const Build& build = *mover.build;
        const auto& [velocity, spin] = mover.motion.velocity;
        const double gravity = length(mover.gravity);
        if (jointArm > 0) {
            squareForSize = std::max(squareForSize, gravity / (longestSwing * jointArm));
            forTurns = std::max(forTurns, length(spin) / widestTurn);
        }
        if (!mayTouch)
            continue;
        squareForSize = std::max(squareForSize, gravity / (longestFall * build.thickness()));
        if (mover.isDynamic() && !build.properties.continuous)
            continue;
        const double swing = length(build.swingOf(spin, mover.motion.place.rotation));
        forTurns =
            std::max(forTurns, swing * (mover.isDynamic() ? std::max(1 / widestTurn, build.reach / build.thickness())
                                                          : 2 / widestTurn));
        forTravel = std::max(forTravel, mover.isDynamic() ? length(velocity) / (longestTravel * build.thickness()) : 0);
    }
    for (const Tie& tie : arena.ties)
        forTurns = std::max(forTurns, paceOfSwing(arena, tie));
    const double step = arena.stepSeconds;
    const double perStep =
        std::max({std::min(std::sqrt(squareForSize) * step, mostForSize), std::min(forTurns * step, mostForMotion_),
                  std::min({forTravel * step, mostForTravel, mostForMotion_})});
    const double count = std::ceil(std::ceil(perStep) * secondsLeft / step - 1e-6);
    return count > 1 ? secondsLeft / count : secondsLeft;
}

} // namespace orrery::rigid
