#pragma once

#include "engine/physics/world.h"
#include "engine/plan/joint_rules.h"
#include "engine/scene/joint_kinds.h"

#include <algorithm>

namespace orrery::test {

inline const JointKind& jointKind(std::string_view name) {
    return *std::ranges::find(jointKinds, name, &JointKind::name);
}

/// A joint for a backend, in the terms of the attributes but in radians.
struct Preset {
    std::string_view kind = "fixed";
    std::size_t a = 0;
    std::size_t b = noIndex;
    Pose inA;
    Pose inB;
    bool limited = false;
    double lower = 0;
    double upper = 0;
    double motorStrength = 0;
    double stiffness = 0;
    double damping = 0;
    bool collides = false;

    operator JointDef() const {
        Node node("Joint", NodeType::Joint);
        node.set(attr::jointType, toValue(jointKind(kind).type));
        const attr::AxisAttributes& own = axisAttributesOf(node);
        const double unit = unitOf(isSlidingJoint(node) ? AlongZ : AboutZ);
        node.set(attr::jointLimited, limited);
        node.set(own.least, lower / unit);
        node.set(own.most, upper / unit);
        node.set(own.strength, motorStrength);
        node.set(attr::jointStiffness, stiffness);
        node.set(attr::jointDamping, damping);
        node.set(attr::jointCollides, collides);
        return {a, b, inA, inB, rulesOf(node)};
    }
};

/// Of whichever axis has a motor.
inline void setMotorSpeed(World& world, std::size_t joint, double speed) {
    JointCommands commands;
    commands[AlongZ] = commands[AboutZ] = {AxisCommand::Mode::Motor, speed};
    world.command(joint, commands);
}

inline double forceOn(const World& world, std::size_t joint) {
    return length(world.stateOfJoint(joint).force);
}

} // namespace orrery::test
