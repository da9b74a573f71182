#include "engine/authoring/joints/joint_start.h"

#include "engine/authoring/spaces.h"
#include "engine/physics/joint_geometry.h"
#include "engine/plan/joint_rules.h"
#include "engine/scene/joint_kinds.h"
#include "engine/timeline/evaluate.h"

namespace orrery {

Pose startOf(const Node& joint) {
    return {joint.get(attr::jointStartOffset), joint.get(attr::jointStartRotation)};
}

void setStartOf(Node& joint, const Pose& start) {
    joint.set(attr::jointStartOffset, round(start.position * 1e12) / 1e12 + 0.0); // Adding zero turns -0 into 0.
    joint.set(attr::jointStartRotation, rotationLike(Vec3(0), start.rotation));
}

bool isCoordinate(const AttributeInfo& attribute) {
    return &attribute == &attr::jointAngle || &attribute == &attr::jointTravel;
}

void setCoordinate(Node& joint, const AttributeInfo& attribute, double value) {
    joint.set(attribute, value);
    if (joint.track(attribute))
        (joint.editTrack(attribute) = {&attribute}).put({0, value});
}

Value resolvedValue(const Node& node, const AttributeInfo& attribute, Value value) {
    const bool isAngle = &attribute == &attr::jointTargetAngle;
    if (!attribute.isUnset(value) || !(isAngle || &attribute == &attr::jointTargetTravel))
        return value;
    const std::size_t axis = isAngle ? AboutZ : AlongZ;
    const double off = JointGeometry(rulesOf(node), startOf(node), {}).coordinates[axis] / unitOf(axis);
    return tidied(Vec3(valueAt(node, isAngle ? attr::jointAngle : attr::jointTravel, 0.0) + off)).x;
}

} // namespace orrery
