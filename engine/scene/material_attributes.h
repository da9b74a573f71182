#pragma once

#include "engine/scene/attribute.h"

/// How a material reflects, beyond its metal and roughness. The rows of its maps are in material_maps.h.
namespace orrery::attr {

extern const Attribute<double> ior;
extern const Attribute<double> specular;
extern const Attribute<Vec3> specularTint;
extern const Attribute<Vec3> sheen;
extern const Attribute<double> sheenRoughness;

} // namespace orrery::attr
