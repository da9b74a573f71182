#pragma once

#include "engine/io/importer/robots/mjcf/actuators.h"

namespace orrery::robots::mjcf {

/// Each key stands alone, unless their times rise as those of a motion do.
void readKeyframes(Model& model, std::span<const Control> controls);

} // namespace orrery::robots::mjcf
