#pragma once

#include "engine/physics/dynamics/group_loader.h"
#include "engine/physics/dynamics/island_solver.h"
#include "engine/physics/dynamics/islands.h"
#include "engine/physics/dynamics/substeps.h"

namespace orrery::rigid {

/// A group or an island with more keeps lists of its own, which small ones would shrink.
inline constexpr std::size_t bodiesOfALargeTask = 100;

/// Takes a group through a step, in as many substeps as it needs. It keeps nothing but memory between calls.
class GroupStep {
public:
    explicit GroupStep(const Engine& engine) : engine_(engine), finder_(engine) {}

    /// It changes only the group's own outcomes, and the next manifolds of its pairs.
    void run(const WorldState& state, std::span<Pair> pairs, const Group& group, Outcomes& outcomes);

private:
    /// What a dynamic mover has done in the step so far.
    struct Trail {
        Bounds path; // Of its centre.
        double swing = 0;
    };

    void store(const Group& group, Outcomes& outcomes) const;
    std::span<Mover> dynamicMovers() { return std::span(arena_.movers).first(trails_.size()); }

    void beginSubstep(double seconds);
    void solveSubstep();
    void findContacts();
    void solveIslands();
    bool findStrays(double share);
    void addUpImpulses();
    /// Returns false if its motion has blown up.
    bool endSubstep();

    const Engine& engine_;
    GroupLoader loader_;
    ContactFinder finder_;
    Islands islands_;
    Substeps substeps_;
    Pool<IslandSolver> solvers_;
    Pool<IslandSolver> largeSolvers_;

    Arena arena_; // The dynamic movers come first.
    std::vector<Couple> couples_;
    int retriesLeft_ = 0;
    // These are by mover.
    std::vector<Motion> starts_; // Of the substep.
    std::vector<Twist> courses_; // The travel and turn for which its contacts were found.
    std::vector<bool> strays_;   // It has left that course.
    std::vector<double> speeds_; // Its highest in the step.
    std::vector<Trail> trails_;
};

} // namespace orrery::rigid
