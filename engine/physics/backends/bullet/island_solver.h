#pragma once

#include "engine/physics/backends/bullet/islands.h"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

namespace orrery {

/// Bullet's solver for contacts, with our joints taking turns in it.
class IslandSolver final : private btSequentialImpulseConstraintSolver {
public:
    explicit IslandSolver(const WorldSettings& settings);

    /// Gives the island's bodies their velocities for this step.
    void solve(Island& island, btDispatcher& dispatcher);

private:
    void convertContacts(btPersistentManifold** contacts, int count, const btContactSolverInfo& info) override;
    btScalar solveSingleIteration(int iteration, btCollisionObject** bodies, int bodyCount,
                                  btPersistentManifold** contacts, int contactCount, btTypedConstraint** constraints,
                                  int constraintCount, const btContactSolverInfo& info, btIDebugDraw* drawer) override;

    btContactSolverInfo info_;
    std::vector<btCollisionObject*> bodies_;
    std::span<BulletJoint* const> joints_;
};

} // namespace orrery
