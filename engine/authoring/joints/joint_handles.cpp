#include "engine/authoring/joints/joint_handles.h"

#include "engine/authoring/spaces.h"
#include "engine/authoring/transform.h"
#include "engine/plan/joint_rules.h"
#include "engine/scene/edits.h"
#include "engine/scene/joint_kinds.h"
#include "engine/timeline/linkage.h"

namespace orrery {
namespace {

using HandleKind = JointHandle::Kind;

bool isCustom(const Node& joint) {
    return joint.get(attr::jointType) == JointType::Custom;
}

const Attribute<double>& limitAttribute(std::size_t axis, HandleKind kind) {
    const attr::AxisAttributes& own = isTurn(axis) ? attr::ofTurn : attr::ofSlide;
    return kind == HandleKind::Least ? own.least : own.most;
}

const Attribute<Vec3>& customLimitAttribute(std::size_t axis, HandleKind kind) {
    if (kind == HandleKind::Least)
        return isTurn(axis) ? attr::jointMinAngles : attr::jointMinOffsets;
    return isTurn(axis) ? attr::jointMaxAngles : attr::jointMaxOffsets;
}

/// In order, as physics takes them.
Range limitsOf(const Node& joint, std::size_t axis) {
    const auto read = [&](HandleKind kind) {
        return isCustom(joint) ? joint.get(customLimitAttribute(axis, kind))[static_cast<int>(axis % 3)]
                               : joint.get(limitAttribute(axis, kind));
    };
    const double first = read(HandleKind::Least);
    const double second = read(HandleKind::Most);
    return {std::min(first, second), std::max(first, second)};
}

void setLimit(Node& joint, std::size_t axis, HandleKind kind, double value) {
    if (!isCustom(joint)) {
        joint.set(limitAttribute(axis, kind), value);
        return joint.set(attr::jointLimited, true);
    }
    Vec3 limits = joint.get(customLimitAttribute(axis, kind));
    limits[static_cast<int>(axis % 3)] = value;
    joint.set(customLimitAttribute(axis, kind), limits);
}

Keying withoutNewKeys(const Tableau& tableau) {
    return {tableau.time.value_or(0)};
}

} // namespace

std::vector<JointHandle> handlesOf(const Node& joint) {
    std::vector<JointHandle> handles{{HandleKind::Anchor}};
    const auto addLimits = [&](std::size_t axis) {
        handles.insert(handles.end(), {{HandleKind::Least, axis}, {HandleKind::Most, axis}});
    };
    const JointRules rules = rulesOf(joint);
    switch (joint.get(attr::jointType)) {
    case JointType::Fixed:
    case JointType::Point: return handles;
    case JointType::Distance: return {{HandleKind::Anchor}, {HandleKind::FarEnd}, {HandleKind::Length}};
    case JointType::Cone: handles.push_back({HandleKind::Swing}); [[fallthrough]];
    case JointType::Hinge:
    case JointType::Slider:
    case JointType::Spring: addLimits(rules.main); break;
    case JointType::Wheel:
        if (!rules.axes[AlongY].isLocked())
            addLimits(AlongY);
        break;
    case JointType::Custom:
        for (std::size_t axis = 0; axis < rules.axes.size(); ++axis)
            if (rules.axes[axis].isLimited())
                addLimits(axis);
        break;
    }
    handles.push_back({HandleKind::Axis});
    return handles;
}

std::string_view labelOf(const JointHandle& handle) {
    switch (handle.kind) {
    case HandleKind::Anchor: return "Anchor";
    case HandleKind::Axis: return "Axis";
    case HandleKind::Swing: return attr::jointSwingLimit.label;
    case HandleKind::FarEnd: return "Attachment";
    case HandleKind::Length: return attr::jointLength.label;
    case HandleKind::Least:
    case HandleKind::Most: break;
    }
    return limitAttribute(handle.axis, handle.kind).label;
}

double valueOf(const Node& joint, const JointFigure& figure, const JointHandle& handle) {
    if (handle.kind == HandleKind::Swing)
        return joint.get(attr::jointSwingLimit);
    if (handle.kind == HandleKind::Length)
        return joint.attributes.isSet(attr::jointLength) ? joint.get(attr::jointLength)
                                                         : distance(figure.onA.position, figure.onB.position);
    const Range limits = limitsOf(joint, handle.axis);
    return handle.kind == HandleKind::Least ? limits.min : limits.max;
}

Result<Scene> setHandleValue(const Tableau& tableau, std::size_t joint, const JointHandle& handle, double value) {
    SceneBuilder draft(tableau.timeline->scene());
    Node& node = draft.edit(tableau.timeline->occurrences()[joint].node->id);
    value = tidied(Vec3(value)).x;
    if (handle.isLimit()) {
        const auto [least, most] = limitsOf(node, handle.axis);
        const bool isLeast = handle.kind == HandleKind::Least;
        setLimit(node, handle.axis, HandleKind::Least, isLeast ? std::min(value, most) : least);
        setLimit(node, handle.axis, HandleKind::Most, isLeast ? most : std::max(value, least));
    } else {
        const Attribute<double>& attribute =
            handle.kind == HandleKind::Swing ? attr::jointSwingLimit : attr::jointLength;
        node.set(attribute, std::clamp(value, attribute.range.min, attribute.range.max));
    }
    return draft.freeze();
}

Result<Scene> moveHandle(const Tableau& tableau, std::size_t joint, const JointHandle& handle, const Vec3& sceneDelta) {
    const Occurrences& occurrences = tableau.timeline->occurrences();
    if (handle.kind == HandleKind::Anchor)
        return translate(tableau, std::array{occurrences.pathOf(joint)}, sceneDelta, withoutNewKeys(tableau));
    const std::vector<JointEnds> joints = jointsOf(*tableau.timeline);
    const std::size_t body = std::ranges::lower_bound(joints, joint, {}, &JointEnds::joint)->a;
    if (body == noIndex || editablePlacement(tableau, body).isFlat())
        return fail("the joint has no body to be attached to");
    const Node& node = *occurrences[joint].node;
    const Vec3 point =
        node.get(attr::jointAttachment) + inverse(editablePlacement(tableau, body).linear()) * sceneDelta;
    return setAttribute(occurrences.scene(), node.id, attr::jointAttachment, round(point * 1e6) / 1e6 + 0.0);
}

Result<Scene> aimJoint(const Tableau& tableau, std::size_t joint, const Vec3& direction) {
    const Pose now = editablePlacement(tableau, joint).pose;
    const Vec3 from = now.rotation * unitAxis(2);
    const Vec3 to = normalize(direction);
    if (!isFinite(to))
        return fail("a joint's axis needs a direction that is not zero");
    const Vec3 normal = cross(from, to);
    const Quat turn =
        dot(from, to) > 1e-12 - 1 ? normalize(Quat(1 + dot(from, to), normal)) : Quat(0, now.rotation * unitAxis(1));
    return setScenePose(tableau, tableau.timeline->occurrences().pathOf(joint), {now.position, turn * now.rotation},
                        withoutNewKeys(tableau));
}

} // namespace orrery
