#include "engine/physics/joint_geometry.h"
#include "engine/plan/joint_rules.h"
#include "engine/plan/planner.h"
#include "engine/scene/joint_kinds.h"
#include "engine/timeline/path_placement.h"

#include <ranges>

/// The part of a Planner that finds the bodies and the world of each joint.
namespace orrery {

void Planner::addJoints() {
    const std::vector<double> starts = startsOf(occurrences_, joints_);
    std::multimap<std::int64_t, std::pair<JointEnds, WorldJoint>> inOrder;
    for (std::size_t number = 0; number < joints_.size(); ++number)
        if (const auto joint = planJoint(joints_[number], starts[number]))
            inOrder.emplace(joint->life.first, std::pair(joints_[number], *joint));
    std::unordered_map<std::size_t, std::size_t> numbers; // By occurrence.
    for (const auto& [ends, joint] : inOrder | std::views::values) {
        const std::size_t world = worldOf(ends.a);
        numbers.emplace(ends.joint, defs_[world].joints.size());
        defs_[world].joints.push_back(joint);
        plan_.worlds[world].joints.push_back(ends.joint);
        worldsOfJoints_.emplace(ends.joint, world);
    }

    for (const auto& [ends, joint] : inOrder | std::views::values) {
        if (ends.leader == noIndex)
            continue;
        const Node& node = *occurrences_[ends.joint].node;
        const std::size_t world = worldOf(ends.a);
        if (ends.leader == ends.joint || !numbers.contains(ends.leader) || worldsOfJoints_.at(ends.leader) != world ||
            !isAxialJoint(*occurrences_[ends.leader].node)) {
            warn(ends.joint, "can follow only another hinge, wheel, slider or spring that holds in its world");
            continue;
        }
        std::vector<WorldJoint>& all = defs_[world].joints;
        const std::size_t leader = numbers.at(ends.leader);
        const double unit = unitOf(joint.rules.main);
        all[numbers.at(ends.joint)].rules.gearing = {
            leader, node.get(attr::jointFollowRatio) * unit / unitOf(all[leader].rules.main),
            node.get(attr::jointFollowOffset) * unit};
    }
    for (std::size_t world = 0; world < defs_.size(); ++world)
        fitWheels(world);
}

JointControls Planner::controlsOf(const Node& joint) const {
    JointControls controls{.modes = modesOf(joint)};
    if (isAxialJoint(joint))
        controls.driven = isSlidingJoint(joint) ? AlongZ : AboutZ;
    if (isTurningJoint(joint))
        controls.brake = keyed(joint, attr::jointBrake);
    if (isAxialJoint(joint) && joint.get(attr::jointType) != JointType::Spring)
        controls.effort = keyed(joint, axisAttributesOf(joint).effort);
    if (isDrivable(joint)) {
        controls.hasServo = joint.get(attr::jointServo);
        controls.hasMotor = joint.get(attr::jointMotor);
        controls.target = keyed(joint, axisAttributesOf(joint).target);
        controls.speed = keyed(joint, axisAttributesOf(joint).speed);
    }
    if (joint.get(attr::jointType) == JointType::Wheel)
        controls.steer = keyed(joint, attr::jointSteer);
    if (hasDrivenAxes(joint)) {
        controls.targetOffsets = keyed(joint, attr::jointTargetOffsets);
        controls.targetAngles = keyed(joint, attr::jointTargetAngles);
        controls.speeds = keyed(joint, attr::jointMotorSpeeds);
        controls.spins = keyed(joint, attr::jointMotorSpins);
    }
    return controls;
}

/// Posing has moved its two bodies apart by its coordinate, or by whatever is left where it closes a loop.
void Planner::setStart(const JointEnds& ends, double coordinate, WorldJoint& joint) const {
    const Node& node = *occurrences_[ends.joint].node;
    joint.start = {node.get(attr::jointStartOffset), node.get(attr::jointStartRotation)};
    if (!plan_.timeline->shifts().empty()) {
        const std::size_t root = plan_.worlds[worldOf(ends.a)].root;
        const auto poseOf = [&](std::size_t index, std::span<const Shift> shifts) {
            const auto transformOf = [&](std::size_t step) {
                const Transform own = transformAt(*occurrences_[step].node, 0.0);
                return root == noIndex || step > root ? own : Transform{.scale = own.scale};
            };
            return placementAlong(occurrences_, index, {}, transformOf, shifts).pose;
        };
        const auto anchorIn = [&](std::span<const Shift> shifts) {
            return poseOf(ends.a, shifts).inverse() * poseOf(ends.joint, shifts);
        };
        if (const Pose posed = anchorIn(plan_.timeline->shifts()); posed != anchorIn({}))
            joint.start = posed.inverse() * anchorIn({}) * joint.start;
    }
    if (const std::size_t axis = joint.controls.driven; axis != noIndex) {
        Coordinates near{};
        near[axis] = coordinate * unitOf(axis);
        joint.controls.start = JointGeometry(joint.rules, joint.start, {}, near).coordinates[axis] / unitOf(axis);
    }
}

std::optional<WorldJoint> Planner::planJoint(const JointEnds& ends, double coordinate) {
    const std::size_t index = ends.joint;
    const auto refuse = [&](std::string_view text, Flaw::Kind kind = Flaw::Kind::Setup) {
        warn(index, fmt::format("{}, so it holds nothing", text), kind);
        return std::nullopt;
    };
    const Node& node = *occurrences_[index].node;
    const std::size_t a = ends.a;
    const std::size_t b = ends.b;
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

    WorldJoint joint{.transform = transformOf(index, world),
                     .a = plan_.bodyOf[a],
                     .b = b == noIndex ? noIndex : plan_.bodyOf[b],
                     .life = lifeOf(index, defs_[world]),
                     .rules = rulesOf(node),
                     .controls = controlsOf(node),
                     .breakForce = node.get(attr::jointBreakForce),
                     .breakTorque = node.get(attr::jointBreakTorque)};
    if (node.get(attr::jointType) == JointType::Distance) {
        joint.attachment = node.get(attr::jointAttachment);
        joint.takesLength = !node.attributes.isSet(attr::jointLength);
    } else {
        setStart(ends, coordinate, joint);
    }
    if (const Track* track = node.track(axisAttributesOf(node).start); track && track->keys.size() > 1)
        warn(index, fmt::format("has keys of {}, which only say where it starts; a servo's target moves it",
                                track->attribute->name));
    bool canMove = defs_[world].isCaptured();
    for (const std::size_t end : {a, b == noIndex ? a : b}) {
        const Lifespan life = lifeOf(end, defs_[world]);
        joint.life = {std::max(joint.life.first, life.first), std::min(joint.life.end, life.end)};
        canMove |= occurrences_[end].node->isEver(BodyType::Dynamic);
    }
    return canMove ? std::optional(joint) : refuse("has no dynamic body");
}

} // namespace orrery
