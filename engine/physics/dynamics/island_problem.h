#pragma once

#include "engine/physics/dynamics/arena.h"
#include "engine/physics/dynamics/engine.h"
#include "engine/physics/solver/exact_solver.h"
#include "engine/physics/solver/relaxation.h"

#include <array>
#include <functional>

namespace orrery::rigid {

/// The rows of an island, and the choice of how to solve them. The backend's iterations do for most contacts. Joints,
/// unlike masses and whatever else those leave unfinished go to the exact solver, if it can afford them.
class IslandProblem {
public:
    using Speeds = std::array<double, 4>;
    /// The least speed at which each point of a contact must open.
    using SpeedRule = std::function<Speeds(Index contact)>;

    explicit IslandProblem(const Engine& engine) : relaxation_(engine.makeRowSolver()) {}

    /// The blocks are the island's contacts and then its ties, in order. An impact takes no time, so gravity and the
    /// forces of the last substep have no part in it.
    void build(Arena& arena, const Island& island, const SpeedRule& speedsOf, bool isImpact);
    /// After the movers' least moments have grown. They keep their angular momentum, and so gain no energy.
    void raiseInertia(const Arena& arena, const Island& island);
    /// For rows that move them from rest.
    void stopBodies();

    Problem& problem() { return problem_; }
    std::span<Row> rowsOf(std::size_t block) { return problem_.rowsOf(problem_.blocks[block]); }
    /// Typical of what happens in it, and never zero.
    double speedScale() const { return speedScale_; }
    /// Of any body against one that it touches, before gravity acts on what is supported.
    double topSpeed() const { return topSpeed_; }
    /// It has no joints or unlike masses, and moves too much for small errors to show.
    bool isEasy() const { return !hasJoints_ && !hasUnlikeMasses_ && !isCalm_; }
    double leastSize() const { return leastSize_; }

    /// It iterates until rows are within `tolerance` of their speeds, and accepts `enough`. Returns what is left.
    double solve(int sweeps, double tolerance, double enough);
    /// After `solve`, as for the exact solver, by slot. Without that solver, it is infinite.
    double quickestSwing(std::span<const Mat3> stiffnesses) {
        return canSolveExactly() ? exact_.quickestSwing(stiffnesses) : infinity;
    }

private:
    void addBodies(Arena& arena, const Island& island, bool isImpact);
    void limitCrushing(const Arena& arena, const Touching& contact, const Block& block);
    bool canSolveExactly();
    double relax(int sweeps, double tolerance);

    Problem problem_;
    Relaxation relaxation_;
    ExactSolver exact_;
    double mass_ = 0;
    double speedScale_ = 1;
    double topSpeed_ = 0;
    double leastSize_ = 1;
    bool isCalm_ = false;
    bool hasJoints_ = false;
    bool hasUnlikeMasses_ = false;
    std::optional<bool> isAffordable_;
};

} // namespace orrery::rigid
