#pragma once

#include "engine/scene/attributes/material.h"
#include "engine/scene/material_maps.h"

#include <array>

namespace orrery {

struct PlacedMap {
    Bytes image;
    MapLayout layout;
    Sampling sampling;
};

/// How a material looks, but for its colour and opacity. Those go with each instance, so that materials which differ
/// in nothing else share their draw calls.
struct Finish {
    std::array<PlacedMap, allMaps.size()> maps; // In the order of their texture units.
    // These three are linear.
    Vec3f emissive{0};
    Vec3f reflectance{0}; // Head-on, of what is not metal, before `specular`.
    Vec3f sheen{0};
    double metallic = 0;
    double roughness = 1;
    double specular = 1;
    double sheenRoughness = 0;
    double normalScale = 1;
    double occlusionStrength = 1;
    double cutoff = 0;
    AlphaMode alphaMode = AlphaMode::Opaque;
    bool singleSided = false;
    bool unlit = false;
    bool vertexColors = false;

    static Finish of(const Material& material);
    /// Shows the colour of an instance and nothing else.
    static Finish plain();

    const PlacedMap& map(Map which) const { return maps[static_cast<std::size_t>(which)]; }
    Digest digest() const;
};

} // namespace orrery
