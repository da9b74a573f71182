#include "engine/physics/dynamics/servos.h"

#include "engine/physics/dynamics/joint_rows.h"

#include <algorithm>

namespace orrery::rigid {
namespace {

/// Seconds in which the last of the way shrinks to 37%.
constexpr double settlingTime = 0.02;
/// In metres or radians. So near the target, any servo can stop in time.
constexpr double shortestBraking = 1e-5;
/// Of the strength that gravity leaves. The rest is for other joints' motion.
constexpr double brakingShare = 0.5;

/// What an axis moves, as if all other joints were locked.
struct Burden {
    double inertia = 0;
    double weight = 0; // Gravity's pull towards a greater coordinate.
    double lean = 0;   // The same after a quarter of a turn.
    bool isGrounded = false;

    /// At least as much as gravity pulls it onwards anywhere on that way.
    double pullAlong(double way) const {
        const double now = way > 0 ? weight : -weight;
        return std::min(std::max(now, now * (1 - way * way / 2)) + std::abs(lean * way), length(Vec2(weight, lean)));
    }
};

/// The lighter of the two sides of a tie that is free to move.
Burden burdenOf(const Arena& arena, const Island& island, const Tie& tie, const JointRows::Stance& stance,
                std::size_t axis) {
    const Vec3& direction = stance.geometry.directions[axis];
    const auto ground = static_cast<Index>(island.movers.size());
    const auto memberOf = [&](Index mover) {
        const auto place = std::ranges::lower_bound(island.movers, mover);
        return arena.movers[mover].isDynamic() ? static_cast<Index>(place - island.movers.begin()) : ground;
    };
    Unions sides;
    sides.reset(ground + 1);
    for (const Index other : island.ties)
        if (&arena.ties[other] != &tie)
            sides.unite(memberOf(arena.ties[other].a), memberOf(arena.ties[other].b));

    const auto sideOf = [&](Index end, double sign) {
        const Index root = sides.rootOf(memberOf(end));
        Burden burden{.isGrounded = root == sides.rootOf(ground)};
        for (Index member = 0; member < ground; ++member) {
            if (sides.rootOf(member) != root)
                continue;
            const Mover& mover = arena.movers[island.movers[member]];
            const Pose& place = mover.motion.place;
            const Vec3 travel = isTurn(axis) ? cross(direction, place.position - stance.anchor) : direction;
            const Vec3 turn = conjugate(place.rotation * mover.build->inertia.axes()) * direction;
            const double mass = mover.build->properties.mass;
            burden.inertia += mass * dot(travel, travel);
            burden.inertia += isTurn(axis) ? dot(turn * turn, mover.inertia().moments()) : 0;
            burden.weight += sign * mass * dot(travel, mover.gravity);
            burden.lean += isTurn(axis) ? mass * dot(cross(direction, travel), mover.gravity) : 0;
        }
        return burden;
    };
    const Burden a = sideOf(tie.a, 1);
    const Burden b = sideOf(tie.b, -1);
    if (a.isGrounded != b.isGrounded)
        return a.isGrounded ? b : a;
    // In a closed loop, or in the air, gravity may pull either way or not at all.
    return {a.isGrounded ? std::max(a.inertia, b.inertia) : std::min(a.inertia, b.inertia)};
}

double approachOf(Arena& arena, const Island& island, Tie& tie, std::size_t axis) {
    const JointAxis& rules = tie.joint.def.rules.axes[axis];
    const AxisCommand& command = tie.joint.commands[axis];
    const auto targetAfter = [&](double seconds) {
        const double target = command.target + command.rate * (arena.elapsed + seconds);
        return rules.isLimited() ? std::clamp(target, rules.limits.min, rules.limits.max) : target;
    };
    const JointRows::Stance stance = JointRows(arena, tie).stance();
    const double way = targetAfter(0) - stance.geometry.coordinates[axis];
    double speed = std::abs(way) / std::max(settlingTime, 2 * arena.seconds);
    if (std::abs(way) > shortestBraking && rules.drive.strength < infinity) {
        const Burden burden = burdenOf(arena, island, tie, stance, axis);
        const double pull = std::clamp(burden.pullAlong(way), 0.0, 0.9 * rules.drive.strength);
        const double braking = brakingShare * (rules.drive.strength - pull) / (burden.inertia + rules.armature);
        speed = std::min(speed, std::sqrt(2 * braking * std::abs(way)));
    }
    return (targetAfter(arena.seconds) - targetAfter(0)) / arena.seconds + std::copysign(speed, way);
}

} // namespace

void aimServos(Arena& arena, const Island& island) {
    for (const Index index : island.ties) {
        Tie& tie = arena.ties[index];
        for (std::size_t axis = 0; axis < tie.approach.size(); ++axis)
            if (tie.joint.commands[axis].mode == AxisCommand::Mode::Servo &&
                tie.joint.def.rules.axes[axis].drive.isRigid())
                tie.approach[axis] = approachOf(arena, island, tie, axis);
    }
}

} // namespace orrery::rigid
