#include "engine/physics/backends/builtin/dynamics/solver.h"

#include "engine/physics/backends/builtin/collision/casts.h"

#include <ranges>
#include <utility>

namespace orrery::builtin {
namespace {

/// A body that turns keeps its angular momentum, not its spin. The energy of that spin stays as it was.
Vec spinAfterTurning(const Build& build, const Mat& inertia, const Vec& spin, const Mat& before, const Mat& after) {
    const Vec local = before.back(spin);
    const Vec momentum = inertia * local;
    const Vec turned = build.inverseInertia * after.back(before * unit(momentum));
    const Vec direction = unit(turned);
    const Fixed inertiaThere = dot(direction, inertia * direction);
    const Wide energy = wideDot(local, momentum);
    return inertiaThere <= 0 || energy <= 0 ? spin : after * direction * (rootOf(energy) / sqrt(inertiaThere));
}

} // namespace

void Solver::step(State& state) {
    const auto isRestless = [](const Body& body) { return body.build && (body.moves() || body.isNew); };
    if (std::ranges::none_of(state.bodies, isRestless))
        return;
    stances_.resize(state.bodies.size());
    expected_.resize(state.bodies.size());
    for (culprit_ = 0; culprit_ < state.bodies.size(); ++culprit_) {
        if (const Body& body = state.bodies[culprit_]; body.build) {
            stances_[culprit_] = Stance::of(body);
            expected_[culprit_] = body.motion.velocity * state.step();
        }
    }
    finder_.update(state, stances_, culprit_);
    culprit_ = nobody;
    const Islands islands(state);
    islands.rouse(state);

    prepare(state, islands);
    const Interval time = state.substep();
    for (int count = 0; count < state.substeps; ++count)
        substep(state, time);
    for (ContactConstraint& contact : contacts_) {
        contact.bounce(time);
        contact.store();
    }
    for (const Index index : moving_)
        if (state.bodies[index].isDynamic() && state.bodies[index].build->isContinuous)
            holdBack(state, culprit_ = index);
    for (const Index index : moving_)
        finish(state, culprit_ = index);
    for (Body& body : state.bodies)
        body.isNew = false;
    islands.lull(state);
}

void Solver::prepare(State& state, const Islands& islands) {
    const Interval step = state.step();
    const Interval substep = state.substep();
    pulls_.resize(state.bodies.size());
    moving_.clear();
    for (Index index = 0; index < state.bodies.size(); ++index) {
        Body& body = state.bodies[index];
        if (!body.moves())
            continue;
        moving_.push_back(index);
        body.motion.velocity = body.motion.velocity * body.build->velocityKept;
        body.motion.spin = body.motion.spin * body.build->spinKept;
        // A script's force arrives all at once, and in free flight so must the gravity that it may be there to cancel.
        const Vec gravity = body.ownGravity.value_or(state.gravity) * stances_[index].freeToMove;
        const bool feelsItAtOnce = std::exchange(body.isPushed, false) && !islands.isHeld(index);
        if (feelsItAtOnce)
            body.motion.velocity += gravity * step;
        pulls_[index] = feelsItAtOnce ? Vec() : gravity * substep;
    }
    contacts_.clear();
    for (Manifold& manifold : state.manifolds)
        if (!state.bodies[manifold.a].isAsleep && !state.bodies[manifold.b].isAsleep)
            contacts_.emplace_back(manifold, state, stances_);
    joints_.clear();
    for (auto& joint : state.joints) {
        if (!joint)
            continue;
        Body& a = state.bodies[joint->a];
        Body& b = joint->b == nobody ? ground_ : state.bodies[joint->b];
        if (!a.isAsleep && !b.isAsleep)
            joints_.emplace_back(*joint, a, b,
                                 Couple{stances_[joint->a], joint->b == nobody ? groundStance_ : stances_[joint->b]});
    }
}

/// There and back, which carries a pull along a chain in either direction.
void Solver::projectJoints() {
    for (int sweep = 0; sweep < 2; ++sweep) {
        for (JointConstraint& joint : joints_)
            joint.project();
        for (JointConstraint& joint : joints_ | std::views::reverse)
            joint.project();
    }
}

void Solver::substep(State& state, Interval time) {
    for (const Index index : moving_)
        state.bodies[index].motion.velocity += pulls_[index];
    for (JointConstraint& joint : joints_)
        joint.warmStart(time);
    for (ContactConstraint& contact : contacts_)
        contact.warmStart();
    projectJoints();
    for (ContactConstraint& contact : contacts_)
        contact.project(time);
    projectJoints();

    for (const Index index : moving_) {
        Motion& motion = state.bodies[index].motion;
        motion.moved += motion.velocity * time;
        motion.turned += motion.spin * time;
    }
    for (ContactConstraint& contact : contacts_)
        contact.settle(time);
    for (JointConstraint& joint : joints_) {
        joint.project();
        joint.store();
    }
}

/// Contacts stop any body on the course that it began the step with. This stops one that was knocked on to another.
void Solver::holdBack(State& state, Index index) const {
    Body& body = state.bodies[index];
    if (!body.build->shape || 4 * largest(abs(body.motion.moved - expected_[index])) < body.build->shape->thickness)
        return;
    const Vec origin = body.place.position;
    const PlacedShape moving = placed(body, stances_[index].axes, origin);
    const auto keptApart = pairsKeptApart(state);
    const Vec direction = unit(body.motion.moved);
    const Corridor way(moving.shape.bounds.outOf(moving.frame), body.motion.moved);
    Fixed distance = length(body.motion.moved);
    for (Index other = 0; other < state.bodies.size(); ++other) {
        const Body& obstacle = state.bodies[other];
        if (!obstacle.build || !obstacle.build->shape || !mayCollide(state, index, other) ||
            std::ranges::binary_search(keptApart, std::pair<Index, Index>(std::minmax(index, other))))
            continue;
        const PlacedShape target = placed(obstacle, stances_[other].axes, origin - obstacle.motion.moved);
        if (way.meets(target.shape.bounds.outOf(target.frame)) && !overlap(moving, target))
            if (const auto touch = castShape(moving, 0, direction, distance, target))
                body.motion.moved = direction * (distance = touch->gap);
    }
}

void Solver::finish(State& state, Index index) {
    Body& body = state.bodies[index];
    Motion& motion = body.motion;
    body.place = body.target.value_or(
        Placing{body.place.position + motion.moved, Rotation::by(motion.turned) * body.place.rotation});
    if (largest(abs(body.place.position)) > furthestPlace)
        leaveRange();
    if (body.target)
        motion = {};
    else if (const auto& inertia = body.build->lopsidedInertia; inertia && largest(abs(motion.spin)) > ratio(1, 100))
        motion.spin =
            spinAfterTurning(*body.build, *inertia, motion.spin, stances_[index].axes, body.place.rotation.axes());
    motion.moved = motion.turned = {};
    body.target.reset();
}

} // namespace orrery::builtin
