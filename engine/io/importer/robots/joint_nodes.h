#pragma once

#include "engine/io/importer/robots/robot.h"

namespace orrery::robots {

/// With all but its place and the nodes that it names.
Node nodeOf(const Robot& robot, const Joint& joint);
/// The degrees or metres in one of its radians or metres.
double sceneUnitsOf(const Joint& joint);
/// To twelve digits, which drops the noise of converting it, and within the attribute's range.
double tidied(double number, const Range& range = {});

} // namespace orrery::robots
