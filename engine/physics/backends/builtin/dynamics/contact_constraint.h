#pragma once

#include "engine/physics/backends/builtin/dynamics/rows.h"

namespace orrery::builtin {

/// One manifold for the length of a step. Its gradients stay as they are at the start.
class ContactConstraint {
public:
    ContactConstraint(Manifold& manifold, State& state, std::span<const Stance> stances);

    /// Applies the multipliers of the last substep.
    void warmStart();
    /// Corrects the places that the bodies' velocities predict, by changing those velocities.
    void project(Interval substep);
    /// Once the bodies have moved: takes back the speed that only pushed them apart.
    void settle(Interval substep);
    /// Once the last substep is over.
    void bounce(Interval substep);
    void store() const;

private:
    struct Point {
        Vec aboutA, aboutB; // Its gradient, beside the normal.
        Vec turnA, turnB;
        Fixed inverseMobility;
        Fixed startGap, gap;
        Fixed multiplier, total;
        Fixed lever; // From where friction acts.
    };
    struct Slide {
        Vec axis, aboutA, aboutB;
        Vec moveA, moveB, turnA, turnB;
        Fixed multiplier;
    };

    void prepareFriction(const Couple& couple);
    Fixed speedAt(const Point& point, Fixed linear) const {
        return linear + Fixed::rounded(sum(wideDot(point.aboutA, a_->spin), wideDot(point.aboutB, b_->spin)));
    }
    /// Applies to each point the multiplier `change(point, speed of the centres along the normal)`.
    template <class Change>
    void pushApart(const Change& change);
    /// Adds `change(point, its speed)` to each multiplier as far as it stays positive, and then rubs.
    template <class Change>
    void solve(const Change& change);
    void rub();
    void applySlides(Fixed first, Fixed second, Fixed twist);

    Manifold* manifold_;
    Motion* a_;
    Motion* b_;
    bool movesB_;
    int passes_ = 1;
    Vec normal_, moveA_, moveB_;
    Fixed linearMobility_;
    Few<Point, 4> points_;
    std::array<Slide, 2> slides_;
    Vec twistA_, twistB_;
    Fixed inverseSlideMobility_, inverseTwistMobility_, twist_;
    Fixed friction_, restitution_;
    Fixed pull_; // Of gravity on the pair, towards each other.
    std::array<Fixed, 4> approaches_;
};

} // namespace orrery::builtin
