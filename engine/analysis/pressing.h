#pragma once

#include "engine/analysis/world_walk.h"

namespace orrery {

/// What takes up a push in the end: a body that physics does not move, or one that has a joint, as another finger has.
enum class Pressed : std::uint8_t { Nothing, Scenery, Mechanism };

/// What an effort on one axis of a joint presses on, directly or through loose bodies, given the contacts of the walk's
/// step. A load that only weighs on it is nothing.
Pressed whatIsPressed(const WorldWalk& walk, std::span<const Contact> contacts, std::size_t joint, std::size_t axis,
                      double effort);

} // namespace orrery
