#include "engine/recording/stored_joints.h"

#include <algorithm>

namespace orrery {
namespace {

constexpr std::size_t jointsInARun = 32;

std::span<const JointState> withoutLateOnes(std::span<const JointState> states) {
    while (!states.empty() && !states.back().holds)
        states = states.first(states.size() - 1);
    return states;
}

std::span<const JointState> runOf(std::span<const JointState> states, std::size_t run) {
    const std::size_t first = std::min(run * jointsInARun, states.size());
    return states.subspan(first, std::min(jointsInARun, states.size() - first));
}

} // namespace

std::shared_ptr<const StoredJoints> StoredJoints::of(std::span<const JointState> states,
                                                     const std::shared_ptr<const StoredJoints>& before,
                                                     std::span<const JointState> previous, SpillCursor& cursor) {
    states = withoutLateOnes(states);
    previous = withoutLateOnes(previous);
    if (states.empty() || std::ranges::equal(states, previous))
        return states.empty() ? nullptr : before;
    auto stored = std::make_shared<StoredJoints>();
    for (std::size_t run = 0; run * jointsInARun < states.size(); ++run) {
        if (std::ranges::equal(runOf(states, run), runOf(previous, run))) {
            stored->runs_.push_back(before->runs_[run]);
            continue;
        }
        stored->runs_.push_back(std::make_shared<const StoredBytes>(std::as_bytes(runOf(states, run)), cursor));
        stored->bytes_ += stored->runs_.back()->size();
        stored->indexBytes_ += sizeof(StoredBytes);
    }
    return stored;
}

JointState StoredJoints::stateOf(std::size_t joint) const {
    const std::size_t run = joint / jointsInARun;
    const std::size_t offset = joint % jointsInARun * sizeof(JointState);
    JointState state;
    if (run < runs_.size() && offset < runs_[run]->size())
        runs_[run]->read(offset, std::as_writable_bytes(std::span(&state, 1)));
    return state;
}

JointState blend(const JointState& from, const JointState& to, double fraction) {
    JointState state = from;
    if (!from.holds || !to.holds)
        return state;
    const auto share = static_cast<float>(fraction);
    for (std::size_t axis = 0; axis < state.coordinates.size(); ++axis) {
        state.coordinates[axis] = std::lerp(from.coordinates[axis], to.coordinates[axis], fraction);
        state.speeds[axis] = std::lerp(from.speeds[axis], to.speeds[axis], share);
        state.efforts[axis] = std::lerp(from.efforts[axis], to.efforts[axis], share);
    }
    state.force = mix(from.force, to.force, share);
    state.torque = mix(from.torque, to.torque, share);
    state.error = std::lerp(from.error, to.error, share);
    return state;
}

} // namespace orrery
