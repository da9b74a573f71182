#pragma once

#include "engine/physics/backends/builtin/dynamics/state.h"
#include "engine/physics/world.h"

/// Bodies and joints as the solver takes them. Each function throws OutOfRange for what does not fit.
namespace orrery::builtin {

/// How a body's node stands to its place in the solver, which is that of its centre of mass. A flat world keeps the
/// depth and the tilt here, and sees neither.
struct Mount {
    Vec3 centre{0}; // After the tilt.
    Quat tilt = noRotation;
    double depth = 0;
    bool isFlat = false;

    static Mount of(const BodyProperties& properties, const Collider& collider, const Pose& start, bool isFlat);

    Placing placingOf(const Pose& node) const;
    Pose poseOf(const Placing& placing) const;
    /// A frame of the node's, about the centre of mass.
    Pose inBody(const Pose& inNode) const;
};

Build buildOf(const BodyProperties& properties, const Collider& collider, const Mount& mount,
              const WorldSettings& settings);

/// `mass` is the reduced mass of its bodies.
Joint jointOf(const JointDef& properties, const Mount& a, const Mount& b, double mass);

} // namespace orrery::builtin
