#include "engine/footage/playing/readings.h"

#include "engine/footage/playing/step_reader.h"
#include "engine/physics/joint_geometry.h"

namespace orrery::captured {
namespace {

constexpr float notKnown = std::numeric_limits<float>::quiet_NaN();

/// One end of a joint.
struct End {
    Pose frame;
    Vec3 velocity{0};
    Vec3 spin{0};
};

End endOf(const Roles& roles, std::size_t body, const Pose& anchor, std::int64_t step, const Frame& frame) {
    if (body == noIndex)
        return {anchor};
    const BodyDef& def = roles.def->bodies[body];
    const Pose pose = roles.def->place(def.transform, roles.def->timeOf(step), frame).pose;
    const BodyState state = def.slot == noIndex ? BodyState() : frame[def.slot].value_or(BodyState());
    const Vec3 arm = pose.rotation * (anchor.position - (*roles.colliders)[body]->mass.centre);
    return {pose * anchor, state.velocity + cross(state.angularVelocity, arm), state.angularVelocity};
}

JointState measured(const JointRules& rules, const End& a, const End& b) {
    Coordinates near{};
    if (const JointAxis& axis = rules.axes[AboutZ]; axis.isLimited() && axis.limits.max - axis.limits.min < 7)
        near[AboutZ] = (axis.limits.min + axis.limits.max) / 2;
    const JointGeometry geometry(rules, a.frame, b.frame, near);
    JointState state{.coordinates = geometry.coordinates,
                     .force = Vec3f(notKnown),
                     .torque = Vec3f(notKnown),
                     .error = static_cast<float>(errorOf(rules, geometry.coordinates)),
                     .holds = true};
    const Vec3 sliding = a.velocity - b.velocity - cross(b.spin, a.frame.position - b.frame.position);
    for (std::size_t axis = 0; axis < state.speeds.size(); ++axis)
        state.speeds[axis] =
            static_cast<float>(dot(geometry.directions[axis], isTurn(axis) ? a.spin - b.spin : sliding));
    state.efforts.fill(notKnown);
    return state;
}

void addReading(const ReadingRow& row, std::size_t axis, float unit, JointState& state) {
    const float length = isTurn(axis) ? 1 : unit;
    if (const double coordinate = row.coordinate; std::isfinite(coordinate))
        state.coordinates[axis] = coordinate * length;
    if (std::isfinite(row.speed))
        state.speeds[axis] = row.speed * length;
    state.efforts[axis] = row.effort * unit * unit / length;
    state.force = row.force * unit;
    state.torque = row.torque * unit * unit;
}

} // namespace

std::vector<JointState> jointStatesAt(const Roles& roles, std::int64_t step, const Frame& frame) {
    std::unordered_map<Id, ReadingRow> readings;
    for (const ReadingRow& row : readingRowsAt(*roles.world, step))
        readings.emplace(Id{row.joint}, row);
    std::vector<JointState> states(roles.joints.size());
    for (std::size_t number = 0; number < states.size(); ++number) {
        const WorldJoint& joint = roles.def->joints[number];
        if (!roles.joints[number] || !joint.life.contains(step))
            continue;
        const JointInfo& info = roles.joints[number]->at(step);
        states[number] = measured(joint.rules, endOf(roles, joint.a, info.inA, step, frame),
                                  endOf(roles, joint.b, info.inB, step, frame));
        if (const auto row = readings.find(info.id); row != readings.end())
            addReading(row->second, info.mainAxis(), static_cast<float>(roles.world->info().unit), states[number]);
    }
    return states;
}

double targetOf(const JointInfo& joint, std::span<const ReadingRow> readings, double unit) {
    const AxisInfo axis = joint.axes[joint.mainAxis()].value_or(AxisInfo());
    const auto row = std::ranges::find_if(readings, [&](const ReadingRow& one) { return one.joint == joint.id; });
    if (row != readings.end() && std::isfinite(row->target))
        return row->target * axis.unitOfTarget(joint.mainAxis(), unit);
    return std::isfinite(axis.target) ? axis.target : 0;
}

} // namespace orrery::captured
