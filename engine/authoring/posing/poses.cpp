#include "engine/authoring/posing/poses.h"

#include "engine/authoring/checks.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/joint_kinds.h"

namespace orrery {
namespace {

const Attribute<double>& targetOf(const Node& joint) {
    return axisAttributesOf(joint).target;
}

bool hasServo(const Mechanism& mechanism, std::size_t axis) {
    return mechanism.axes[axis].takesTargets() && mechanism.jointOf(axis).get(attr::jointServo);
}

double commandedAt(const Mechanism& mechanism, std::size_t axis, double time) {
    const Node& joint = mechanism.jointOf(axis);
    const double target = hasServo(mechanism, axis) ? valueAt(joint, targetOf(joint), time) : infinity;
    return target == infinity ? mechanism.axes[axis].start : target;
}

/// A new track leaves from what the joint did before, and eases, since a real joint cannot start or stop at once.
void keyTarget(SceneBuilder& draft, const Mechanism& mechanism, std::size_t axis, double time, double value) {
    Node& joint = draft.edit(mechanism.jointOf(axis).id);
    if (!joint.track(targetOf(joint)))
        joint.editTrack(targetOf(joint)).put({0, commandedAt(mechanism, axis, 0), {Ease::Curve::Smooth}});
    putKey(joint, targetOf(joint), time, value);
    joint.set(attr::jointServo, true);
    extendTimeline(draft, time);
}

/// A clip may give it keys, of which only that at time 0 counts.
void writeStart(Node& joint, double value) {
    const Attribute<double>& start = axisAttributesOf(joint).start;
    if (joint.track(start))
        putKey(joint, start, 0, value);
    else
        joint.set(start, value);
}

Status checkPosable(const Mechanism& mechanism, std::size_t index, double time) {
    const Mechanism::Axis& axis = mechanism.axes[index];
    if (axis.isPosableAt(time))
        return {};
    const auto nameOf = [&](std::size_t of) { return quotedName(mechanism.scene(), mechanism.jointOf(of).id); };
    if (axis.leader != noIndex)
        return fail("{} follows {}, so pose that instead", nameOf(index), nameOf(axis.leader));
    if (axis.link == noIndex)
        return fail("{} closes a loop, so the other joints decide where it is", nameOf(index));
    return fail("{} is a spring, which has no servo, so it can be posed only at the start", nameOf(index));
}

} // namespace

JointValues poseAt(const Mechanism& mechanism, double time) {
    JointValues values;
    for (std::size_t axis = 0; axis < mechanism.axes.size(); ++axis)
        values.push_back(time > 0 ? commandedAt(mechanism, axis, time) : mechanism.axes[axis].start);
    return time > 0 ? mechanism.geared(std::move(values)) : values;
}

JointValues poseIn(const Mechanism& mechanism, const Moment& moment) {
    const double time = moment.tableau.time.value_or(0);
    JointValues values = poseAt(mechanism, time);
    if (time == 0)
        return values;
    for (std::size_t axis = 0; axis < values.size(); ++axis)
        if (!hasServo(mechanism, axis))
            values[axis] = simulatedValue(mechanism.axes[axis], moment).value_or(values[axis]);
    return mechanism.geared(std::move(values));
}

std::optional<double> simulatedValue(const Mechanism::Axis& axis, const Moment& moment) {
    const auto state = moment.jointStateOf(axis.joint);
    if (!state)
        return std::nullopt;
    return axis.slides ? state->coordinates[AlongZ] : glm::degrees(state->coordinates[AboutZ]);
}

const Track* targetKeysOf(const Mechanism& mechanism, std::size_t axis) {
    const Node& joint = mechanism.jointOf(axis);
    return mechanism.axes[axis].takesTargets() ? joint.track(targetOf(joint)) : nullptr;
}

std::vector<std::size_t> posableAxes(const Mechanism& mechanism, double time) {
    std::vector<std::size_t> found;
    for (std::size_t axis = 0; axis < mechanism.axes.size(); ++axis)
        if (mechanism.axes[axis].isPosableAt(time))
            found.push_back(axis);
    return found;
}

bool posingMakesKeys(const Mechanism& mechanism, const Keying& keying) {
    for (std::size_t axis = 0; axis < mechanism.axes.size(); ++axis)
        if (targetKeysOf(mechanism, axis))
            return true;
    return keying.time > 0 || keying.autoKey;
}

Result<Scene> setPose(const Mechanism& mechanism, const JointValues& values, std::span<const std::size_t> axes,
                      const Keying& keying) {
    const bool makesKeys = posingMakesKeys(mechanism, keying);
    SceneBuilder draft(mechanism.scene());
    for (const std::size_t axis : axes) {
        ORRERY_TRY(checkPosable(mechanism, axis, keying.time));
        const double value = mechanism.axes[axis].clamped(values[axis]);
        if (keying.time == 0)
            setJointStart(draft, mechanism, axis, value);
        if (makesKeys && mechanism.axes[axis].isDrivable)
            keyTarget(draft, mechanism, axis, keying.time, value);
    }
    return draft.freeze();
}

Result<Scene> keyPose(const Mechanism& mechanism, const JointValues& values, double time) {
    std::vector<std::size_t> axes = posableAxes(mechanism, time);
    std::erase_if(axes, [&](std::size_t axis) { return !mechanism.axes[axis].isDrivable; });
    if (axes.empty())
        return fail("\"{}\" has no hinge, wheel or slider to key", mechanism.name());
    return setPose(mechanism, values, axes, {time, true});
}

Result<Scene> togglePoseKey(const Mechanism& mechanism, const JointValues& values, std::size_t axis, double time) {
    const Track* keys = targetKeysOf(mechanism, axis);
    const Key* key = keys ? keys->keyAt(keys->folded(time)) : nullptr;
    if (!key)
        return setPose(mechanism, values, {&axis, 1}, {time, true});
    SceneBuilder draft(mechanism.scene());
    Node& joint = draft.edit(mechanism.jointOf(axis).id);
    std::erase(joint.editTrack(*keys->attribute).keys.edit(), *key);
    return draft.freeze();
}

void setJointStart(SceneBuilder& draft, const Mechanism& mechanism, std::size_t axis, double value) {
    const Mechanism::Axis& own = mechanism.axes[axis];
    Node& joint = draft.edit(mechanism.jointOf(axis).id);
    writeStart(joint, value - own.bias);
    if (std::abs(joint.get(targetOf(joint)) - own.start) < 1e-9)
        joint.set(targetOf(joint), value);
    for (const Mechanism::Axis& other : mechanism.axes)
        if (other.leader == axis)
            writeStart(draft.edit(mechanism.nodeAt(other.joint).id), 0);
}

void extendTimeline(SceneBuilder& draft, double time) {
    if (time > draft.settings().get(attr::duration))
        draft.settings().set(attr::duration, time);
}

} // namespace orrery
