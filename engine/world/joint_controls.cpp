#include "engine/world/joint_controls.h"

#include "engine/core/portable_math.h"

#include <algorithm>

namespace orrery {
namespace {

double componentFor(std::size_t axis, const Keyed<Vec3>& along, const Keyed<Vec3>& about, double time) {
    return (isTurn(axis) ? about : along).at(time)[static_cast<int>(axis % 3)];
}

double targetOf(const JointControls& controls, std::size_t axis, double time) {
    if (axis != controls.driven)
        return componentFor(axis, controls.targetOffsets, controls.targetAngles, time) +
               (axis == AboutY ? controls.steer.at(time) + (controls.vehicle ? controls.vehicle->degreesAt(time) : 0)
                               : 0);
    const double target = controls.target.at(time);
    return target == infinity ? controls.start : target;
}

/// A jump lies in one half of a step alone. It counts for nothing, and the servo makes its own way there.
double rateOf(double first, double middle, double last, double seconds) {
    const double most = 4 * std::min(std::abs(middle - first), std::abs(last - middle));
    return std::clamp(last - first, -most, most) / seconds;
}

void obey(const VehicleControls& vehicle, double time, AxisCommand& spin) {
    constexpr double fastestSpin = 1e4;
    spin.brake += std::max(vehicle.brake.at(time), 0.0) * vehicle.brakeTorque;
    if (const double throttle = vehicle.throttle.at(time); vehicle.isThrottled && throttle != 0) {
        spin.mode = AxisCommand::Mode::Motor;
        spin.speed = std::copysign(fastestSpin, throttle);
        spin.power = std::min(std::abs(throttle), 1.0);
    }
}

} // namespace

double VehicleControls::degreesAt(double time) const {
    const auto [sine, cosine] = portable::sinCosDegrees(steerShare * steer.at(time));
    return portable::atan2Degrees(sine, cosine + sine * outwards);
}

JointCommands JointControls::commandsFor(double from, double to) const {
    using enum AxisCommand::Mode;
    JointCommands commands;
    for (std::size_t axis = 0; axis < commands.size(); ++axis) {
        const double unit = isTurn(axis) ? glm::radians(1.0) : 1;
        AxisCommand& command = commands[axis];
        if (axis == driven) {
            command = {.mode = hasServo   ? Servo
                               : hasMotor ? Motor
                                          : Idle,
                       .speed = hasMotor && !hasServo ? unit * speed.at(from) : 0,
                       .effort = effort.at(from),
                       .brake = std::max(brake.at(from), 0.0)};
        } else if (modes[axis] != Idle) {
            command = {modes[axis], unit * componentFor(axis, speeds, spins, from)};
        }
        if (command.mode == Servo) {
            const auto at = [&](double time) { return unit * targetOf(*this, axis, time); };
            command.target = at(from);
            command.rate = rateOf(command.target, at((from + to) / 2), at(to), to - from);
        }
    }
    if (vehicle)
        obey(*vehicle, from, commands[AboutZ]);
    return commands;
}

} // namespace orrery
