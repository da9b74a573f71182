#include "engine/plan/planner.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/joint_kinds.h"

#include <ranges>

/// The part of a Planner that finds the bodies and the world of each joint.
namespace orrery {
namespace {

JointAxes axesOf(const Node& joint) {
    const JointKind& kind = jointKindOf(joint);
    const bool turns = kind.turnsOnAxis();
    const Range angles{glm::radians(joint.get(attr::jointMinAngle)), glm::radians(joint.get(attr::jointMaxAngle))};
    const Range travel{joint.get(attr::jointMinTravel), joint.get(attr::jointMaxTravel)};
    const double strength = joint.get(turns ? attr::jointMotorTorque : attr::jointMotorForce);
    return kind.axes({.motion = joint.get(attr::jointLimited) ? JointAxis::Motion::Limited : JointAxis::Motion::Free,
                      .limits = turns ? angles : travel,
                      .motorStrength = joint.get(attr::jointMotor) ? strength : 0,
                      .spring = Spring{joint.get(attr::jointStiffness), joint.get(attr::jointDamping)}});
}

} // namespace

void Planner::addJoints() {
    if (joints_.empty())
        return;
    std::ranges::sort(bodies_);
    for (const std::size_t index : bodies_)
        bodiesByNode_[occurrences_[index].node->id].push_back(index);
    std::multimap<std::int64_t, std::pair<std::size_t, WorldJoint>> inOrder;
    for (const std::size_t index : joints_)
        if (const auto joint = planJoint(index))
            inOrder.emplace(joint->life.first, std::pair(index, *joint));
    for (const auto& [index, joint] : inOrder | std::views::values) {
        const std::size_t world = worldOf(nearestBody(index, attr::jointA));
        defs_[world].joints.push_back(joint);
        plan_.worlds[world].joints.push_back(index);
        worldsOfJoints_.emplace(index, world);
    }
}

std::size_t Planner::nearestBody(std::size_t joint, const Attribute<NodeId>& end) const {
    const auto found = bodiesByNode_.find(occurrences_[joint].node->get(end));
    return found == bodiesByNode_.end() ? noIndex : occurrences_.nearest(joint, found->second);
}

std::optional<WorldJoint> Planner::planJoint(std::size_t index) {
    const auto refuse = [&](std::string_view text, Flaw::Kind kind = Flaw::Kind::Setup) {
        warn(index, fmt::format("{}, so it holds nothing", text), kind);
        return std::nullopt;
    };
    const Node& node = *occurrences_[index].node;
    const std::size_t a = nearestBody(index, attr::jointA);
    const std::size_t b = nearestBody(index, attr::jointB);
    if (a == noIndex)
        return refuse("has no body as joint.a");
    if (b == noIndex && node.get(attr::jointB) != noNode)
        return refuse("has a joint.b that is not a body");
    if (a == b)
        return refuse("joins a body to itself");
    const std::size_t world = worldOf(a);
    const auto nameOf = [&](std::size_t of) { return worldName(occurrences_.scene(), plan_.worlds[of].id); };
    if (b != noIndex && worldOf(b) != world)
        return refuse(fmt::format("joins bodies in two worlds, {} and {}", nameOf(world), nameOf(worldOf(b))),
                      Flaw::Kind::JointAcrossWorlds);
    if (occurrences_[index].rootFor(defs_[world].isFlat) != plan_.worlds[world].root)
        return refuse(fmt::format("is outside {}, the world of its bodies", nameOf(world)),
                      Flaw::Kind::JointAcrossWorlds);

    WorldJoint joint{transformOf(index, world),
                     plan_.bodyOf[a],
                     b == noIndex ? noIndex : plan_.bodyOf[b],
                     lifeOf(index, defs_[world]),
                     axesOf(node),
                     node.get(attr::jointCollides),
                     keyed(node, jointKindOf(node).turnsOnAxis() ? attr::jointMotorSpin : attr::jointMotorSpeed),
                     node.get(attr::jointBreakForce)};
    bool canMove = false;
    for (const std::size_t end : {a, b == noIndex ? a : b}) {
        const Lifespan life = lifeOf(end, defs_[world]);
        joint.life = {std::max(joint.life.first, life.first), std::min(joint.life.end, life.end)};
        canMove |= occurrences_[end].node->isEver(BodyType::Dynamic);
    }
    return canMove ? std::optional(joint) : refuse("has no dynamic body");
}

} // namespace orrery
