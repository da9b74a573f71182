#include "engine/scene/joint_kinds.h"

#include "engine/scene/attributes/joint.h"

namespace orrery {

JointAxes JointKind::axes(const JointAxis& tuning) const {
    JointAxes all;
    for (std::size_t index = 0; index < all.size(); ++index)
        if (includes(index < 3 ? slides : turns, static_cast<int>(index % 3)))
            all[index].motion = JointAxis::Motion::Free;
    if (!turnsOnAxis() && !slidesOnAxis())
        return all;

    JointAxis& main = all[slidesOnAxis() ? 2 : 5];
    if (tuning.isLimited())
        main = {tuning.motion, tuning.limits};
    if (isSprung)
        main.spring = tuning.spring.value_or(Spring());
    else
        main.motorStrength = tuning.motorStrength;
    return all;
}

const JointKind& jointKindOf(const Node& joint) {
    return jointKinds[static_cast<std::size_t>(joint.get(attr::jointType))];
}

void setJointKind(Node& joint, const JointKind& kind) {
    joint.set(attr::jointType, &kind - jointKinds.data());
}

} // namespace orrery
