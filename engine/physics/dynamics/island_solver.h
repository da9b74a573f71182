#pragma once

#include "engine/physics/dynamics/impacts.h"

namespace orrery::rigid {

/// Takes an island through a substep. It keeps nothing but memory between calls.
class IslandSolver {
public:
    explicit IslandSolver(const Engine& engine) : solver_(engine) {}

    /// Gives its movers their velocities and their ends, and its contacts and ties their forces.
    void solve(Arena& arena, const Island& island);

private:
    double solveVelocities(const Arena& arena);
    double solveJoints(Arena& arena, const Island& island);
    bool brace(Arena& arena, const Island& island);
    double bendJoints(Arena& arena, const Island& island);
    void pushApart(Arena& arena, const Island& island);
    double aimAtOverlaps(Arena& arena, const Island& island, double share);

    IslandProblem solver_;
    Impacts impacts_;
    std::vector<std::pair<int, Vec3>> loads_; // By slot: its joints, and their leverage.
    std::vector<Mat3> stiffnesses_;           // By slot.
    std::vector<double> errors_;              // By contact.
};

} // namespace orrery::rigid
