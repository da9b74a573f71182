#pragma once

#include "engine/authoring/posing/mechanism.h"
#include "engine/authoring/values.h"
#include "engine/playback/moment.h"

namespace orrery {

/// Where it starts, and after that where its servos are told to be. A joint without a servo stays at its start.
JointValues poseAt(const Mechanism& mechanism, double time);
/// The same, but a joint without a servo is where physics has taken it.
JointValues poseIn(const Mechanism& mechanism, const Moment& moment);
/// In degrees or metres. Nothing unless it holds.
std::optional<double> simulatedValue(const Mechanism::Axis& axis, const Moment& moment);
/// The keys of an axis's target, or null.
const Track* targetKeysOf(const Mechanism& mechanism, std::size_t axis);
/// Those that a pose at that time has a say in.
std::vector<std::size_t> posableAxes(const Mechanism& mechanism, double time);

/// Whether `setPose` makes keys: after the start, with auto-key, and once a target has any.
bool posingMakesKeys(const Mechanism& mechanism, const Keying& keying);
/// Takes those axes to their values, within their limits. At time 0 that is where they start. A key switches the servo
/// on, and the timeline grows to hold it.
Result<Scene> setPose(const Mechanism& mechanism, const JointValues& values, std::span<const std::size_t> axes,
                      const Keying& keying);
/// Keys every joint that can have a servo of its own.
Result<Scene> keyPose(const Mechanism& mechanism, const JointValues& values, double time);
/// Keys one axis, or removes the key that it has there. Without keys, its servo holds its start again.
Result<Scene> togglePoseKey(const Mechanism& mechanism, const JointValues& values, std::size_t axis, double time);

/// Its followers start where it puts them, and a servo that held the old start holds the new one.
void setJointStart(SceneBuilder& draft, const Mechanism& mechanism, std::size_t axis, double value);
/// Lengthens the timeline if it ends before that time.
void extendTimeline(SceneBuilder& draft, double time);

} // namespace orrery
