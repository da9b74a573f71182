#include "engine/scene/attributes/material.h"

#include "engine/scene/attributes/rows.h"

namespace orrery::attr {

using namespace shorthand;

// clang-format off
const Attribute<double> friction({.name = "friction", .label = "Friction", .section = "Surface", .owners = materials,
    .type = Number, .fallback = 0.5, .range = {0, 10}, .impact = look,
    .help = "Two bodies use the geometric mean of theirs."});
const Attribute<double> restitution({.name = "restitution", .label = "Restitution", .section = "Surface",
    .owners = materials, .type = Number, .fallback = 0.0, .range = fraction, .impact = look,
    .help = "The share of speed kept in a bounce. Two bodies use the larger of theirs."});
const Attribute<double> permittivity({.name = "eps_r", .label = "Permittivity", .section = "Surface",
    .owners = materials, .type = Number, .fallback = 1.0, .range = positive, .impact = look,
    .help = "Relative permittivity, kept for outside solvers."});
const Attribute<double> conductivity({.name = "sigma_e", .label = "Conductivity", .section = "Surface",
    .owners = materials, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "S/m", .impact = look,
    .help = "Electrical conductivity, kept for outside solvers."});
const Attribute<double> permeability({.name = "mu_r", .label = "Permeability", .section = "Surface",
    .owners = materials, .type = Number, .fallback = 1.0, .range = positive, .impact = look,
    .help = "Relative permeability, kept for outside solvers."});
const Attribute<double> thickness({.name = "thickness", .label = "Thickness", .section = "Surface",
    .owners = materials, .type = Number, .fallback = 0.1, .range = notNegative, .unit = "m", .impact = look,
    .help = "Of the slab that a surface stands for, kept for outside solvers."});
const Attribute<Whole> materialVersion({.name = "version", .label = "Version", .section = "Surface",
    .owners = materials, .type = Integer, .fallback = Whole{0}, .range = notNegative, .impact = look,
    .help = "A number that its author raises when it changes, kept for outside solvers."});

const Attribute<double> metallic({.name = "metallic", .label = "Metallic", .section = "Shading", .owners = materials,
    .type = Number, .fallback = 0.0, .range = fraction, .impact = look,
    .help = "1 for a bare metal, and 0 for anything else."});
const Attribute<double> roughness({.name = "roughness", .label = "Roughness", .section = "Shading", .owners = materials,
    .type = Number, .fallback = 0.6, .range = fraction, .impact = look,
    .help = "0 is a mirror, and 1 has no highlight."});
const Attribute<double> specular({.name = "specular", .label = "Specular", .section = "Shading", .owners = materials,
    .type = Number, .fallback = 1.0, .range = fraction, .impact = look,
    .help = "Multiplies the highlights and reflections of anything but a metal."});
const Attribute<Vec3> specularTint({.name = "specular_tint", .label = "Specular tint", .section = "Shading",
    .owners = materials, .type = Vector, .fallback = Vec3(1), .range = notNegative, .impact = look,
    .help = "Factors for the red, green and blue of those reflections, seen head-on."});
const Attribute<double> ior({.name = "ior", .label = "Refr. index", .section = "Shading", .owners = materials,
    .type = Number, .fallback = 1.5, .range = notNegative, .impact = look,
    .help = "The index of refraction, which sets how much is reflected head-on: 4% at 1.5. It bends no light."});
const Attribute<Vec3> sheen({.name = "sheen", .label = "Sheen", .section = "Shading", .owners = materials,
    .type = Color, .fallback = Vec3(0), .range = fraction, .impact = look,
    .help = "The sRGB colour of the soft light on the rim of cloth. Black is none."});
const Attribute<double> sheenRoughness({.name = "sheen_roughness", .label = "Sheen rough", .section = "Shading",
    .owners = materials, .type = Number, .fallback = 0.5, .range = fraction, .impact = look,
    .help = "0 keeps the sheen to the rim, and 1 spreads it all over."});
const Attribute<Vec3> emissive({.name = "emissive", .label = "Glow", .section = "Shading", .owners = materials,
    .type = Color, .fallback = Vec3(0), .range = fraction, .impact = look,
    .help = "The sRGB colour that it shows without any light. It lights nothing else."});
const Attribute<double> emissiveStrength({.name = "emissive_strength", .label = "Glow strength", .section = "Shading",
    .owners = materials, .type = Number, .fallback = 1.0, .range = notNegative, .impact = look,
    .help = "Multiplies the glow."});
const Attribute<AlphaMode> alphaMode({.name = "alpha_mode", .label = "Alpha", .section = "Shading", .owners = materials,
    .type = Choice, .fallback = toValue(AlphaMode::Opaque), .choices = {"opaque", "mask", "blend"}, .impact = look,
    .help = "What the alpha of the texture and of vertex colours does: nothing, cut holes, or fade."});
const Attribute<double> alphaCutoff({.name = "alpha_cutoff", .label = "Cut below", .section = "Shading",
    .owners = materials, .type = Number, .fallback = 0.5, .range = {0, 2}, .impact = look,
    .help = "A mask has holes where alpha is below this. Above 1, nothing of it is left."});
const Attribute<bool> singleSided({.name = "single_sided", .label = "Single-sided", .section = "Shading",
    .owners = materials, .type = Flag, .fallback = false, .impact = look,
    .help = "The backs of its triangles are not drawn."});
const Attribute<bool> unlit({.name = "unlit", .label = "Unlit", .section = "Shading", .owners = materials, .type = Flag,
    .fallback = false, .impact = look,
    .help = "It shows its colour whatever the light."});
// clang-format on

} // namespace orrery::attr
