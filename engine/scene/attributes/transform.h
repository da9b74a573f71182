#pragma once

#include "engine/scene/attribute.h"

namespace orrery::attr {

extern const Attribute<Vec3> position;
extern const Attribute<Quat> rotation;
extern const Attribute<Vec3> scale;

} // namespace orrery::attr
