#pragma once

#include "engine/io/importer/robots/mjcf/model.h"

namespace orrery::robots::mjcf {

/// How one number of a keyframe's `ctrl` becomes a servo's target.
struct Control {
    std::size_t joint = noIndex; // None unless it is a servo's.
    double scale = 1;
    Range range;
};

/// Gives joints their drives, once the equalities have geared them. There is a control for each actuator.
std::vector<Control> readActuators(Model& model);

} // namespace orrery::robots::mjcf
