#pragma once

#include "engine/physics/dynamics/contact_finder.h"

namespace orrery::rigid {

/// Chooses the length of a group's substeps from the sizes, speeds and spins of its bodies.
class Substeps {
public:
    /// For a new group.
    void begin(const Arena& arena, std::span<const Couple> couples);
    /// At the movers' present velocities, the next of those that make up the rest of the step.
    double secondsOf(const Arena& arena, double secondsLeft) const;

private:
    struct Company {
        bool mayTouch = false;
        double jointArm = 0; // The longest, or its reach. Zero without joints.
    };

    std::vector<Company> companies_; // By mover.
    double mostForMotion_ = 1;       // In a step.
};

} // namespace orrery::rigid
