#pragma once

#include "engine/footage/format/descriptions.h"
#include "engine/scene/node.h"

namespace orrery::captured {

/// How a joint stands when its node starts.
struct JointStart {
    Pose a; // Of its bodies.
    Pose b;
    double target = 0; // Of its main axis.
    /// A scene's hinge starts within half a turn of zero. With the true angle here, the limits and the target are moved
    /// by the whole turns that this loses.
    std::optional<double> angle;
};

/// A child of its body `b`, or of its world's root. It does not name its bodies yet.
Node jointNodeOf(const JointInfo& joint, const JointStart& start);

} // namespace orrery::captured
