#pragma once

#include "engine/recording/recording.h"
#include "engine/recording/stored_frame.h"

namespace orrery {

/// Turns the steps of one source, in order, into what a recording holds. A disk that fails throws `std::system_error`.
class StepPacker {
public:
    RecordedStep pack(const Frame& frame, std::span<const Event> events, std::span<const JointState> joints = {});

private:
    FramePacker frames_;
    std::vector<JointState> lastJoints_;
    std::shared_ptr<const StoredJoints> storedJoints_; // Of those.
    SpillCursor cursor_;
};

} // namespace orrery
