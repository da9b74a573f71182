#include "engine/scene/joint_kinds.h"

#include <algorithm>

namespace orrery {

const JointKind& jointKindOf(const Node& joint) {
    return *std::ranges::find(jointKinds, joint.get(attr::jointType), &JointKind::type);
}

bool isTurningJoint(const Node& joint) {
    return joint.get(attr::jointType) == JointType::Hinge || joint.get(attr::jointType) == JointType::Wheel;
}

bool isSlidingJoint(const Node& joint) {
    return jointKindOf(joint).slides == Axes::Z;
}

bool isAxialJoint(const Node& joint) {
    return isTurningJoint(joint) || isSlidingJoint(joint);
}

bool isDrivable(const Node& joint) {
    return isAxialJoint(joint) && joint.get(attr::jointType) != JointType::Spring &&
           joint.get(attr::jointFollows) == noNode;
}

bool hasDrivenAxes(const Node& joint) {
    return joint.get(attr::jointType) == JointType::Custom &&
           std::ranges::any_of(attr::jointAxisUses,
                               [&](const auto* axis) { return joint.get(*axis) >= AxisUse::Servo; });
}

const attr::AxisAttributes& axisAttributesOf(const Node& joint) {
    return isSlidingJoint(joint) ? attr::ofSlide : attr::ofTurn;
}

} // namespace orrery
