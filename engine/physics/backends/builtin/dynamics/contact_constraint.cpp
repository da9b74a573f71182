#include "engine/physics/backends/builtin/dynamics/contact_constraint.h"

namespace orrery::builtin {
namespace {

/// XPBD's α/h², as a share of a point's own mobility, and its γ: a spring that is damped ten times critically. One
/// that is much stiffer makes a pile tremble, and a softer one lets a tower lean.
constexpr Fixed compliance = 1;
constexpr Fixed damping = 20;
constexpr Fixed perDenominator = 1 / (1 + damping + compliance);
/// In metres per second.
constexpr Fixed fastestRecovery = 8;
constexpr Fixed slowestBounce = ratio(1, 5);
/// A harder blow or a deeper overlap is solved again and again, since a lopsided answer to it would set a body
/// spinning.
constexpr Fixed gentlestBlow = 3;
constexpr Fixed shallowOverlap = ratio(1, 100);
constexpr int passesForBlow = 12;

} // namespace

ContactConstraint::ContactConstraint(Manifold& manifold, State& state, std::span<const Stance> stances)
    : manifold_(&manifold), a_(&state.bodies[manifold.a].motion), b_(&state.bodies[manifold.b].motion),
      movesB_(stances[manifold.b].mass != 0), normal_(manifold.normal) {
    const Body& a = state.bodies[manifold.a];
    const Body& b = state.bodies[manifold.b];
    const Couple couple{stances[manifold.a], stances[manifold.b]};
    moveA_ = normal_ * couple.a.freeToMove * couple.shareA;
    moveB_ = normal_ * couple.b.freeToMove * -couple.shareB;
    linearMobility_ = dot(normal_, moveA_ - moveB_);
    friction_ = a.build->rootOfFriction * b.build->rootOfFriction;
    restitution_ = std::max(a.build->restitution, b.build->restitution);
    for (const Manifold::Point& from : manifold.points) {
        Point point{cross(from.armA, normal_), cross(normal_, from.armB)};
        point.turnA = couple.turnOfA(point.aboutA);
        point.turnB = couple.turnOfB(point.aboutB);
        point.inverseMobility =
            inverseOf(linearMobility_ + dot(point.aboutA, point.turnA) + dot(point.aboutB, point.turnB));
        point.startGap = point.gap = from.gap;
        point.multiplier = from.multiplier;
        const Fixed approach = approaches_[points_.size()] = -speedAt(point, dot(normal_, a_->velocity - b_->velocity));
        if (approach > gentlestBlow || from.gap < -shallowOverlap)
            passes_ = passesForBlow;
        points_.add(point);
    }
    if (restitution_ > 0) {
        const auto gravityOn = [&](const Body& body) {
            return body.isDynamic() ? body.ownGravity.value_or(state.gravity) : Vec();
        };
        pull_ = dot(gravityOn(b) - gravityOn(a), normal_);
    }
    if (friction_ > 0)
        prepareFriction(couple);
}

/// Friction acts once, in the middle of the points that touch, and resists turning about there.
void ContactConstraint::prepareFriction(const Couple& couple) {
    const Fixed touching = std::max(std::ranges::min(points_, {}, &Point::gap).gap, Fixed()) + ratio(1, 2000);
    Vec armA;
    Vec armB;
    int count = 0;
    for (const Manifold::Point& point : manifold_->points) {
        if (point.gap <= touching) {
            armA += point.armA;
            armB += point.armB;
            ++count;
        }
    }
    constexpr std::array<Fixed, 5> shares{0, 1, ratio(1, 2), ratio(1, 3), ratio(1, 4)};
    armA = armA * shares[static_cast<std::size_t>(count)];
    armB = armB * shares[static_cast<std::size_t>(count)];
    for (std::size_t index = 0; index < points_.size() && count > 1; ++index)
        points_[index].lever = length(manifold_->points[index].armB - armB);

    Fixed mobility;
    const Vec tangent = across(normal_);
    for (std::size_t index = 0; index < 2; ++index) {
        const PairVec gradient = PairVec::shift(index == 0 ? tangent : cross(normal_, tangent), armA, armB);
        const PairVec response = couple.responseTo(gradient);
        slides_[index] = {gradient.alongA, gradient.aboutA, gradient.aboutB, response.alongA,
                          response.alongB, response.aboutA, response.aboutB, dot(manifold_->friction, gradient.alongA)};
        mobility = std::max(mobility, gradient.dot(response));
    }
    inverseSlideMobility_ = inverseOf(mobility); // One for both, so that friction is against the sliding.
    if (count > 1) {
        twistA_ = couple.turnOfA(normal_);
        twistB_ = couple.turnOfB(-normal_);
        inverseTwistMobility_ = inverseOf(dot(normal_, twistA_ - twistB_));
        twist_ = manifold_->twist;
    }
}

template <class Change>
void ContactConstraint::pushApart(const Change& change) {
    Fixed linear = dot(normal_, a_->velocity - b_->velocity);
    Fixed all;
    for (Point& point : points_) {
        const Fixed added = change(point, linear);
        if (added == 0)
            continue;
        all += added;
        linear += added * linearMobility_;
        a_->spin += point.turnA * added;
        if (movesB_)
            b_->spin += point.turnB * added;
    }
    if (all == 0)
        return;
    a_->velocity += moveA_ * all;
    if (movesB_)
        b_->velocity += moveB_ * all;
}

template <class Change>
void ContactConstraint::solve(const Change& change) {
    for (int pass = 0; pass < passes_; ++pass) {
        Fixed most;
        pushApart([&](Point& point, Fixed linear) {
            const Fixed added = std::max(change(point, speedAt(point, linear)), -point.multiplier);
            point.multiplier += added;
            most = std::max(most, abs(added));
            return added;
        });
        rub();
        if (most < ratio(1, 1000))
            return;
    }
}

void ContactConstraint::warmStart() {
    pushApart([](const Point& point, Fixed /*linear*/) { return point.multiplier; });
    applySlides(slides_[0].multiplier, slides_[1].multiplier, twist_);
}

void ContactConstraint::project(Interval substep) {
    solve([&](const Point& point, Fixed speed) {
        const Fixed predicted = std::max(point.gap / substep, -fastestRecovery * (1 + damping)) + speed;
        if (point.gap > 0)
            return -predicted * point.inverseMobility;
        return -((predicted + damping * speed) * point.inverseMobility + compliance * point.multiplier) *
               perDenominator;
    });
}

void ContactConstraint::settle(Interval substep) {
    const Fixed moved = dot(normal_, a_->moved - b_->moved);
    for (Point& point : points_)
        point.gap = point.startGap + moved +
                    Fixed::rounded(sum(wideDot(point.aboutA, a_->turned), wideDot(point.aboutB, b_->turned)));
    solve([&](const Point& point, Fixed speed) {
        if (point.gap <= 0)
            return -speed * point.inverseMobility;
        return point.multiplier == 0 ? Fixed() : -(speed + point.gap / substep) * point.inverseMobility;
    });
    for (Point& point : points_)
        point.total += point.multiplier;
}

/// The pair sticks while that takes no more than Coulomb's limit, and otherwise slides against the limit.
void ContactConstraint::rub() {
    if (friction_ == 0)
        return;
    Fixed load;
    Wide leverage = 0;
    for (const Point& point : points_) {
        load += point.multiplier;
        leverage = sum(leverage, times(point.multiplier, point.lever));
    }
    std::array<Fixed, 2> wanted;
    Fixed twist;
    if (load > 0) {
        const Vec velocity = a_->velocity - b_->velocity;
        for (std::size_t index = 0; index < 2; ++index) {
            const Slide& slide = slides_[index];
            const Wide speed = sum(wideDot(slide.axis, velocity),
                                   sum(wideDot(slide.aboutA, a_->spin), wideDot(slide.aboutB, b_->spin)));
            wanted[index] = slide.multiplier - Fixed::rounded(speed) * inverseSlideMobility_;
        }
        const Fixed most = friction_ * load;
        if (const Wide square = sum(times(wanted[0], wanted[0]), times(wanted[1], wanted[1]));
            square > times(most, most)) {
            const Fixed share = most / rootOf(square);
            wanted = {wanted[0] * share, wanted[1] * share};
        }
        const Fixed mostTwist = friction_ * Fixed::rounded(leverage);
        twist = std::clamp(twist_ - dot(normal_, a_->spin - b_->spin) * inverseTwistMobility_, -mostTwist, mostTwist);
    }
    applySlides(wanted[0] - slides_[0].multiplier, wanted[1] - slides_[1].multiplier, twist - twist_);
    slides_[0].multiplier = wanted[0];
    slides_[1].multiplier = wanted[1];
    twist_ = twist;
}

void ContactConstraint::applySlides(Fixed first, Fixed second, Fixed twist) {
    if (first == 0 && second == 0 && twist == 0)
        return;
    const Vec amounts{first, second, twist};
    const auto blend = [&](const Vec& u, const Vec& v, const Vec& w) { return Mat{{u, v, w}} * amounts; };
    a_->velocity += blend(slides_[0].moveA, slides_[1].moveA, {});
    a_->spin += blend(slides_[0].turnA, slides_[1].turnA, twistA_);
    if (movesB_) {
        b_->velocity += blend(slides_[0].moveB, slides_[1].moveB, {});
        b_->spin += blend(slides_[0].turnB, slides_[1].turnB, twistB_);
    }
}

void ContactConstraint::bounce(Interval substep) {
    constexpr int passes = 8;
    std::array<Fixed, 4> rebounds;
    std::array<Fixed, 4> given;
    for (std::size_t index = 0; index < points_.size(); ++index) {
        const Point& point = points_[index];
        const Fixed approach = approaches_[index];
        // It fell on across the gap, and each substep's gravity comes before its move.
        if (approach > slowestBounce && point.total > 0)
            rebounds[index] =
                restitution_ *
                (rootOf(sum(times(approach, approach), times(2 * pull_, std::max(point.startGap, Fixed())))) +
                 pull_ * substep);
    }
    for (int pass = 0; pass < passes && rebounds != std::array<Fixed, 4>(); ++pass) {
        pushApart([&](Point& point, Fixed linear) {
            const auto index = static_cast<std::size_t>(&point - points_.begin());
            if (rebounds[index] == 0)
                return Fixed();
            const Fixed added =
                std::max((rebounds[index] - speedAt(point, linear)) * point.inverseMobility, -given[index]);
            given[index] += added;
            point.total += added;
            return added;
        });
    }
}

void ContactConstraint::store() const {
    for (std::size_t index = 0; index < points_.size(); ++index) {
        Manifold::Point& point = manifold_->points[index];
        point.gap = points_[index].gap;
        point.multiplier = points_[index].multiplier;
        point.total = points_[index].total;
    }
    manifold_->friction = slides_[0].axis * slides_[0].multiplier + slides_[1].axis * slides_[1].multiplier;
    manifold_->twist = twist_;
}

} // namespace orrery::builtin
