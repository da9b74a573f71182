#pragma once

#include "engine/io/importer/robots/robot.h"

namespace orrery::robots {

/// What each link weighs in the scene, where every body needs a mass and an inertia. A link without a mass gets a
/// speck of its nearest neighbour's.
std::vector<Inertial> simulatedMassesOf(const Robot& robot);
/// Too light to change how `neighbour` moves, and heavy enough to be solved beside it.
Inertial speckOf(const Inertial& neighbour);

} // namespace orrery::robots
