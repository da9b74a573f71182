#pragma once

#include "engine/physics/solver/row_solver.h"

#include <memory>

namespace orrery::rigid {

/// Solves a problem roughly, row by row. A large one is cut into regions that threads solve side by side. The cuts
/// depend on the problem alone, so the number of threads changes no bit.
class Relaxation {
public:
    explicit Relaxation(std::unique_ptr<RowSolver> rows) : rows_(std::move(rows)) {}

    /// For new bodies or blocks.
    void arrange(const Problem& problem);
    /// The blocks, region by region. Rows that lie in this order stay in one thread's cache.
    std::span<const Index> order() const { return blocks_.items(); }
    /// Stops once no row changes its speed by more than the tolerance. Returns the largest change of the last sweep.
    double solve(Problem& problem, int mostSweeps, double tolerance);

private:
    void cut(const Problem& problem, std::span<Index> bodies, Index region);
    /// Each region comes after the two that it is made of, and holds the blocks that join those.
    template <class Work>
    double visitRegions(Index region, const Work& work) const;

    std::unique_ptr<RowSolver> rows_;
    Index leaves_ = 1;          // Region 1 is the whole, and `2n` and `2n + 1` are the halves of `n`.
    std::vector<Index> bodies_; // In the order of their regions.
    std::vector<Index> homes_;  // By body.
    Buckets blocks_;            // By region.
};

} // namespace orrery::rigid
