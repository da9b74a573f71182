#pragma once

#include "engine/playback/moment.h"

/// What becomes of joints when simulated motion is written into the scene.
namespace orrery {

/// Makes a joint of a `ShownScene` start as it stands at the moment, with the zero, limits and target that it has.
/// Returns where its node then belongs, in the frame of its world. One that does not hold goes with `carrier`. Joint
/// and carrier are numbered as in the world.
Pose restartJoint(Node& joint, const Moment& moment, const PlayedWorld& world, std::size_t number, std::size_t carrier);

/// Looks the same, but the joints whose dynamic bodies are all among these, which are in order, no longer pose them.
Result<std::shared_ptr<const Timeline>> withoutPosingOf(const std::shared_ptr<const Timeline>& timeline,
                                                        std::span<const std::size_t> bodies);

} // namespace orrery
