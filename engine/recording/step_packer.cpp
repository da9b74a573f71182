#include "engine/recording/step_packer.h"

#include "engine/recording/stored_joints.h"

namespace orrery {

RecordedStep StepPacker::pack(const Frame& frame, std::span<const Event> events, std::span<const JointState> joints) {
    RecordedStep recorded{frames_.pack(frame, cursor_)};
    if (!events.empty())
        recorded.events = std::make_shared<const StoredBytes>(std::as_bytes(events), cursor_);
    recorded.joints = storedJoints_ = StoredJoints::of(joints, storedJoints_, lastJoints_, cursor_);
    lastJoints_.assign(joints.begin(), joints.end());
    return recorded;
}

} // namespace orrery
