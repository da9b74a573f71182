#include "engine/physics/backends/bullet/bullet_joint.h"

#include "engine/physics/backends/bullet/conversions.h"

#include <algorithm>
#include <numbers>

namespace orrery {
namespace {

/// The share of a joint's error that one step takes out.
constexpr double correction = 0.2;
/// The share of the last step's impulses that a step starts from. With all of them, a loaded chain gains energy.
constexpr double carriedOver = 0.85;
/// Up to this many radians of its swing in a step, a spring loses no energy. A stiffer one is damped to stay stable.
constexpr double fastestFreeSwing = 0.5;

PairVector turn(const btVector3& axis) {
    return {{btVector3(0, 0, 0), axis, btVector3(0, 0, 0), -axis}};
}

/// How far a point of a spinning body leaves its tangent in one step.
btVector3 swerveOf(const btRigidBody& body, const btVector3& point, double seconds) {
    const btVector3 arm = point - body.getCenterOfMassPosition();
    const btVector3 angles = body.getAngularVelocity() * seconds;
    const double angle = angles.length();
    return angle == 0 ? angles : arm.rotate(angles / angle, angle) - arm - angles.cross(arm);
}

btVector3 velocityOf(const btSolverBody& body) {
    return body.m_linearVelocity + body.m_externalForceImpulse + body.m_deltaLinearVelocity;
}

btVector3 spinOf(const btSolverBody& body) {
    return body.m_angularVelocity + body.m_externalTorqueImpulse + body.m_deltaAngularVelocity;
}

} // namespace

double PairVector::dot(const PairVector& other) const {
    return parts[0].dot(other.parts[0]) + parts[1].dot(other.parts[1]) + parts[2].dot(other.parts[2]) +
           parts[3].dot(other.parts[3]);
}

void PairVector::add(const PairVector& other, double factor) {
    for (std::size_t index = 0; index < parts.size(); ++index)
        parts[index] += other.parts[index] * factor;
}

double BulletJoint::leverageOn(const BulletBody& body) const {
    const btTransform anchor = body.frameOf(&body == &a_ ? state_.def.inA : state_.def.inB);
    return impulse() * anchor.getOrigin().distance(body.getCenterOfMassPosition());
}

void BulletJoint::setMotorSpeed(double speed) {
    if (std::exchange(state_.motorSpeed, speed) == speed)
        return;
    a_.wake();
    b_.wake();
}

void BulletJoint::begin(btSolverBody& a, btSolverBody& b, double seconds) {
    solvedA_ = &a;
    solvedB_ = &b;
    rows_.clear();
    const JointForm form = state_.def.form();
    const btTransform frameA = a_.frameOf(state_.def.inA);
    const btTransform frameB = b_.frameOf(state_.def.inB);
    const btVector3 axis = frameB.getBasis().getColumn(2);

    holdRotation(frameA, frameB, seconds);
    holdAnchors(frameA, frameB, seconds);
    if (form == JointForm::Turning) {
        const btVector3 hand = frameA.getBasis().getColumn(0) * frameB.getBasis();
        state_.angle += std::remainder(btAtan2(hand.y(), hand.x()) - state_.angle, 2 * std::numbers::pi);
        actAlongAxis(turn(axis), state_.angle, seconds);
    } else if (form == JointForm::Sliding) {
        const btVector3& anchor = frameA.getOrigin();
        actAlongAxis(shift(axis, anchor, anchor), axis.dot(anchor - frameB.getOrigin()), seconds);
    }
    for (Row& row : rows_)
        apply(row, carriedOver * (row.memory ? *row.memory : row.response.dot(state_.impulse) / row.mobility));
}

void BulletJoint::relax() {
    for (Row& row : rows_) {
        const PairVector velocity{{velocityOf(*solvedA_), spinOf(*solvedA_), velocityOf(*solvedB_), spinOf(*solvedB_)}};
        const double excess = row.direction.dot(velocity) - row.speed;
        apply(row, row.drag == infinity
                       ? -excess / row.mobility
                       : (row.preload - row.impulse - row.drag * excess) / (1 + row.drag * row.mobility));
    }
}

void BulletJoint::end() {
    state_.impulse = {};
    for (const Row& row : rows_) {
        state_.impulse.add(row.direction, row.impulse);
        if (row.memory)
            *row.memory = row.impulse;
    }
}

void BulletJoint::holdAnchors(const btTransform& frameA, const btTransform& frameB, double seconds) {
    const bool slides = state_.def.form() == JointForm::Sliding;
    const btVector3& onA = frameA.getOrigin();
    const btVector3& onB = slides ? onA : frameB.getOrigin();
    btVector3 error = (onA - frameB.getOrigin()) * correction;
    if (!a_.isDynamic() || !b_.isDynamic()) // Between the links of a chain, looking ahead feeds their rattling.
        error += swerveOf(a_, onA, seconds) - swerveOf(b_, onB, seconds);
    for (int column = 0; column < (slides ? 2 : 3); ++column) {
        const btVector3 axis = frameB.getBasis().getColumn(column);
        add({.direction = shift(axis, onA, onB), .speed = -axis.dot(error) / seconds});
    }
}

void BulletJoint::holdRotation(const btTransform& frameA, const btTransform& frameB, double seconds) {
    if (state_.def.form() == JointForm::Ball)
        return;
    const bool turns = state_.def.form() == JointForm::Turning;
    const btQuaternion twist = frameA.getRotation() * frameB.getRotation().inverse();
    const btVector3 error = turns ? frameB.getBasis().getColumn(2).cross(frameA.getBasis().getColumn(2))
                                  : btVector3(twist.x(), twist.y(), twist.z()) * std::copysign(2.0, twist.w());
    for (int column = 0; column < (turns ? 2 : 3); ++column) {
        const btVector3 axis = frameB.getBasis().getColumn(column);
        add({.direction = turn(axis), .speed = -correction * axis.dot(error) / seconds});
    }
}

void BulletJoint::actAlongAxis(const PairVector& direction, double position, double seconds) {
    const JointAxis& axis = state_.def.mainAxis();
    auto& [drive, lower, upper] = state_.axialImpulses;
    if (axis.spring) {
        const auto [stiffness, damping] = *axis.spring;
        if (Row* spring = add({.direction = direction, .memory = &drive})) {
            const double stableStiffness = fastestFreeSwing * fastestFreeSwing / (spring->mobility * seconds * seconds);
            spring->preload = -stiffness * position * seconds;
            spring->drag = (damping + std::max(stiffness - stableStiffness, 0.0) * seconds) * seconds;
        }
    } else if (const double most = axis.motorStrength * seconds; most > 0) {
        add({.direction = direction, .speed = state_.motorSpeed, .least = -most, .most = most, .memory = &drive});
    }
    if (!axis.isLimited())
        return;
    // It may use up the room that is left in this step, and no more.
    const auto speedFor = [&](double room) { return room * (room > 0 ? 1 : correction) / seconds; };
    const auto [least, most] = std::minmax(axis.limits.min, axis.limits.max);
    add({.direction = direction, .speed = -speedFor(position - least), .least = 0, .memory = &lower});
    add({.direction = direction, .speed = speedFor(most - position), .most = 0, .memory = &upper});
}

PairVector BulletJoint::shift(const btVector3& axis, const btVector3& onA, const btVector3& onB) const {
    return {{axis, (onA - a_.getCenterOfMassPosition()).cross(axis), -axis,
             -(onB - b_.getCenterOfMassPosition()).cross(axis)}};
}

/// Takes out of the row whatever the holding rows before it do already. Returns null if nothing is left to move.
BulletJoint::Row* BulletJoint::add(Row row) {
    const auto& [alongA, aboutA, alongB, aboutB] = row.direction.parts;
    row.response = {{alongA * a_.getLinearFactor() * a_.getInvMass(), a_.getInvInertiaTensorWorld() * aboutA,
                     alongB * b_.getLinearFactor() * b_.getInvMass(), b_.getInvInertiaTensorWorld() * aboutB}};
    const double scale = row.direction.dot(row.response) + a_.getInvMass() + b_.getInvMass();
    for (const Row& held : rows_) {
        if (held.memory)
            break;
        const double share = row.direction.dot(held.response) / held.mobility;
        row.direction.add(held.direction, -share);
        row.response.add(held.response, -share);
        row.speed -= share * held.speed;
    }
    row.mobility = row.direction.dot(row.response);
    return row.mobility > 1e-10 * scale ? &rows_.emplace_back(row) : nullptr;
}

void BulletJoint::apply(Row& row, double impulse) {
    const double total = std::clamp(row.impulse + impulse, row.least, row.most);
    const double change = total - std::exchange(row.impulse, total);
    solvedA_->m_deltaLinearVelocity += row.response.parts[0] * change;
    solvedA_->m_deltaAngularVelocity += row.response.parts[1] * change;
    solvedB_->m_deltaLinearVelocity += row.response.parts[2] * change;
    solvedB_->m_deltaAngularVelocity += row.response.parts[3] * change;
}

} // namespace orrery
