#pragma once

#include "engine/world/stepper/encounters.h"

/// What triggers do to the bodies inside them.
namespace orrery {

/// In the root's frame. Nothing if the trigger has no gravity of its own.
std::optional<Vec3> gravityIn(const Arrangement& world, std::size_t trigger);
/// What the trigger's wind gives a dynamic body during one step.
Vec3 windImpulse(const Arrangement& world, std::size_t trigger, std::size_t body, const Vec3& velocity);

} // namespace orrery
