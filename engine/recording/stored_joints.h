#pragma once

#include "engine/physics/joint.h"
#include "engine/recording/stored_bytes.h"

namespace orrery {

/// The states of a world's joints at one step, in runs that it shares with the step before where they are the same.
class StoredJoints {
public:
    /// Null if none holds, and `before` itself if nothing has changed since `previous`, which that was made from.
    static std::shared_ptr<const StoredJoints> of(std::span<const JointState> states,
                                                  const std::shared_ptr<const StoredJoints>& before,
                                                  std::span<const JointState> previous, SpillCursor& cursor);

    JointState stateOf(std::size_t joint) const;
    /// Without the runs that it shares.
    std::size_t bytes() const { return bytes_; }
    std::size_t indexBytes() const { return sizeof(*this) + std::span(runs_).size_bytes() + indexBytes_; }

private:
    std::vector<std::shared_ptr<const StoredBytes>> runs_;
    std::size_t bytes_ = 0;
    std::size_t indexBytes_ = 0;
};

/// Between two steps. A joint that starts or ends between them is as in the first.
JointState blend(const JointState& from, const JointState& to, double fraction);

} // namespace orrery
