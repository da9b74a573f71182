#pragma once

#include "engine/io/importer/robots/mjcf/model.h"

namespace orrery::robots::mjcf {

/// Gears joints to each other, and closes loops.
void readEqualities(Model& model);

} // namespace orrery::robots::mjcf
