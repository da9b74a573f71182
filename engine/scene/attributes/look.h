#pragma once

#include "engine/scene/attribute.h"

namespace orrery {

inline constexpr MaterialId noMaterial{-1};

namespace attr {

extern const Attribute<bool> visible;
extern const Attribute<Vec3> color;
extern const Attribute<double> opacity;
extern const Attribute<MaterialId> material;
extern const Attribute<bool> bone;

} // namespace attr

} // namespace orrery
