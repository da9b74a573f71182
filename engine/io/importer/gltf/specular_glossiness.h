#pragma once

#include "engine/scene/node.h"

namespace orrery::gltf {

/// The older way to describe a surface. Colours are linear.
struct SpecularGlossiness {
    Vec3 diffuse{1};
    Vec3 specular{1};
    double glossiness = 1;
};

/// Sets the colour, `metallic` and `roughness` that look most alike. The material comes with any diffuse map as its
/// texture and any specular-glossiness map as its metallic-roughness texture, and both are converted.
void convertSpecularGlossiness(Material& material, const SpecularGlossiness& factors);

} // namespace orrery::gltf
