#pragma once

#include "engine/capture/fork/forked_world.h"
#include "engine/capture/fork/recorded_keys.h"
#include "engine/capture/nodes/joint_node.h"

namespace orrery::captured {

/// A joint that holds at the time of a fork, or comes later.
class ForkedJoint {
public:
    ForkedJoint(const ForkedWorld& world, const Joint& joint, Node& node, const JointStart& start);

    /// Whether it should `follow` each step.
    bool isDriven() const { return targets_.has_value(); }
    std::size_t keyCount() const { return targets_ ? targets_->size() : 0; }
    /// The readings are those of the step, in order of joint.
    void follow(std::int64_t step, std::span<const ReadingRow> readings);
    void finish();

private:
    void prepareKeys(const Node& now, double target);
    void noteChanges() const;

    const ForkedWorld& world_;
    const Joint& joint_;
    Node& node_;
    std::int64_t firstStep_;
    AxisInfo::Drive drive_ = AxisInfo::Drive::None;
    const Attribute<double>* keyed_ = nullptr;
    double unit_ = 1;   // Of that attribute.
    double offset_ = 0; // The whole turns that its servo's target has lost.
    bool steps_ = false;
    std::optional<double> firstTarget_;
    std::optional<RecordedKeys> targets_;
};

} // namespace orrery::captured
