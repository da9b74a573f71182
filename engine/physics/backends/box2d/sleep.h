#pragma once

#include "engine/physics/backends/box2d/body.h"

namespace orrery::flat {

/// After a step of that length, puts to sleep each group of touching or jointed bodies that has been still for long
/// enough. Box2D can do so itself, but its clocks cannot be saved.
void settle(Bodies& bodies, double seconds);

/// Finds the contacts of sleepers too, which Box2D does not. Only one that a new body touches wakes.
void findAllContacts(Bodies& bodies, b2World& world);

} // namespace orrery::flat
