#pragma once

#include "engine/scene/attribute.h"

namespace orrery {

enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

namespace attr {

extern const Attribute<double> friction;
extern const Attribute<double> restitution;
extern const Attribute<double> permittivity;
extern const Attribute<double> conductivity;
extern const Attribute<double> permeability;
extern const Attribute<double> thickness;
extern const Attribute<std::int64_t> materialVersion;

extern const Attribute<double> metallic;
extern const Attribute<double> roughness;
extern const Attribute<double> specular;
extern const Attribute<Vec3> specularTint;
extern const Attribute<double> ior;
extern const Attribute<Vec3> sheen;
extern const Attribute<double> sheenRoughness;
extern const Attribute<Vec3> emissive;
extern const Attribute<double> emissiveStrength;
extern const Attribute<AlphaMode> alphaMode;
extern const Attribute<double> alphaCutoff;
extern const Attribute<bool> singleSided;
extern const Attribute<bool> unlit;

} // namespace attr

} // namespace orrery
