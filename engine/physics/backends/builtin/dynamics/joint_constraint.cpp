#include "engine/physics/backends/builtin/dynamics/joint_constraint.h"

namespace orrery::builtin {
namespace {

/// The share of a joint's present error that one substep takes out, which is XPBD's 1 / (1 + γ). As much of each
/// multiplier is forgotten, or a chain that is too loaded to converge would gain energy.
constexpr Fixed correction = ratio(1, 20);
/// A spring that swings through more radians than this in a substep is damped to stay stable.
constexpr Fixed fastestFreeSwing = ratio(1, 2);

bool slides(const Joint& joint) {
    return joint.kind == Joint::Kind::Slider || joint.kind == Joint::Kind::Spring;
}

/// How far the end of an arm leaves its tangent in a substep.
Vec swerveOf(const Body& body, const Vec& arm, Interval substep) {
    const Vec turn = body.motion.spin * substep;
    return half(cross(turn, cross(turn, arm)));
}

} // namespace

JointConstraint::JointConstraint(Joint& joint, Body& a, Body& b, const Couple& couple)
    : joint_(joint), a_(a), b_(b), couple_(couple) {
    joint.totalPush = {};
}

JointConstraint::End JointConstraint::endOf(const Body& body, const Placing& inBody) {
    const Rotation now = Rotation::by(body.motion.turned) * body.place.rotation;
    const Vec arm = now.axes() * inBody.position;
    const Rotation rotation = now * inBody.rotation;
    return {arm, body.place.position + body.motion.moved + arm, rotation, rotation.axes()};
}

void JointConstraint::warmStart(Interval substep) {
    const End a = endOf(a_, joint_.inA);
    const End b = endOf(b_, joint_.inB);
    const Vec& axis = b.axes[2];
    armA_ = a.arm;
    armB_ = slides(joint_) ? b.arm + a.anchor - b.anchor : b.arm;
    rows_.clear();
    holdRotation(a, b, substep);
    holdAnchors(a, b, substep);
    if (joint_.kind == Joint::Kind::Hinge) {
        const Vec hand = b.axes.back(a.axes[0]);
        const Fixed change = atan2(hand.y, hand.x) - joint_.angle;
        joint_.angle += change - 2 * pi * static_cast<int>(((change + pi) / (2 * pi)).floor());
        actAlongAxis(PairVec::turn(axis), joint_.angle, substep);
    } else if (slides(joint_)) {
        actAlongAxis(PairVec::shift(axis, armA_, armB_), dot(axis, a.anchor - b.anchor), substep);
    }
    const PairVec last{joint_.push, joint_.twist + cross(armA_, joint_.push), -joint_.push,
                       -joint_.twist - cross(armB_, joint_.push)};
    for (Row& row : rows_)
        apply(row, row.memory ? *row.memory : row.response.dot(last) * row.inverseMobility * (1 - correction));
}

void JointConstraint::project() {
    for (Row& row : rows_) {
        const Fixed excess = (row.gradient.speedOf(a_.motion, b_.motion) - row.speed) * row.inverseMobility;
        apply(row, (row.preload - row.multiplier) * row.softness - excess * (1 - row.softness));
    }
}

void JointConstraint::store() {
    Vec push;
    Vec about;
    for (const Row& row : rows_) {
        push += row.gradient.alongA * row.multiplier;
        about += row.gradient.aboutA * row.multiplier;
        if (row.memory)
            *row.memory = row.multiplier;
    }
    joint_.push = push;
    joint_.twist = about - cross(armA_, push);
    joint_.totalPush += push;
}

void JointConstraint::holdRotation(const End& a, const End& b, Interval substep) {
    if (joint_.kind == Joint::Kind::Point)
        return;
    const bool turns = joint_.kind == Joint::Kind::Hinge;
    const Rotation twist = a.rotation * b.rotation.inverse();
    const Vec error = turns ? cross(b.axes[2], a.axes[2]) : twist.v * (twist.w < 0 ? -2 : 2);
    for (std::size_t column = 0; column < (turns ? 2 : 3); ++column)
        add({PairVec::turn(b.axes[column]), -dot(b.axes[column], error) / substep * correction});
}

void JointConstraint::holdAnchors(const End& a, const End& b, Interval substep) {
    Vec speed = (b.anchor - a.anchor) / substep * correction;
    if (!a_.isDynamic() || !b_.isDynamic()) // Between the links of a chain, looking ahead feeds their rattling.
        speed -= (swerveOf(a_, armA_, substep) - swerveOf(b_, armB_, substep)) / substep;
    for (std::size_t column = 0; column < (slides(joint_) ? 2 : 3); ++column)
        add({PairVec::shift(b.axes[column], armA_, armB_), dot(b.axes[column], speed)});
}

void JointConstraint::actAlongAxis(const PairVec& gradient, Fixed position, Interval substep) {
    auto& [drive, lower, upper] = joint_.axial;
    if (joint_.kind == Joint::Kind::Spring) {
        if (Row* spring = add({.gradient = gradient, .memory = &drive})) {
            const Fixed pull = joint_.stiffness * substep;
            const Fixed swing = pull * spring->mobility * substep;
            const Fixed drag = joint_.damping * substep * spring->mobility +
                               std::max(swing - fastestFreeSwing * fastestFreeSwing, Fixed());
            spring->preload = -pull * position;
            spring->softness = 1 / (1 + drag);
        }
    } else if (const Fixed most = joint_.motorStrength * substep; most > 0) {
        add({gradient, joint_.motorSpeed, -most, most, &drive});
    }
    if (!joint_.limits)
        return;
    // It may use up the room that is left, and no more.
    const auto speedFor = [&](Fixed room) {
        return std::min(room, Fixed(1000)) / substep * (room > 0 ? 1 : correction);
    };
    add({gradient, -speedFor(position - joint_.limits->first), 0, vast, &lower});
    add({gradient, speedFor(joint_.limits->second - position), -vast, 0, &upper});
}

/// Takes out of the row whatever the holding rows before it do already, so that one pass solves them all.
JointConstraint::Row* JointConstraint::add(Row row) {
    row.response = couple_.responseTo(row.gradient);
    const Fixed whole = row.gradient.dot(row.response);
    for (const Row& held : rows_) {
        if (held.memory)
            break;
        const Fixed share = row.gradient.dot(held.response) / held.mobility;
        row.gradient.add(held.gradient, -share);
        row.response.add(held.response, -share);
        row.speed -= share * held.speed;
    }
    row.mobility = row.gradient.dot(row.response);
    row.inverseMobility = inverseOf(row.mobility);
    if (row.inverseMobility == 0 || row.mobility < whole / 100'000'000)
        return nullptr;
    rows_.add(row);
    return rows_.end() - 1;
}

void JointConstraint::apply(Row& row, Fixed added) {
    added = std::clamp(row.multiplier + added, row.least, row.most) - row.multiplier;
    row.multiplier += added;
    a_.motion.velocity += row.response.alongA * added;
    a_.motion.spin += row.response.aboutA * added;
    b_.motion.velocity += row.response.alongB * added;
    b_.motion.spin += row.response.aboutB * added;
}

} // namespace orrery::builtin
