#pragma once

#include "engine/scene/attribute.h"

namespace orrery::attr {

extern const Attribute<double> terrainVoxelSize;
extern const Attribute<Integers> terrainFill;
extern const Attribute<Vec3> terrainHills;
extern const Attribute<double> terrainHillWidth;
extern const Attribute<std::int64_t> terrainSeed;
extern const Attribute<Integers> terrainStrokes;

} // namespace orrery::attr
