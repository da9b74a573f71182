#pragma once

#include "engine/physics/backends/builtin/dynamics/state.h"

namespace orrery::builtin {

/// What a step works out once about each body.
struct Stance {
    Mat axes;
    Mat inverseInertia = Mat::zero(); // Of one kilogram, along the world's axes and with its locks.
    Vec freeToMove;                   // Zero unless it is dynamic.
    Fixed mass;                       // Likewise.
    Fixed reach;                      // Of its shape, from its centre of mass.

    static Stance of(const Body& body);
};

/// The share of a pair's multiplier that moves the first body. The second takes the rest.
Fixed shareOfFirst(Fixed firstMass, Fixed secondMass);

/// A vector for each way that a pair of bodies can move.
struct PairVec {
    Vec alongA, aboutA, alongB, aboutB;

    /// The gradient of a distance along an axis, between points at these arms.
    static PairVec shift(const Vec& axis, const Vec& armA, const Vec& armB) {
        return {axis, cross(armA, axis), -axis, cross(axis, armB)};
    }
    static PairVec turn(const Vec& axis) { return {{}, axis, {}, -axis}; }

    Fixed dot(const Vec& a0, const Vec& a1, const Vec& b0, const Vec& b1) const {
        return Fixed::rounded(
            sum(sum(wideDot(alongA, a0), wideDot(aboutA, a1)), sum(wideDot(alongB, b0), wideDot(aboutB, b1))));
    }
    Fixed dot(const PairVec& other) const { return dot(other.alongA, other.aboutA, other.alongB, other.aboutB); }
    Fixed speedOf(const Motion& a, const Motion& b) const { return dot(a.velocity, a.spin, b.velocity, b.spin); }
    void add(const PairVec& other, Fixed factor) {
        alongA += other.alongA * factor;
        aboutA += other.aboutA * factor;
        alongB += other.alongB * factor;
        aboutB += other.aboutB * factor;
    }
};

/// Two bodies that a constraint acts between.
struct Couple {
    const Stance& a;
    const Stance& b;
    Fixed shareA = shareOfFirst(a.mass, b.mass);
    Fixed shareB = b.mass == 0 ? 0 : 1 - shareA;

    Vec turnOfA(const Vec& torque) const { return a.mass == 0 ? Vec() : a.inverseInertia * torque * shareA; }
    Vec turnOfB(const Vec& torque) const { return b.mass == 0 ? Vec() : b.inverseInertia * torque * shareB; }
    /// The change of their velocities for a multiplier of 1 along a gradient.
    PairVec responseTo(const PairVec& gradient) const {
        return {gradient.alongA * a.freeToMove * shareA, turnOfA(gradient.aboutA),
                gradient.alongB * b.freeToMove * shareB, turnOfB(gradient.aboutB)};
    }
};

/// Zero for a constraint that can move nothing.
inline Fixed inverseOf(Fixed mobility) {
    return mobility > ratio(1, 10'000'000) ? 1 / mobility : 0;
}

} // namespace orrery::builtin
