#include "engine/physics/dynamics/limbs.h"

#include <algorithm>

namespace orrery::rigid {
namespace {

/// The torque is the joint's force at this share of the thinner body's thickness.
constexpr double frictionArm = 0.05;

/// A ball or a hinge with no drive, and no resistance of its own.
bool isLoose(const RigidJoint& joint) {
    const JointRules& rules = joint.def.rules;
    const JointAxis& axis = rules.mainAxis();
    return ((rules.isConical && !rules.isRadial) || rules.movesOnly(AboutZ)) && !axis.spring.acts() &&
           axis.friction == 0 && !rules.gearing && joint.commands[rules.main] == AxisCommand();
}

} // namespace

void setFrictionOfLimbs(Arena& arena, const Island& island) {
    std::vector<Index> limbs;
    for (const Index index : island.ties) {
        Tie& tie = arena.ties[index];
        const JointRules& rules = tie.joint.def.rules;
        tie.limbFriction = 0;
        if (!island.contacts.empty() && isLoose(tie.joint) && (rules.isConical || rules.mainAxis().isLimited()) &&
            arena.movers[tie.a].isDynamic() && arena.movers[tie.b].isDynamic())
            limbs.insert(limbs.end(), {tie.a, tie.b});
    }
    if (limbs.empty())
        return;
    std::ranges::sort(limbs);
    const auto isLimb = [&](Index mover) { return std::ranges::binary_search(limbs, mover); };

    std::vector<Index> lying;
    for (const Index index : island.contacts) {
        const Touching& contact = arena.contacts[index];
        const bool isLoaded =
            std::ranges::any_of(contact.manifold->points, [](const Manifold::Point& point) { return point.force > 0; });
        if (isLoaded && isLimb(contact.a) != isLimb(contact.b))
            lying.push_back(isLimb(contact.a) ? contact.a : contact.b);
    }
    if (std::ranges::adjacent_find(lying, std::not_equal_to()) == lying.end())
        return;

    for (const Index index : island.ties) {
        Tie& tie = arena.ties[index];
        const Mover& a = arena.movers[tie.a];
        const Mover& b = arena.movers[tie.b];
        if (!isLoose(tie.joint) || !(isLimb(tie.a) || isLimb(tie.b)) || !a.isDynamic() || !b.isDynamic())
            continue;
        const double thickness = std::min(a.build->thickness(), b.build->thickness());
        tie.limbFriction = frictionArm * thickness * length(tie.joint.heldForce());
    }
}

} // namespace orrery::rigid
