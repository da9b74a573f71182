#pragma once

#include "engine/authoring/posing/mechanism.h"
#include "engine/trajectory/angle_unit.h"

namespace orrery {

/// Where joints should be, and when.
struct Trajectory {
    struct Sample {
        double time = 0;
        double value = 0;
    };
    struct Course {
        NodeId joint{};
        std::vector<Sample> samples; // At least one, in order of time.
        bool lacksUnit = false;      // Angles as the file has them. Other values are degrees or metres.
        Range limits;
    };

    std::vector<Course> courses;
    Warnings warnings;
};

/// What the angles without a unit seem to be in.
struct UnitGuess {
    enum class Certainty : std::uint8_t {
        Sure,
        Likely, // They are too large for radians, unless a joint turns several times.
        Open,   // They are small enough for either.
    };

    AngleUnit unit = AngleUnit::Degrees;
    Certainty certainty = Certainty::Sure;
    Range range{0, 0}; // Of those angles.

    /// "its angles have no unit, and run from -1.2 to 3".
    std::string describe() const;
};

UnitGuess guessAngleUnit(const Trajectory& trajectory);

/// Replaces each joint's target keys, switches its servo on, and starts it at its first value. The timeline grows to
/// hold the keys. `unit` is for the angles that have none.
Result<Scene> applyTrajectory(std::span<const Mechanism> mechanisms, const Trajectory& trajectory, AngleUnit unit,
                              Warnings& warnings);

} // namespace orrery
