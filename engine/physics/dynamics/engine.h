#pragma once

#include "engine/physics/contacts/separation.h"
#include "engine/physics/solver/row_solver.h"

#include <memory>

namespace orrery::rigid {

/// Finds numbered boxes. Any number of threads may search at once.
class Broadphase {
public:
    virtual ~Broadphase() = default;

    virtual void set(Index item, const Bounds& bounds) = 0;
    /// One that has been set.
    virtual void remove(Index item) = 0;
    /// Between changes and searches.
    virtual void prepare() {}
    /// Fills an empty list with at least those that meet the bounds, in any order.
    virtual void find(const Bounds& bounds, std::vector<Index>& found) const = 0;
};

/// The work that a backend does for the shared dynamics.
struct Engine {
    std::unique_ptr<Broadphase> (*makeBroadphase)() = nullptr;
    Narrowphase narrowphase;
    std::unique_ptr<RowSolver> (*makeRowSolver)() = nullptr;
};

} // namespace orrery::rigid
