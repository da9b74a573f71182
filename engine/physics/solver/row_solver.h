#pragma once

#include "engine/physics/solver/problem.h"

namespace orrery::rigid {

/// A backend's iterations on the rows of a problem, in its own numbers. Threads call it at once, but never for blocks
/// that share a body other than the ground.
class RowSolver {
public:
    virtual ~RowSolver() = default;

    /// The solved velocities are those that the rows' first guesses give.
    virtual void loadBodies(const Problem& problem) = 0;
    virtual void loadRows(const Problem& problem, std::span<const Index> blocks) = 0;
    /// Solves each row once, in turn. Returns the largest change that one made to its own speed.
    virtual double sweep(const Problem& problem, std::span<const Index> blocks) = 0;
    virtual void storeRows(Problem& problem, std::span<const Index> blocks) const = 0;
    virtual void storeBodies(Problem& problem) const = 0;
};

} // namespace orrery::rigid
