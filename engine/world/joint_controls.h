#pragma once

#include "engine/curves/keyed.h"
#include "engine/physics/joint.h"

namespace orrery {

/// The controls of a vehicle, and what one of its wheels makes of them.
struct VehicleControls {
    Keyed<double> throttle;
    Keyed<double> steer;
    Keyed<double> brake;
    bool isThrottled = false;
    double steerShare = 0;
    double outwards = 0; // How far it is to the right of the middle of the unsteered wheels, over how far ahead.
    double brakeTorque = 0;

    /// So that all wheels roll about one point.
    double degreesAt(double time) const;
    ORRERY_FIELDS(throttle, steer, brake, isThrottled, steerShare, outwards, brakeTorque)
};

/// What keys and scripts ask of a joint, in metres and degrees.
struct JointControls {
    // These are for one axis, if it has a single one that can be driven.
    std::size_t driven = noIndex;
    bool hasServo = false; // It comes before the motor.
    bool hasMotor = false;
    double start = 0;
    Keyed<double> target{infinity}; // Infinite for the start.
    Keyed<double> speed;
    Keyed<double> effort;
    Keyed<double> brake;

    // And these for any.
    std::array<AxisCommand::Mode, 6> modes{};
    Keyed<double> steer; // Added to the target about Y.
    Keyed<Vec3> targetOffsets;
    Keyed<Vec3> targetAngles;
    Keyed<Vec3> speeds;
    Keyed<Vec3> spins;
    std::optional<VehicleControls> vehicle;

    /// For the step between these times.
    JointCommands commandsFor(double from, double to) const;
    ORRERY_FIELDS(driven, hasServo, hasMotor, start, target, speed, effort, brake, modes, steer, targetOffsets,
                  targetAngles, speeds, spins, vehicle)
};

} // namespace orrery
