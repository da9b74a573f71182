#pragma once

#include "engine/scene/joint_kinds.h"

#include <algorithm>

namespace orrery::test {

inline const JointKind& jointKind(std::string_view name) {
    return *std::ranges::find(jointKinds, name, &JointKind::name);
}

/// A joint for a backend, in the terms of the attributes.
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
        const JointAxis tuning{limited ? JointAxis::Motion::Limited : JointAxis::Motion::Free,
                               {lower, upper},
                               motorStrength,
                               Spring{stiffness, damping}};
        return {a, b, inA, inB, jointKind(kind).axes(tuning), collides};
    }
};

} // namespace orrery::test
