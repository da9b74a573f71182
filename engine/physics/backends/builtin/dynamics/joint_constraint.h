#pragma once

#include "engine/physics/backends/builtin/dynamics/rows.h"

namespace orrery::builtin {

/// One joint for the length of a step. Its gradients follow the bodies from substep to substep.
class JointConstraint {
public:
    /// `b` is the joint's second body, or one that stands still at the origin.
    JointConstraint(Joint& joint, Body& a, Body& b, const Couple& couple);

    /// Finds its rows for the substep, and applies the multipliers of the last one.
    void warmStart(Interval substep);
    /// Corrects the places that the bodies' velocities predict, by changing those velocities.
    void project();
    void store();

private:
    struct Row {
        PairVec gradient;
        Fixed speed; // That it should have.
        Fixed least = -vast;
        Fixed most = vast;
        Fixed* memory = nullptr; // Of a row along the axis. The others hold.
        PairVec response;
        Fixed mobility, inverseMobility;
        Fixed softness; // Of a spring: how much of its multiplier gives way, and what it would be at rest.
        Fixed preload;
        Fixed multiplier;
    };
    struct End {
        Vec arm; // From the centre of mass to the anchor.
        Vec anchor;
        Rotation rotation;
        Mat axes;
    };

    static End endOf(const Body& body, const Placing& inBody);
    void holdRotation(const End& a, const End& b, Interval substep);
    void holdAnchors(const End& a, const End& b, Interval substep);
    void actAlongAxis(const PairVec& gradient, Fixed position, Interval substep);
    Row* add(Row row);
    void apply(Row& row, Fixed added);

    Joint& joint_;
    Body& a_;
    Body& b_;
    Couple couple_;
    Vec armA_, armB_; // To where the bodies push on each other.
    Few<Row, 8> rows_;
};

} // namespace orrery::builtin
