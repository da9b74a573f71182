#pragma once

#include "engine/physics/dynamics/pairs.h"
#include "engine/physics/dynamics/rigid_joint.h"
#include "engine/physics/world.h"

namespace orrery::rigid {

/// All that a world remembers besides its pairs, as plain values: a copy of it is a checkpoint.
struct WorldState {
    WorldSettings settings;
    std::vector<RigidBody> bodies;
    std::vector<std::optional<RigidJoint>> joints;
    std::int64_t steps = 0;
    std::optional<WorldFault> fault;

    /// Null unless the joint is geared to one that is there.
    const RigidJoint* leaderOf(const RigidJoint& joint) const {
        const auto& gearing = joint.def.rules.gearing;
        if (!gearing || gearing->leader >= joints.size())
            return nullptr;
        const auto& leader = joints[gearing->leader];
        return leader ? &*leader : nullptr;
    }
};

/// Dynamic bodies that may meet in this step, with their pairs and joints. It takes the step on its own.
struct Group {
    std::span<const Index> bodies;
    std::span<const Index> pairs;
    std::span<const Index> joints;
};

/// Where groups leave the results of a step, which count only once no group has strayed into another.
struct Outcomes {
    struct OfBody {
        Motion motion;
        Rest rest;
        Bounds covered;
        Index member = 0; // Its place in its group.
        bool isSet = false;
    };

    std::vector<OfBody> bodies;
    std::vector<std::optional<RigidJoint>> joints;
};

} // namespace orrery::rigid
