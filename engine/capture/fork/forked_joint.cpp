#include "engine/capture/fork/forked_joint.h"

#include "engine/capture/nodes/draft.h"
#include "engine/footage/playing/readings.h"
#include "engine/plan/joint_rules.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/joint_kinds.h"

namespace orrery::captured {
namespace {

using Drive = AxisInfo::Drive;

AxisInfo mainAxisOf(const JointInfo& joint) {
    return joint.axes[joint.mainAxis()].value_or(AxisInfo());
}

/// An effort is keyed, so it counts as no drive.
Node withoutTarget(JointInfo joint) {
    if (auto& axis = joint.axes[joint.mainAxis()]; axis && axis->drive == Drive::Effort)
        axis->drive = Drive::None;
    return jointNodeOf(joint, {.target = joint.isAxial() ? 0 : mainAxisOf(joint).target});
}

bool isPastItsLimits(const JointInfo& joint, const JointStart& start) {
    constexpr double leeway = 0.01; // Metres or radians.
    const AxisInfo axis = mainAxisOf(joint);
    const double coordinate = start.angle.value_or(std::nan(""));
    return axis.isLimited() && (coordinate < axis.least - leeway || coordinate > axis.most + leeway);
}

} // namespace

ForkedJoint::ForkedJoint(const ForkedWorld& world, const Joint& joint, Node& node, const JointStart& start)
    : world_(world), joint_(joint), node_(node), firstStep_(std::max(joint.life.first, world.step())) {
    const JointInfo& info = joint.at(firstStep_);
    const Node first = jointNodeOf(joint.first(), {joint.startOfA, joint.startOfB, targetOf(joint.first(), {}, 1)});
    const Node now = jointNodeOf(info, start);
    if (info.isAxial())
        prepareKeys(now, start.target);
    applyChanges(node, first, now);
    if (node.attributes.isSet(attr::jointBreakForce))
        node.attributes.reset(attr::despawn); // Whether it breaks is up to the fork.
    if (!info.missing.empty())
        world.omissions.add("these joints lack what the recorder could not describe",
                            fmt::format("{} ({})", node.name, info.missing));
    if (info.isAxial() && isPastItsLimits(info, start))
        world.omissions.add("the program's limits give way and Orrery's do not, so these joints snap back", node.name);
    noteChanges();
}

void ForkedJoint::prepareKeys(const Node& now, double target) {
    const JointInfo& info = joint_.at(firstStep_);
    const attr::AxisAttributes& own = axisAttributesOf(now);
    const AxisInfo axis = mainAxisOf(info);
    const auto exerts = [](const Joint::Version& version) { return mainAxisOf(*version.info).drive == Drive::Effort; };
    drive_ = axis.drive == Drive::None && std::ranges::any_of(versionsFrom(joint_, firstStep_), exerts) ? Drive::Effort
                                                                                                        : axis.drive;
    if (drive_ == Drive::None)
        return;
    keyed_ = drive_ == Drive::Effort ? &own.effort : drive_ == Drive::Motor ? &own.speed : &own.target;
    unit_ = drive_ == Drive::Effort ? 1 : unitOf(info.mainAxis());
    offset_ = drive_ == Drive::Servo && isTurn(info.mainAxis())
                  ? 360 * std::round((now.get(*keyed_) - target / unit_) / 360)
                  : 0;
    // A servo's damping would pull towards the speed of a target that glides, where a program's only brakes.
    steps_ = drive_ == Drive::Servo && axis.drag > 0;
    targets_.emplace(*keyed_, 0.0, 1 / unit_);
}

void ForkedJoint::follow(std::int64_t step, std::span<const ReadingRow> readings) {
    if (!targets_ || step <= firstStep_ || !joint_.life.contains(step))
        return;
    const JointInfo& info = joint_.at(step - 1);
    const bool isSameDrive = mainAxisOf(info).drive == drive_;
    if (!isSameDrive && drive_ != Drive::Effort)
        return;
    const auto own =
        std::ranges::equal_range(readings, info.id, {}, [](const ReadingRow& row) { return Id{row.joint}; });
    const double target = (isSameDrive ? targetOf(info, own, world_.footage().info().unit) / unit_ : 0) + offset_;
    // A step's reading has what was asked for on the way to it.
    targets_->add(world_.footage().clock->timeOf(step - 1), Vec4(target, 0, 0, 0), steps_);
    firstTarget_ = firstTarget_.value_or(target);
}

void ForkedJoint::finish() {
    if (!firstTarget_)
        return;
    setWithin(node_, *keyed_, *firstTarget_);
    targets_->moveTo(node_);
}

void ForkedJoint::noteChanges() const {
    const auto versions = versionsFrom(joint_, firstStep_);
    for (const auto& [step, later] : versions.subspan(1))
        if (withoutTarget(*later) != withoutTarget(*versions.front().info))
            return world_.omissions.add(
                "later changes to joints are left out, but for the targets of hinges and sliders",
                world_.mention(node_, step));
}

} // namespace orrery::captured
