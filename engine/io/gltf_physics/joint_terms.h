#pragma once

#include "engine/physics/body.h"
#include "engine/physics/joint.h"

namespace orrery::gltf_physics {

/// Of several axes, it bounds the distance or the angle that they make together.
struct LimitTerms {
    Axes axes = Axes::None;
    bool isAngular = false;
    double min = -infinity;
    double max = infinity;
    double stiffness = infinity;
    double damping = 0;
};

struct DriveTerms {
    /// For each unit of mass. A drive of at least this much stands for one that gives no way.
    static constexpr double rigidStiffness = 1e6;
    static constexpr double rigidDamping = 2e3;

    std::size_t axis = AlongX;
    bool isPerMass = false; // Its stiffness and damping give accelerations.
    double maxForce = infinity;
    double target = 0;
    double speed = 0;
    double stiffness = 0;
    double damping = 0;

    bool isRigid() const {
        return isPerMass && (stiffness > 0 ? stiffness >= rigidStiffness : damping >= rigidDamping);
    }
};

/// A joint as glTF states it: what the connected frame may do in the joint's own, in metres and radians.
struct JointTerms {
    std::vector<LimitTerms> limits;
    std::vector<DriveTerms> drives; // Of two on one axis, the last counts.

    /// An axis gets one drive: its motor or servo, or else its spring, or else its friction.
    static JointTerms of(const JointRules& rules, const JointCommands& commands);
    /// As the connected frame sees it.
    JointTerms reversed() const;
};

} // namespace orrery::gltf_physics
