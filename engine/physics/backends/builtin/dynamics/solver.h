#pragma once

#include "engine/physics/backends/builtin/dynamics/contact_constraint.h"
#include "engine/physics/backends/builtin/dynamics/contacts.h"
#include "engine/physics/backends/builtin/dynamics/islands.h"
#include "engine/physics/backends/builtin/dynamics/joint_constraint.h"

namespace orrery::builtin {

/// Advances states by extended position-based dynamics in small steps. It keeps nothing but memory between calls.
class Solver {
public:
    /// Throws OutOfRange, and the state is then of no use.
    void step(State& state);
    /// The body that it was working on when it threw.
    Index culprit() const { return culprit_; }

private:
    void prepare(State& state, const Islands& islands);
    void substep(State& state, Interval time);
    void projectJoints();
    void holdBack(State& state, Index index) const;
    void finish(State& state, Index index);

    ContactFinder finder_;
    std::vector<Stance> stances_;
    std::vector<Index> moving_;
    std::vector<Vec> expected_; // By body: the travel for which its contacts were found.
    std::vector<Vec> pulls_;    // By body: what gravity adds in a substep.
    std::vector<ContactConstraint> contacts_;
    std::vector<JointConstraint> joints_;
    Body ground_;
    Stance groundStance_;
    Index culprit_ = nobody;
};

} // namespace orrery::builtin
