#pragma once

#include "engine/scene/attribute.h"

namespace orrery::attr {

extern const Attribute<Numbers> phaseScreenHeights;
extern const Attribute<std::int64_t> phaseScreenColumns;
extern const Attribute<double> phaseScreenScale;

extern const Attribute<Vec3> gridSize;
extern const Attribute<std::int64_t> gridColumns;
extern const Attribute<std::int64_t> gridRows;

} // namespace orrery::attr
