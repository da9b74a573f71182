#pragma once

#include "engine/io/export/outline.h"

namespace orrery::exporting::gltf {

/// For a file that is to be simulated. Every node stays below its parent, where `start` has it. Nothing is hidden by
/// its scale, which would switch its collider off.
Outline unbakedOutlineOf(const Tableau& start, Omissions& omissions);

/// Keeps the keys of dynamic bodies out of the animation, which would overrule physics.
Baked heldStill(const Playback& playback, const Outline& outline);

} // namespace orrery::exporting::gltf
